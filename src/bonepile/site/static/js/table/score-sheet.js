/** The scores hand by hand, where each came from, and the proof of the last deal. */

/** @import { HandResult } from "../widget/types.js" */
/** @import { Dealt, Proof } from "./types.js" */

import { find, html, refill } from "../site/dom.js";
import { figureRow, figureTable } from "../site/figures.js";
import { msg } from "../site/i18n.js";
import { verdict } from "./fairness.js";
import { bySeat } from "./state-queries.js";

const MOST_ACROSS = 4;

/** @param {Dealt} state */
export function showScoreSheet(state) {
  const { columns, rows, totals } = state.words.score_sheet;
  refill(find("#pane-scores"), [columns, rows, totals, state.fairness?.secret], () => {
    const sheet = sheetOf(state.words.score_sheet);
    const notes = rows.map(({ label, note }, hand) =>
      html(
        "li",
        {},
        html("b", {}, `${label}. `),
        note,
        sources(state, state.view.results.at(hand - rows.length)),
      ),
    );
    return [
      html("h2", {}, msg("Score sheet")),
      html(
        "div",
        { class: "scroller sheet", role: "region", "aria-label": msg("Score sheet"), tabindex: 0 },
        sheet,
      ),
      notes.length > 0 && html("ul", { class: "notes stack small" }, ...notes),
      verdict(state),
      state.fairness && proofDetails(state.fairness),
    ];
  });
}

/**
 * Many sides go down the page, so that every total is in sight.
 * @param {Dealt["words"]["score_sheet"]} sheet
 */
function sheetOf({ columns, rows, totals }) {
  if (columns.length <= MOST_ACROSS) {
    const hands = rows.map(({ label, points }) => figureRow(label, points));
    return figureTable(["", ...columns], hands, figureRow(msg("Total"), totals));
  }
  const sides = columns.map((name, at) =>
    figureRow(name, [html("b", {}, totals[at]), ...rows.map(({ points }) => points[at])]),
  );
  return figureTable(["", msg("Total"), ...rows.map(({ label }) => label)], sides);
}

/**
 * The figures that a hand's points were made from.
 * @param {Dealt} state
 * @param {HandResult | undefined} result
 */
function sources(state, result) {
  if (!result) return null;
  const lines = [msg("Pips left. {seats}.", { seats: bySeat(state, result.pips) })];
  if (result.play_points.some(Boolean)) {
    lines.push(msg("Scored in play. {seats}.", { seats: bySeat(state, result.play_points) }));
  }
  return html("p", { class: "muted" }, lines.join(" "));
}

/** @param {Proof} proof */
function proofDetails({ commitment, secret, entropy, deal }) {
  const facts = [
    [msg("The server’s commitment, made before the deal"), commitment],
    [msg("Its secret"), secret],
    [msg("The players’ randomness"), entropy.filter(Boolean).join(" ")],
    ...deal.hands.map((hand, seat) => [
      msg("Dealt to seat {number}", { number: seat + 1 }),
      hand.join(" "),
    ]),
    [msg("The boneyard, from the front"), deal.boneyard.join(" ") || msg("No tiles")],
  ];
  const lines = facts.map(([label, text]) =>
    html("div", {}, html("b", {}, label), html("p", { class: "digest", translate: "no" }, text)),
  );
  return html(
    "details",
    { class: "small" },
    html("summary", {}, msg("The deal and its proof")),
    html("div", { class: "stack notes" }, ...lines),
  );
}
