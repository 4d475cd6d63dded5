/** The scores hand by hand, where each came from, and the proof of the last deal. */

/** @import { HandResult } from "../widget/types.js" */
/** @import { Dealt, Proof } from "./types.js" */

import { find, html, refill } from "../site/dom.js";
import { bySeat } from "./facts.js";
import { verdict } from "./fairness.js";

/** @param {Dealt} state */
export function showScoreSheet(state) {
  const { columns, rows, totals } = state.words.score_sheet;
  /**
   * @param {string} label
   * @param {number[]} figures
   */
  const row = (label, figures) =>
    html("tr", {}, html("th", { scope: "row" }, label), ...figures.map((it) => html("td", {}, it)));

  refill(find("#pane-scores"), [columns, rows, totals, state.fairness?.secret], () => {
    const names = columns.map((name) => html("th", { scope: "col" }, name));
    const sheet = html(
      "table",
      { class: "figures sheet" },
      html("thead", {}, html("tr", {}, html("td"), ...names)),
      html("tbody", {}, ...rows.map(({ label, points }) => row(label, points))),
      html("tfoot", {}, row("Total", totals)),
    );
    const notes = rows.map(({ label, note }, hand) =>
      html("li", {}, html("b", {}, `${label}. `), note, sources(state, state.view.results[hand])),
    );
    return [
      html("h2", {}, "Score sheet"),
      html(
        "div",
        { class: "scroller", role: "region", "aria-label": "Score sheet", tabindex: 0 },
        sheet,
      ),
      notes.length > 0 && html("ul", { class: "notes stack small" }, ...notes),
      verdict(state),
      state.fairness && proofDetails(state.fairness),
    ];
  });
}

/**
 * The figures that a hand's points were made from.
 * @param {Dealt} state
 * @param {HandResult | undefined} result
 */
function sources(state, result) {
  if (!result) return null;
  const fives = result.play_points.some(Boolean) && ` Fives: ${bySeat(state, result.play_points)}.`;
  return html("p", { class: "muted" }, `Pips left: ${bySeat(state, result.pips)}.`, fives);
}

/** @param {Proof} proof */
function proofDetails({ commitment, secret, entropy, deal }) {
  const facts = [
    ["The server’s commitment, made before the deal", commitment],
    ["Its secret", secret],
    ["The players’ randomness", entropy.filter(Boolean).join(" ")],
    ...deal.hands.map((hand, seat) => [`Dealt to seat ${seat + 1}`, hand.join(" ")]),
    ["The boneyard, from the front", deal.boneyard.join(" ") || "Empty"],
  ];
  const lines = facts.map(([label, text]) =>
    html("div", {}, html("b", {}, label), html("p", { class: "digest" }, text)),
  );
  return html(
    "details",
    { class: "small" },
    html("summary", {}, "The deal and its proof"),
    html("div", { class: "stack notes" }, ...lines),
  );
}
