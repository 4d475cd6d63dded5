/** The scores hand by hand, where each came from, and the proof of the last deal. */

/** @import { Dealt, Proof } from "./types.js" */

import { find, html, refill } from "../site/dom.js";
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
    const notes = rows.map(({ label, note }) => html("li", {}, html("b", {}, `${label}. `), note));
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
