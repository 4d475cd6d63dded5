/** Moves with their chances and reasons. */

/** @import { Candidate, Hint, TrainPlan } from "./types.js" */

import { html, svg, unseen } from "../site/dom.js";
import { msg, plural } from "../site/i18n.js";
import { decimal, percent, signed } from "../site/numbers.js";
import { halvesOf, tileOf } from "../widget/notation.js";
import { tilePicture, tileRow } from "../widget/tile.js";

const MOST_SHOWN = 6;

/**
 * @param {Candidate} candidate
 * @param {string | false} [tag]
 * @param {(move: string) => void} [choose] Makes it a button.
 */
export function candidateRow(candidate, tag, choose) {
  const { move, text, chance, chance_margin: margin, points, points_margin: spread } = candidate;
  const error = margin ? ` ±${Math.max(1, Math.round(margin * 100))}` : "";
  // The large figure is the one that ranks the moves.
  const inMatch = candidate.match_chance ?? null;
  const odds =
    inMatch === null
      ? [html("strong", {}, percent(chance)), error, unseen(` ${msg("chance of winning")},`)]
      : [html("strong", {}, percent(inMatch, 1)), " ", html("small", {}, msg("to win the match"))];
  const bar = svg(
    "svg",
    { class: "meter", "aria-hidden": "true" },
    svg("rect", { width: `${100 * (inMatch ?? chance)}%`, height: "100%" }),
  );
  const figures = {
    chance: percent(chance) + error,
    points: signed(points ?? 0, 1) + (spread ? ` ±${decimal(spread, 1)}` : ""),
  };
  const gain =
    inMatch === null
      ? msg("{points} points", figures)
      : msg("This hand: {chance}, {points} points", figures);
  const parts = [
    html("span", { class: "piece" }, tileOf(move) && tilePicture(...halvesOf(move))),
    html(
      "span",
      { class: "what" },
      html("strong", {}, text),
      " ",
      tag && html("span", { class: "tag" }, tag),
    ),
    html("span", { class: "odds" }, ...odds),
    bar,
    html(
      "span",
      { class: "why" },
      candidate.reasons.join(" "),
      " ",
      points !== null && html("span", { class: "gain" }, gain),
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
    const tag = rank ? one.is_close && msg("About as good") : candidates.length > 1 && msg("Best");
    return candidateRow(one, tag, choose);
  });
  const [{ match_chance: inMatch, line_text: line }] = candidates;
  const figures =
    inMatch === null
      ? msg("Your chance of winning this hand, and the points you gain on the others.")
      : msg("Moves are ranked by your chance of winning the match, estimated from the scores.");
  const basis = isExact
    ? msg("Every tile is known by now, so this is exact.")
    : plural(
        "From {count} deal that fits what you have seen.",
        "From {count} deals that fit what you have seen.",
        { count: deals },
      );
  const next =
    line &&
    html(
      "p",
      { class: "small" },
      html("strong", {}, msg("Likely after the best move:")),
      " ",
      line,
    );
  const note = [figures, basis, msg("Choose a move to play it.")].join(" ");
  return [candidateList(...rows), next || null, html("p", { class: "explained" }, note)];
}

/** @param {TrainPlan | null} plan */
export function trainPart(plan) {
  if (!plan) return null;
  const name = plan.is_exact ? msg("Your best train") : msg("The best train found");
  const spare = plan.spare.join(", ");
  return html(
    "section",
    { class: "stack train-plan" },
    html("h2", { class: "label" }, name),
    plan.train.length
      ? tileRow(plan.train, name)
      : html("p", {}, msg("Nothing fits your own train.")),
    plan.train.length > 0 &&
      spare &&
      html("p", { class: "explained" }, msg("Spare: {spare}.", { spare })),
  );
}
