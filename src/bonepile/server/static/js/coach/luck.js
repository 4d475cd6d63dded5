/** A seat's result, split into luck and skill. */

/** @import { HandReview, Prospect } from "./types.js" */

import { html, pageData } from "../site/dom.js";
import { percent, signed } from "./candidates.js";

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
    return html(
      "tr",
      { "data-part": part },
      html("th", { scope: "row" }, part === "result" && !hand.is_finished ? "So far" : label),
      html("td", {}, isChange ? `${signed(chance * 100)}%` : percent(chance)),
      html("td", {}, signed(points)),
      total && html("td", {}, isChange ? signed(total.chance, 1) : total.chance.toFixed(1)),
      total && html("td", {}, signed(total.points)),
    );
  });
  const columns = ["Chance", "Points", ...(match ? ["Match wins", "Match points"] : [])];
  return html(
    "table",
    { class: "figures" },
    html(
      "thead",
      {},
      html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, name))),
    ),
    html("tbody", {}, ...rows.slice(0, -1)),
    html("tfoot", {}, rows.at(-1)),
  );
}

/** @param {Prospect[]} prospects */
function sum(prospects) {
  return prospects.reduce((all, one) => ({
    chance: all.chance + one.chance,
    points: all.points + one.points,
  }));
}
