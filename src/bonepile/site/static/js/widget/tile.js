/** Drawing tiles. One unit is half a tile; the pips come from the page's sprite. */

/** @import { Place, Point } from "./types.js" */

import { html, pageData, svg } from "../site/dom.js";
import { halvesOf, spoken } from "./notation.js";
import { EM, numeralPath } from "./numerals.js";

export const BODY = { x: -0.96, y: -0.46, width: 1.92, height: 0.92, rx: 0.13 };

/** How far a tile's side shows below its face. */
export const THICKNESS = 0.07;

/** The font sizes of a numeral on a tile, and of one on the table. */
export const NUMERAL_SIZE = 0.62;
const LABEL_SIZE = 0.46;

/** @type {{ radius: number, centres: Point[] }[]} */
const PIP_PATTERNS = pageData("pip-patterns");

/** @param {number} number */
export const pipPattern = (number) => PIP_PATTERNS[number];

/**
 * @param {number} number
 * @param {number} x
 */
function pips(number, x) {
  return svg("use", { class: `face pips n${number}`, href: `#pips-${number}`, x });
}

/**
 * @param {number} number
 * @param {number} x
 * @param {number} angle How far the tile is turned, so that the numeral can be turned back.
 */
function numeral(number, x, angle) {
  const transform = `translate(${x}) rotate(${-angle}) scale(${NUMERAL_SIZE / EM})`;
  return svg("path", { class: `face numeral n${number}`, d: numeralPath(number), transform });
}

/**
 * Both pips and numeral are drawn, and a style sheet shows one of them.
 * @param {number} number
 * @param {number} x
 * @param {number} angle
 */
function face(number, x, angle) {
  return number ? [pips(number, x), numeral(number, x, angle)] : [];
}

/**
 * Words are set large and scaled down, as browsers round up or refuse very small fonts.
 * @param {string | number} text
 * @param {number} x
 * @param {number} y
 * @param {string} [look]
 */
export function label(text, x, y, look = "") {
  const isNumber = typeof text === "number";
  const transform = `translate(${x} ${y}) scale(${isNumber ? LABEL_SIZE / EM : 0.01})`;
  const attributes = { class: `caption ${look}`, transform };
  return isNumber
    ? svg("path", { ...attributes, d: numeralPath(text) })
    : svg("text", { ...attributes, dy: ".35em" }, text);
}

/**
 * @param {number} first
 * @param {number} second
 * @param {Place} place
 */
export function drawTile(first, second, [x, y, angle]) {
  const turn = (angle * Math.PI) / 180;
  const below = { x: BODY.x + THICKNESS * Math.sin(turn), y: BODY.y + THICKNESS * Math.cos(turn) };
  return svg(
    "g",
    { class: "tile", transform: `translate(${x} ${y}) rotate(${angle})` },
    svg("rect", { ...BODY, ...below, class: "side" }),
    svg("rect", { ...BODY, class: "bone" }),
    svg("path", { class: "bar", d: "M0-.34v.68" }),
    ...face(first, -0.5, angle),
    ...face(second, 0.5, angle),
  );
}

/**
 * A tile's outline.
 * @param {Place} place
 * @param {string} look
 */
export function drawOutline([x, y, angle], look) {
  return svg("rect", { ...BODY, class: look, transform: `translate(${x} ${y}) rotate(${angle})` });
}

/**
 * A picture of one tile, with `first` on the left or at the top.
 * @param {number} first
 * @param {number} second
 * @param {boolean} [isUpright]
 */
export function tilePicture(first, second, isUpright = false) {
  const viewBox = isUpright ? "-.5 -1 1 2.06" : "-1 -.5 2 1.06";
  return svg(
    "svg",
    { class: "tile-picture", viewBox, "aria-hidden": "true" },
    drawTile(first, second, [0, 0, isUpright ? 90 : 0]),
  );
}

/**
 * Small pictures of several tiles.
 * @param {string[]} tiles
 * @param {string} name What a screen reader calls them.
 */
export function tileRow(tiles, name) {
  return html(
    "div",
    { class: "tile-row", role: "img", "aria-label": `${name}: ${spoken(tiles.join(", "))}` },
    ...tiles.map((tile) => tilePicture(...halvesOf(tile))),
  );
}

/**
 * A picture of one half of a tile. A crowded table has many, so only the face on show is drawn.
 * @param {number} number
 * @param {boolean} inNumerals
 */
export function halfPicture(number, inNumerals) {
  return svg(
    "svg",
    { class: "half-picture tile", viewBox: "-.5 -.5 1 1", "aria-hidden": "true" },
    svg("rect", { ...BODY, x: -0.46, width: 0.92, class: "bone" }),
    number > 0 && (inNumerals ? numeral(number, 0, 0) : pips(number, 0)),
  );
}
