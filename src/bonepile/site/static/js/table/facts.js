/** Small questions about a state. */

/** @import { Dealt, State } from "./types.js" */

/**
 * @param {State} state
 * @returns {state is Dealt}
 */
export const isDealt = (state) => state.view !== null;

/**
 * Whether every seat is this browser's or a bot's.
 * @param {State} state
 */
export function isAlone({ seats, you }) {
  return seats.every((seat, at) => seat.kind === "bot" || you?.seats.includes(at));
}

/**
 * Whether several people share this device.
 * @param {State} state
 */
export const isShared = ({ you }) => (you?.seats.length ?? 0) > 1;

/** @param {State} state */
export const hasOpenSeat = ({ seats }) => seats.some(({ kind }) => kind === "open");

/**
 * @param {State} state
 * @param {number} seat
 */
export function nameOf(state, seat) {
  return seat === state.seat && !isShared(state) ? "You" : (state.seats[seat].name ?? "Open seat");
}

/**
 * Who has yet to ask for the next hand, as a sentence.
 * @param {State} state
 */
export function waitingFor({ seats }) {
  const late = seats.filter(({ ready }) => !ready).map(({ name }) => name ?? "somebody to join");
  return `Waiting for ${new Intl.ListFormat("en-GB").format(new Set(late))}.`;
}

/**
 * Such as "You 12, North 7".
 * @param {State} state
 * @param {number[]} figures
 */
export function bySeat(state, figures) {
  return figures.map((figure, seat) => `${nameOf(state, seat)} ${figure}`).join(", ");
}
