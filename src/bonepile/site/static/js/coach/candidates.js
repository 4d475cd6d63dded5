/** Moves with their chances and reasons. */

/** @import { Candidate, Hint, TrainPlan } from "./types.js" */

import { html, svg, unseen } from "../site/dom.js";
import { halvesOf, tileOf } from "../widget/notation.js";
import { tilePicture, tileRow } from "../widget/tile.js";

const MOST_SHOWN = 6;

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/**
 * @param {number} value
 * @param {number} [digits]
 */
export function signed(value, digits = 0) {
  const text = Math.abs(value).toFixed(digits);
  return Number(text) === 0 ? text : `${value < 0 ? "−" : "+"}${text}`;
}

/**
 * @param {Candidate} candidate
 * @param {string | false} [tag]
 * @param {(move: string) => void} [choose] Makes it a button.
 */
export function candidateRow(candidate, tag, choose) {
  const { move, text, chance, chance_margin: margin, points, points_margin: spread } = candidate;
  const bar = svg(
    "svg",
    { class: "meter", "aria-hidden": "true" },
    svg("rect", { width: percent(chance), height: "100%" }),
  );
  const gain =
    points !== undefined && `${signed(points, 1)}${spread ? ` ±${spread.toFixed(1)}` : ""} points`;
  const parts = [
    html("span", { class: "piece" }, tileOf(move) && tilePicture(...halvesOf(move))),
    html(
      "span",
      { class: "what" },
      html("strong", {}, text),
      " ",
      tag && html("span", { class: "tag" }, tag),
    ),
    html(
      "span",
      { class: "odds" },
      html("strong", {}, percent(chance)),
      Boolean(margin) && ` ±${Math.max(1, Math.round((margin ?? 0) * 100))}`,
      unseen(" chance of winning,"),
    ),
    bar,
    html(
      "span",
      { class: "why" },
      candidate.reasons.join(" "),
      " ",
      gain && html("span", { class: "gain" }, gain),
    ),
  ];
  const about = { class: "candidate", "data-move": move };
  const click = () => choose?.(move);
  return html(
    "li",
    {},
    choose
      ? html("button", { ...about, type: "button", click }, ...parts)
      : html("div", about, ...parts),
  );
}

/** @param {...HTMLElement} rows */
export const candidateList = (...rows) => html("ol", { class: "candidates" }, ...rows);

/**
 * @param {Hint} hint
 * @param {(move: string) => void} choose
 */
export function hintParts({ candidates, deals, is_exact: isExact }, choose) {
  const rows = candidates.slice(0, MOST_SHOWN).map((one, rank) => {
    const tag = rank ? one.is_close && "About as good" : candidates.length > 1 && "Best";
    return candidateRow(one, tag, choose);
  });
  const basis = isExact
    ? "Every tile is known by now, so this is exact."
    : `From ${deals.toLocaleString("en")} deals that fit what you have seen.`;
  const note = `Your chance of winning this hand, and the points you gain on the others. ${basis} Choose a move to play it.`;
  return [candidateList(...rows), html("p", { class: "explained" }, note)];
}

/** @param {TrainPlan | null} plan */
export function trainPart(plan) {
  if (!plan) return null;
  const name = plan.is_exact ? "Your best train" : "The best train found";
  return html(
    "section",
    { class: "stack train-plan" },
    html("h3", {}, name),
    plan.train.length ? tileRow(plan.train, name) : html("p", {}, "Nothing fits your own train."),
    plan.train.length > 0 &&
      html("p", { class: "explained" }, `Spare: ${plan.spare.join(", ") || "none"}.`),
  );
}
