/** The score as its game keeps it: pegs on a board, or a run of hands won. */

/** @import { Position } from "./types.js" */

import { html, refill, svg } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { shortened } from "./names.js";

/** @typedef {Pick<Position["words"]["score_sheet"], "track" | "columns" | "sides" | "totals">} Scores */

/** A peg board's holes come in groups of this many. */
const GROUP = 5;

export function createTrack() {
  const element = html("div", { class: "track", role: "group", "aria-label": msg("Scores") });
  /** Each side's score before its last change, where its back peg stands. @type {number[]} */
  let behind = [];
  /** @type {number[]} */
  let ahead = [];

  return {
    element,

    /** @param {{ words: { score_sheet: Scores }, view: { seat: number | null } }} position */
    show({ words, view }) {
      const { track, columns, sides, totals } = words.score_sheet;
      element.hidden = !track;
      if (!track) return;
      behind = totals.map((total, at) => (total === ahead[at] ? behind[at] : ahead[at]));
      ahead = totals;
      element.dataset.kind = track.kind;
      refill(element, [track, columns, totals, view.seat], () =>
        totals.map((total, at) => {
          const { kind, target } = track;
          const marks = kind === "run" ? run(total, target) : pegs(total, behind[at], target);
          const label = msg("{name}: {score} of {target}", {
            name: columns[at],
            score: total,
            target,
          });
          const look = sides[at].includes(view.seat ?? 0) ? "lane is-mine" : "lane";
          return html(
            "div",
            { class: look, role: "img", "aria-label": label },
            html("bdi", {}, shortened(columns[at], 14)),
            marks,
          );
        }),
      );
    },
  };
}

/**
 * @param {number} won
 * @param {number} target
 */
function run(won, target) {
  const marks = Array.from({ length: target }, (_, at) =>
    html("i", { class: at < won && "is-won" }),
  );
  return html("span", { class: "run" }, ...marks);
}

/**
 * Hole 0 is the start, and the last is the one that wins.
 * @param {number} front
 * @param {number | undefined} back
 * @param {number} target
 */
function pegs(front, back, target) {
  const offset = (/** @type {number} */ hole) => hole + 0.7 * Math.ceil(hole / GROUP);
  /** @type {(hole: number, r: number, look: string) => SVGElement} */
  const dot = (hole, r, look) => {
    const cx = `${(100 * offset(Math.min(hole, target))) / offset(target)}%`;
    return svg("circle", { class: look, cx, cy: "50%", r });
  };
  return svg(
    "svg",
    { class: "pegs" },
    ...Array.from({ length: target }, (_, at) => dot(at + 1, at + 1 < target ? 1.2 : 2.4, "hole")),
    back !== undefined && back < front && dot(back, 2.6, "peg is-behind"),
    dot(front, 4.2, "peg"),
  );
}
