/** What can be read out on request. */

/** @import { Dealt } from "./types.js" */

import { allOf, msg, msgIn, oneOf } from "../site/i18n.js";
import { meaningOf } from "../site/vocabulary.js";
import { bySeat } from "./state-queries.js";

export const READINGS = {
  ends: readEnds,
  hand: readHand,
  counts: readCounts,
  score: readScore,
  last: readLast,
};

/**
 * The reading that a typed word asks for, in English or in the page's language.
 * @param {string} text
 */
export const readingNamed = (text) =>
  meaningOf(text, {
    ends: msgIn("typed", "ends"),
    hand: msgIn("typed", "hand"),
    counts: msgIn("typed", "counts"),
    score: msgIn("typed", "score"),
    last: msgIn("typed", "last"),
  });

/** @param {Dealt} state */
function readEnds({ view, words }) {
  const ends = view.ends.flatMap((end) => [
    words.ends[end.name].text,
    ...(end.is_available ? [] : [msg("That end is closed.")]),
  ]);
  if (words.count) ends.push(msg("The count is {sum}.", { sum: words.count }));
  return ends.join(" ") || msg("No end is open.");
}

/** @param {Dealt} state */
function readHand({ view, words }) {
  if (!view.hand.length) return msg("You hold no tiles.");
  const held = view.hand.map((tile) =>
    words.matadors.includes(tile) ? msg("{tile} matador", { tile }) : tile,
  );
  const playable = Object.keys(words.choices);
  const sentences = [msg("You hold {tiles}.", { tiles: allOf(held) })];
  if (playable.length) sentences.push(msg("You can play {tiles}.", { tiles: oneOf(playable) }));
  return sentences.join(" ");
}

/** @param {Dealt} state */
function readCounts(state) {
  const { tile_counts: counts, boneyard_count: count } = state.view;
  return msg("Tiles held. {seats}. Boneyard: {count}.", { seats: bySeat(state, counts), count });
}

/** @param {Dealt} state */
function readScore(state) {
  const seats = bySeat(state, state.view.scores);
  return msg("{stage}. Score. {seats}.", { stage: state.words.stage, seats });
}

/** @param {Dealt} state */
function readLast({ words }) {
  return `${words.events.at(-1) ?? msg("No moves yet.")} ${words.turn}`;
}
