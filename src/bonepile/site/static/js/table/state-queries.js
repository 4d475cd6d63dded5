/** Small questions about a state. */

/** @import { Dealt, Right, State } from "./types.js" */

import { isLongClock } from "../site/clocks.js";
import { allOf, msg } from "../site/i18n.js";

/**
 * @param {State} state
 * @returns {state is Dealt}
 */
export const isDealt = (state) => state.view !== null;

/**
 * Whether every seat is this browser's, or a bot's own.
 * @param {State} state
 */
export function isAlone({ seats, you }) {
  return seats.every(
    (seat, at) => (seat.kind === "bot" && !seat.stand_in) || you?.seats.includes(at),
  );
}

/**
 * Whether several people share this device.
 * @param {State} state
 */
export const isShared = ({ you }) => (you?.seats.length ?? 0) > 1;

/** @param {State | null} state */
export const isMyTurn = (state) =>
  Boolean(state?.view?.turn != null && state.view.turn === state.seat);

/** @param {State} state */
export const isUnhurried = ({ clock }) => isLongClock(clock?.seconds);

/** @param {State} state */
export const hasOpenSeat = ({ seats }) => seats.some(({ kind }) => kind === "open");

/**
 * @param {State} state
 * @param {Right} action
 */
export const may = ({ you }, action) => you?.may.includes(action) ?? false;

/**
 * @param {State} state
 * @param {number} seat
 */
export function nameOf(state, seat) {
  if (seat === state.seat && !isShared(state)) return msg("You");
  return state.seats[seat].name ?? msg("Open seat");
}

/**
 * Who has yet to ask for the next hand, as a sentence.
 * @param {State} state
 */
export function waitingFor(state) {
  if (hasOpenSeat(state)) return msg("Waiting for somebody to join.");
  const names = state.seats.flatMap(({ ready, name }) => (ready || !name ? [] : [name]));
  return names.length ? msg("Waiting for {names}.", { names: allOf(names) }) : msg("Dealing…");
}

/**
 * Such as "You: 12; Expert 2: 7".
 * @param {State} state
 * @param {number[]} figures
 */
export function bySeat(state, figures) {
  return figures.map((figure, seat) => `${nameOf(state, seat)}: ${figure}`).join("; ");
}
