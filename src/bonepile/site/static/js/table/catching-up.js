/** What happened while the player was not looking. */

/** @import { Dealt } from "./types.js" */

import { msg, plural } from "../site/i18n.js";
import { tileOf } from "../widget/notation.js";
import { isAlone, isUnhurried } from "./state-queries.js";

const MOST_LINES = 5;

/**
 * All since the last tile that the player laid, so that it is the same on any device. It is empty
 * if the line above the hand already says it all.
 * @param {Dealt} state
 */
export function sinceLastMove(state) {
  const { view, words, seat, made_by: madeBy } = state;
  if (seat === null || isAlone(state) || view.hand_over) return "";
  const own = view.history.map((it, at) => it.seat === seat && !madeBy[at] && !!tileOf(it.move));
  const lines = words.events.slice(own.lastIndexOf(true) + 1);
  // With a long clock the next hand is dealt without waiting, so its result has not been seen.
  const sheet = words.score_sheet.rows.at(-1);
  const missed =
    sheet && !own.includes(true) && isUnhurried(state) && `${sheet.label}: ${sheet.note}`;
  if (lines.length < 2 && !missed) return "";
  const count = lines.length - MOST_LINES;
  const earlier = count > 0 && plural("{count} earlier move", "{count} earlier moves", { count });
  const heading = msg("Since you last played:");
  return [heading, missed, earlier, ...lines.slice(-MOST_LINES)].filter(Boolean).join("\n");
}
