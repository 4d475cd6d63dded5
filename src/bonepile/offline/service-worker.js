// Keeps one whole release in the browser. build.py writes RELEASE and PATHS above this line.
//
// A new release is fetched beside the old one, and takes over only when no page of the old one is
// open. So an update never mixes files or interrupts a hand.

const { scope } = self.registration;
const PREFIX = `bonepile ${scope} `;
const CACHE = PREFIX + RELEASE;
const AT_ONCE = 4;

async function keep(cache, path) {
  const address = scope + path;
  // These paths change when their files do, so an earlier release's copy is as good.
  const isLasting = /^(static|runtime)\//.test(path);
  const response =
    (isLasting && (await caches.match(address))) ||
    (await fetch(address, { cache: isLasting ? "default" : "reload" }));
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  const isPage = address.endsWith("/");
  if (isPage && !(await response.clone().text()).includes(RELEASE)) {
    throw new Error(`${address} is of another release. The host may be in mid-upload.`);
  }
  // A browser will not open a page from a response that was redirected.
  await cache.put(address, response.redirected ? new Response(response.body, response) : response);
}

async function install() {
  const [cache, left] = [await caches.open(CACHE), [...PATHS]];
  const fetcher = async () => {
    while (left.length) await keep(cache, left.pop());
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetcher));
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

async function answer(request) {
  const address = new URL(request.url);
  const path = (address.origin + address.pathname).replace(/\/index\.html$/, "/");
  const find = (wanted) => caches.match(wanted, { cacheName: CACHE, ignoreVary: true });
  const found = await find(path);
  if (found) return found;
  if (await find(`${path}/`)) return Response.redirect(`${path}/${address.search}`);
  return fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(answer(event.request));
});
