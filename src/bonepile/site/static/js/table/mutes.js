/** The people whose chat this browser does not show, by table. */

/** @import { State } from "./types.js" */

import { recall, remember } from "../site/store.js";

/** How many mutes are kept. */
const KEPT = 200;

/** @type {Array<() => void>} */
const listeners = [];

/** @returns {string[]} */
const all = () => recall("muted", []);

/**
 * @param {State} state
 * @param {number | null} person
 */
export const isMuted = ({ id }, person) => all().includes(`${id} ${person}`);

/**
 * @param {State} state
 * @param {number | null} person
 */
export function toggleMute(state, person) {
  const key = `${state.id} ${person}`;
  const others = all().filter((other) => other !== key);
  remember("muted", isMuted(state, person) ? others : [...others.slice(1 - KEPT), key]);
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onMuteChange(listener) {
  listeners.push(listener);
}
