/** Keeps the whole site in the browser, so that it works with no network. */

import { root } from "../site/addresses.js";
import { fill, find } from "../site/dom.js";
import { msg } from "../site/i18n.js";

const status = find("#offline-status");

async function install() {
  // Browsers offer this only over HTTPS, and some not in a private window.
  const found = await navigator.serviceWorker.getRegistration();
  // Otherwise a first visit would download Python twice at once.
  if (!found && "starting" in document.documentElement.dataset) {
    await new Promise((resolve) => addEventListener("python-settled", resolve, { once: true }));
  }
  const registration = found?.scope === root.href && found.active ? found : await register();
  if (!registration.active) {
    fill(status, msg("Downloading the site, so that it works with no network…"));
    await activation(registration.installing ?? registration.waiting);
  }
  const news = msg("A new release is ready. Close every tab of this site, and it takes over.");
  fill(status, msg("This site works with no network."), registration.waiting && ` ${news}`);
}

const register = () => navigator.serviceWorker.register(new URL("service-worker.js", root));

/** @param {ServiceWorker | null} worker */
const activation = (worker) =>
  new Promise((resolve, reject) => {
    worker?.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve(worker);
      if (worker.state === "redundant") reject(new Error("The site could not be kept."));
    });
  });

addEventListener("load", () =>
  install().catch(() => {
    fill(status, msg("This browser has not kept the site, so it needs a network to open."));
  }),
);
