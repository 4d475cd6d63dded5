/** Keeping the screen on during a game. A browser allows it only over HTTPS or on its own computer. */

/** @import { State } from "./types.js" */

import { isUnhurried } from "./state-queries.js";

/** A game in which nothing happens for this long has been walked away from. */
const PATIENCE = 10 * 60_000;

/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;
let isWanted = false;
let version = -1;
let timer = 0;

function update() {
  // The browser lets go of the lock whenever the page is hidden.
  if (isWanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}
document.addEventListener("visibilitychange", update);

/** @param {boolean} wanted */
function want(wanted) {
  isWanted = wanted;
  update();
}

/** @param {State} state */
export function keepAwake(state) {
  if (state.version === version) return;
  version = state.version;
  want(state.seat !== null && state.phase !== "over" && !isUnhurried(state));
  clearTimeout(timer);
  timer = setTimeout(() => want(false), PATIENCE);
}
