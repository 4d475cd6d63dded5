/** A seat's result, split into luck and skill. */

/** @import { HandReview, Prospect } from "./types.js" */

import { pageData, set } from "../site/dom.js";
import { figureRow, figureTable } from "../site/figures.js";
import { msg } from "../site/i18n.js";
import { decimal, percent, signed } from "../site/numbers.js";

/** @type {[string, string][]} */
const PARTS = pageData("split-parts");

/**
 * @param {HandReview} hand
 * @param {HandReview[] | null} match Every hand, if there are several and all are reviewed.
 * @param {number} seat
 */
export function luckTable(hand, match, seat) {
  const rows = PARTS.map(([part, label]) => {
    const isChange = part !== "par" && part !== "result";
    const { chance, points } = hand.splits[seat][part];
    const total = match && sum(match.map(({ splits }) => splits[seat][part]));
    const row = figureRow(part === "result" && !hand.is_finished ? msg("So far") : label, [
      isChange ? signed(chance, 0, { style: "percent" }) : percent(chance),
      signed(points),
      ...(total
        ? [isChange ? signed(total.chance, 1) : decimal(total.chance, 1), signed(total.points)]
        : []),
    ]);
    return set(row, { "data-part": part });
  });
  const columns = [
    "",
    msg("Chance"),
    msg("Points"),
    ...(match ? [msg("Hands won, in all"), msg("Points, in all")] : []),
  ];
  return figureTable(columns, rows.slice(0, -1), rows.at(-1));
}

/** @param {Prospect[]} prospects */
function sum(prospects) {
  return prospects.reduce((all, one) => ({
    chance: all.chance + one.chance,
    points: all.points + one.points,
  }));
}
