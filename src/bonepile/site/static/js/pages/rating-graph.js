/** A rating, match by match. */

import { svg } from "../site/dom.js";
import { msg } from "../site/i18n.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [360, 120, 38, 9];
const STEP = 50;

/** @param {{ rating: number }[]} history Two or more, oldest first. */
export function ratingGraph(history) {
  const ratings = history.map(({ rating }) => rating);
  const low = STEP * Math.floor(Math.min(...ratings) / STEP);
  const high = STEP * Math.floor(Math.max(...ratings) / STEP) + STEP;
  const x = (/** @type {number} */ at) =>
    LEFT + ((WIDTH - LEFT - EDGE) * at) / (ratings.length - 1);
  const y = (/** @type {number} */ rating) =>
    EDGE + ((HEIGHT - 2 * EDGE) * (high - rating)) / (high - low);
  const label = msg("The rating went from {first} to {last}.", {
    first: ratings[0],
    last: ratings[ratings.length - 1],
  });
  return svg(
    "svg",
    { class: "rating-graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...[low, (low + high) / 2, high].flatMap((rating) => [
      svg("path", { d: `M${LEFT} ${y(rating)}H${WIDTH - EDGE}` }),
      svg("text", { x: LEFT - 5, y: y(rating), dy: ".35em" }, rating),
    ]),
    svg("polyline", { points: ratings.map((rating, at) => `${x(at)},${y(rating)}`).join(" ") }),
  );
}
