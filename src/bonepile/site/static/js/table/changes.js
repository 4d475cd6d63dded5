/** The socket tells of a move by what it changed. docs/protocol.md gives the form. */

/** @import { Change, State } from "./types.js" */

/**
 * A new state. The old one stays as it was, because it may still be waiting to be shown.
 * @param {State} old
 * @param {Change[]} changes
 * @returns {State}
 */
export function withChanges(old, changes) {
  /** @type {any} */
  const state = { ...old };
  for (const [path, value, added] of changes) {
    const [key, name] = path.split(".");
    const before = name ? state[key][name] : state[key];
    const part = added ? [...before.slice(0, value), ...added] : value;
    state[key] = name ? { ...state[key], [name]: part } : part;
  }
  return state;
}
