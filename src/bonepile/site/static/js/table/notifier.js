/** A service worker whose only job is to bring up the table when its notification is pressed. */

// The page's type definitions have no service worker in them.
const worker = /** @type {any} */ (self);

/** @param {string} address */
async function bringUp(address) {
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address));
}

worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
};
