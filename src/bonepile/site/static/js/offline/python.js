/**
 * Starting Pyodide with Bonepile's modules in it.
 *
 * Most of a start is Python importing modules, and every page starts its own Python. So the first
 * start keeps a snapshot of Python's memory in the browser's cache, and later ones restore that.
 */

/** @import { Runtime } from "./client.js" */

const MODULES = "/modules";
/** The compiled libraries. Other `.so` files only call into one of these as they are imported. */
const LIBRARY = /(emscripten|__mypyc)\.so$/;

/** @param {string} address Of the bundle that offline/runtime.py writes. */
async function download(address) {
  const { body } = await fetch(address);
  const unzipped = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unzipped.arrayBuffer());
}

/**
 * A snapshot points into the libraries. So they are loaded before Python starts, and in a fixed
 * order, which puts them at the same addresses every time.
 * @param {any} files Pyodide's file system.
 * @param {Uint8Array} bundle
 */
async function unpack(files, bundle) {
  let at = bundle.indexOf(10) + 1;
  for (const [name, length] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const [path, content] = [`${MODULES}/${name}`, bundle.subarray(at, at + length)];
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (LIBRARY.test(name)) await files.preloadFile(MODULES, name, content, true, true);
    else files.writeFile(path, content, { canOwn: true });
    at += length;
  }
}

/**
 * @param {Runtime} runtime
 * @param {string} root
 * @param {Promise<Uint8Array>} bundle
 * @param {ArrayBuffer} [snapshot]
 */
async function start(runtime, root, bundle, snapshot) {
  const folder = root + runtime.pyodide;
  const [{ loadPyodide }, core] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  /** @type {any} */
  let emscripten;
  return new Promise((resolve, reject) => {
    loadPyodide({
      indexURL: folder,
      createPyodideModule: (/** @type {object} */ settings) => {
        emscripten = settings;
        return core.default(settings);
      },
      lockFileContents: { info: runtime.info, packages: {} },
      packageBaseUrl: folder,
      env: { PYTHONPATH: MODULES, PYDANTIC_DISABLE_PLUGINS: "1" },
      async fsInit(/** @type {any} */ files) {
        // Pyodide would carry on after a failure here.
        await bundle.then((content) => unpack(files, content)).catch(reject);
        if (snapshot) emscripten.growMemory(snapshot.byteLength);
      },
      ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
    }).then(resolve, reject);
  });
}

/**
 * @param {Runtime} runtime
 * @param {string} root Of the site's files.
 */
export async function loadPython(runtime, root) {
  const bundle = download(root + runtime.modules);
  // A snapshot holds only for the same files, started by this script in this browser.
  const maker = [runtime.pyodide, runtime.modules, import.meta.url, navigator.userAgent];
  const key = `${root}snapshot?${encodeURIComponent(maker.join())}`;
  // There is no cache without HTTPS, nor in some private windows.
  const cache = await self.caches?.open(`bonepile-snapshot ${root}`).catch(() => null);
  const kept = await cache?.match(key).catch(() => null);
  if (kept) {
    try {
      return await start(runtime, root, bundle, await kept.arrayBuffer());
    } catch (error) {
      console.warn(error);
    }
  }
  const python = await start(runtime, root, bundle);
  python.runPython("import bonepile.offline.worker");
  // The page waits, because a player who moved on at once would cut the writing short.
  if (cache) await keep(cache, key, python.makeMemorySnapshot()).catch(console.warn);
  return python;
}

/**
 * @param {Cache} cache
 * @param {string} key
 * @param {Uint8Array<ArrayBuffer>} snapshot
 */
async function keep(cache, key, snapshot) {
  for (const older of await cache.keys()) await cache.delete(older);
  // On a device that is short of space, the games need it more.
  const { quota = Infinity, usage = 0 } = (await navigator.storage.estimate?.()) ?? {};
  if (quota - usage > 2 * snapshot.length) await cache.put(key, new Response(snapshot));
}
