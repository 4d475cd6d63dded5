/** Graphs: a seat's chance of winning a hand, and what a player gives away from game to game. */

/** @import { HandReview, Progress } from "./types.js" */

import { svg } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { percent } from "../site/numbers.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [360, 130, 36, 9];

/** @type {Record<string, string>} */
export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {HandReview} review
 * @param {number} seat
 * @param {number} current The move on show.
 * @param {(move: number) => void} choose
 */
export function drawGraph({ steps, dealt }, seat, current, choose) {
  const x = (/** @type {number} */ made) => LEFT + ((WIDTH - LEFT - EDGE) * made) / steps.length;
  const y = (/** @type {number} */ chance) => EDGE + (HEIGHT - 2 * EDGE) * (1 - chance);
  const hindsight = [dealt[seat], ...steps.map((step) => step.hindsight[seat])];
  const own = [...steps.entries()].filter(([, step]) => step.seat === seat);
  const rules = scale(1, y);
  const dots = own.map(([at, { chance, choice }]) => {
    const isFault = choice && choice.grade in MARKS;
    return (
      choice &&
      svg("circle", {
        class: isFault ? "fault" : "dot",
        cx: x(at + 1),
        cy: y(chance),
        r: isFault ? 4.5 : 2,
      })
    );
  });
  const [first, last] = [own[0], own.at(-1)].map((entry) =>
    percent(entry?.[1].chance ?? dealt[seat]),
  );
  const label = msg(
    "The chance of winning, on what the player knew, went from {first} to {last}.",
    { first, last },
  );
  const graph = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...rules,
    svg("path", { class: "cursor", d: `M${x(current + 1)} 0V${HEIGHT}` }),
    svg("polyline", {
      class: "hindsight",
      points: hindsight.map((chance, made) => `${x(made)},${y(chance)}`).join(" "),
    }),
    svg("polyline", {
      class: "known",
      points: own.map(([at, step]) => `${x(at + 1)},${y(step.chance)}`).join(" "),
    }),
    ...dots,
  );
  graph.addEventListener("click", ({ clientX }) => {
    const box = graph.getBoundingClientRect();
    const across = (((clientX - box.left) / box.width) * WIDTH - LEFT) / (WIDTH - LEFT - EDGE);
    choose(Math.min(Math.max(Math.round(across * steps.length) - 1, 0), steps.length - 1));
  });
  return graph;
}

/** @param {Progress["trend"]} trend */
export function drawTrend(trend) {
  // One game is drawn as a level band, from side to side.
  const points = trend.length > 1 ? trend : [...trend, ...trend];
  // In steps of 2%, and never 0, which play without a fault would give.
  const top = Math.ceil(Math.max(1, ...points.map(({ high }) => high * 50))) / 50;
  const x = (/** @type {number} */ at) => LEFT + ((WIDTH - LEFT - EDGE) * at) / (points.length - 1);
  const y = (/** @type {number} */ cost) => EDGE + (HEIGHT - 2 * EDGE) * (1 - cost / top);
  const along = (/** @type {"cost" | "low" | "high"} */ part) =>
    points.map((point, at) => `${x(at)},${y(point[part])}`);
  const [first, last] = [points[0], points[points.length - 1]].map(({ cost }) => percent(cost, 1));
  const label = msg("The chance given away a move went from {first} to {last}.", { first, last });
  return svg(
    "svg",
    { class: "graph trend", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("polygon", {
      class: "band",
      points: [...along("high"), ...along("low").reverse()].join(" "),
    }),
    ...scale(top, y),
    svg("polyline", { class: "known", points: along("cost").join(" ") }),
  );
}

/**
 * @param {number} top
 * @param {(share: number) => number} y
 */
function scale(top, y) {
  return [0, top / 2, top].flatMap((share) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(share)}H${WIDTH - EDGE}` }),
    svg("text", { x: LEFT - 5, y: y(share), dy: ".35em" }, percent(share)),
  ]);
}
