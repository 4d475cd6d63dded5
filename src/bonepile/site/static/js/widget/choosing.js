/** From taps to a move, asking only the questions that have more than one answer. */

/** @import { Pick, Position } from "./types.js" */

import { endOf, movesWith } from "./notation.js";

/** @type {Pick} */
export const NOTHING = { tile: null, end: null, offers: [], glance: null };

/**
 * What follows once a tile is named, and perhaps an end: a move, a further question, or a
 * refusal (neither).
 * @param {Position} position
 * @param {string} tile
 * @param {string | null} end
 * @param {boolean} confirms Whether even the only move is offered first.
 * @returns {{ move?: string, pick?: Pick }}
 */
export function narrow(position, tile, end, confirms) {
  const moves =
    end === null
      ? (position.words.choices[tile] ?? []).filter((move) =>
          movesWith(position, tile).includes(move),
        )
      : movesWith(position, tile).filter((move) => endOf(move) === end);
  if (!moves.length) return {};
  if (moves.length === 1 && !confirms) return { move: moves[0] };
  const isOneEnd = new Set(moves.map(endOf)).size === 1;
  return { pick: { ...NOTHING, tile, offers: isOneEnd ? moves : [] } };
}

/**
 * The moves that get a ghost on the table.
 * @param {Position} position
 * @param {Pick} pick
 */
export function ghostMoves(position, { tile, end, offers, glance }) {
  if (offers.length) return offers;
  return movesWith(position, tile ?? glance).filter((move) => !end || endOf(move) === end);
}
