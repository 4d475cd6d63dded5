/** How a player has laid out their hand: each tile in its place, either way up. Kept over a reload. */

import { recall, remember } from "../site/store.js";
import { halvesOf, tileOf } from "./notation.js";

/** How many hands' arrangements are kept. */
const KEPT = 24;

/** @typedef {(tile: [number, number]) => number} Rank */

/** @type {Record<string, Rank>} */
const RANKS = {
  number: ([high, low]) => high * 100 + low,
  weight: ([high, low]) => (high + low) * 100 + high,
};

/**
 * @param {string} key Names the table, the hand and the seat.
 * @param {string[]} held
 */
export function arrangement(key, held) {
  /** @type {Record<string, string[]>} */
  const all = recall("hands", {});
  let order = (all[key] ?? []).filter((tile) => held.includes(tileOf(tile) ?? ""));
  const known = new Set(order.map(tileOf));
  order.push(...held.filter((tile) => !known.has(tile)));

  function save() {
    const others = Object.entries(recall("hands", {})).filter(([other]) => other !== key);
    remember("hands", Object.fromEntries([...others.slice(1 - KEPT), [key, order]]));
  }

  // A drawn tile joins the end of the hand, and stays there.
  if (held.some((tile) => !known.has(tile))) save();

  /** @param {string} tile */
  const indexOf = (tile) => order.findIndex((shown) => tileOf(shown) === tile);

  return {
    /** The tiles in order, each written with its upper half first. */
    tiles: () => order,
    indexOf,

    /** @param {string} tile */
    flip(tile) {
      order[indexOf(tile)] = halvesOf(order[indexOf(tile)]).reverse().join("-");
      save();
    },

    /**
     * @param {string} tile
     * @param {number} index
     */
    move(tile, index) {
      order.splice(Math.max(0, index), 0, ...order.splice(indexOf(tile), 1));
      save();
    },

    /** @param {string} by `number` or `weight`. */
    sort(by) {
      const rank = (/** @type {string} */ tile) => RANKS[by](halvesOf(tile));
      order = [...held].sort((one, other) => rank(other) - rank(one));
      save();
    },
  };
}
