/** Taking the server's tile and move texts apart. Nothing here knows what is legal. */

/** @import { Layout, Place, Position } from "./types.js" */

import { msg, msgIn } from "../site/i18n.js";

/**
 * The halves of a tile or a move, as written.
 * @param {string} text
 * @returns {[number, number]}
 */
export function halvesOf(text) {
  const [first, second] = text.split(/[-@]/);
  return [Number(first), Number(second)];
}

/**
 * @param {number} first
 * @param {number} second
 */
export function tileName(first, second) {
  return `${Math.max(first, second)}-${Math.min(first, second)}`;
}

/**
 * The tile that a move lays; null for a draw, a pass or a stop.
 * @param {string} move
 */
export function tileOf(move) {
  return /^\d/.test(move) ? tileName(...halvesOf(move)) : null;
}

/**
 * The name of the end that a move plays on; empty for the lead.
 * @param {string} move
 */
export function endOf(move) {
  return move.split("@")[1] ?? "";
}

/**
 * @param {Position} position
 * @param {string | null} tile
 */
export function movesWith(position, tile) {
  return tile ? position.view.legal_moves.filter((move) => tileOf(move) === tile) : [];
}

/**
 * Where a move's tile will lie.
 * @param {Layout} layout
 * @param {string} move
 * @returns {Place | undefined}
 */
export function placeOf(layout, move) {
  const [first, second] = halvesOf(move);
  const spot = layout.ends[endOf(move)] ?? layout.lead;
  return first === second ? spot?.double : spot?.tile;
}

/**
 * A short name for a train.
 * @param {Position} position
 * @param {number | null} owner
 */
export function trainName({ view, seats }, owner) {
  if (owner === null) return msgIn("train", "Mexican");
  return owner === view.seat ? msgIn("train", "Yours") : (seats[owner].name ?? msg("Open seat"));
}

/**
 * Tiles as a screen reader should say them: it would read "6-4" as a range or a subtraction.
 * @param {string} text
 */
export function spoken(text) {
  return text.replace(/\b(\d{1,2})-(\d{1,2})\b/g, "$1 $2");
}
