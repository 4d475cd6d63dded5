/** What can be read out on request. */

/** @import { Dealt } from "./types.js" */

import { bySeat } from "./facts.js";

/** @type {Map<string, (state: Dealt) => string>} */
export const READINGS = new Map([
  ["ends", readEnds],
  ["hand", readHand],
  [
    "counts",
    (state) =>
      `Tiles: ${bySeat(state, state.view.tile_counts)}, boneyard ${state.view.boneyard_count}.`,
  ],
  ["score", (state) => `${state.words.stage}. Score: ${bySeat(state, state.view.scores)}.`],
  ["last", ({ words }) => `${words.events.at(-1) ?? "No moves yet."} ${words.turn}`],
]);

/** @param {Dealt} state */
function readEnds({ view, words }) {
  const ends = view.ends.map((end) => {
    return words.ends[end.name].text + (end.is_available ? "" : " It is closed.");
  });
  if (words.count) ends.push(`The count is ${words.count}.`);
  return ends.join(" ") || "No end is open.";
}

/** @param {Dealt} state */
function readHand({ view, words }) {
  if (!view.hand.length) return "You hold no tiles.";
  const tiles = view.hand.map((tile) => (words.matadors.includes(tile) ? `${tile} matador` : tile));
  const playable = Object.keys(words.choices);
  return `You hold ${tiles.join(", ")}.${playable.length ? ` You can play ${playable.join(", ")}.` : ""}`;
}
