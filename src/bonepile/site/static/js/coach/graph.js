/** One seat's chance of winning a hand, move by move. */

/** @import { HandReview } from "./types.js" */

import { svg } from "../site/dom.js";
import { percent } from "./candidates.js";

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
  const rules = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(chance)}H${WIDTH - EDGE}` }),
    svg("text", { x: LEFT - 5, y: y(chance), dy: ".35em" }, percent(chance)),
  ]);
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
  const label = `The chance of winning, on what the player knew, went from ${first} to ${last}.`;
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
