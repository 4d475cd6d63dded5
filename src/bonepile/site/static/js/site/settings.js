/** The player's settings, and what follows from them. */

import { recall, remember } from "./store.js";

const DEFAULTS = {
  theme: "system",
  faces: "auto",
  speed: "normal",
  autoForced: false,
  sound: true,
  confirm: false,
  shortcuts: true,
};

/** How many milliseconds a tile takes to reach the table. */
const MOVE_TIMES = new Map([
  ["slow", 700],
  ["normal", 380],
  ["fast", 180],
  ["instant", 0],
]);

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const settings = { ...DEFAULTS, ...recall("settings", {}) };

/** @type {Array<() => void>} */
const listeners = [];

/** @param {() => void} listener */
export function onSettingsChange(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  // Another tab may have changed other settings since this one read them.
  remember("settings", { ...recall("settings", {}), ...changes });
  reread();
}

addEventListener("storage", ({ key }) => key?.endsWith(".settings") && reread());
addEventListener("pageshow", ({ persisted }) => persisted && reread());

function reread() {
  Object.assign(settings, recall("settings", {}));
  document.documentElement.dataset.themeChoice = settings.theme;
  for (const listener of listeners) listener();
}

/** The time to leave for following one move, which reduced motion does not shorten. */
export function moveTime() {
  return MOVE_TIMES.get(settings.speed) ?? 0;
}

export function animationTime() {
  return reducedMotion.matches ? 0 : moveTime();
}

/**
 * How the tiles of a set are marked: `pips`, `colours` or `numerals`.
 * @param {number} maxPip
 */
export function facesFor(maxPip) {
  if (settings.faces !== "auto") return settings.faces;
  return maxPip > 9 ? "numerals" : "pips";
}

/** @param {number} maxPip */
export const usesNumerals = (maxPip) => facesFor(maxPip) === "numerals";
