/** Mexican Train's rows: each with its owner, its marker, its open double and its folded middle. */

/** @import { Position, Row } from "./types.js" */

import { svg } from "../site/dom.js";
import { shortened } from "./names.js";
import { trainName } from "./notation.js";
import { drawOutline, label } from "./tile.js";

/** The size of a caption's letters, in units, as the style sheet sets it. */
const CAPTION_SIZE = 0.58;

/**
 * What lies under the connectors: the row's band, with its owner's name.
 * @param {Position} position
 * @param {Row} row
 */
export function drawBand(position, row) {
  const [x, y, width, height] = row.box;
  const [left, top, room, tall] = row.caption;
  const name = shortened(trainName(position, row.owner), room / CAPTION_SIZE);
  const isMine = row.owner !== null && row.owner === position.view.seat;
  return svg(
    "g",
    { class: isMine ? "train is-mine" : "train", "data-end": row.name },
    svg("rect", { class: "band", x, y: y + 0.08, width, height: height - 0.16, rx: 0.25 }),
    label(name, left, top + tall / 2, "owner"),
  );
}

/**
 * What lies over the connectors.
 * @param {Row} row
 */
export function drawSigns(row) {
  return svg(
    "g",
    { class: "train", "data-end": row.name },
    row.marker && drawMarker(...row.marker),
    row.open_double && drawOutline(row.open_double, "open-double"),
    row.gap && svg("polyline", { class: "gap", points: row.gap.path.join(" ") }),
    row.gap && drawGap(row.gap.tiles, ...row.gap.label),
  );
}

/**
 * @param {number} x
 * @param {number} y
 */
function drawMarker(x, y) {
  return svg(
    "g",
    { class: "marker", transform: `translate(${x} ${y})` },
    svg("circle", { r: 0.34 }),
    svg("use", { href: "#i-flag", x: -0.25, y: -0.25, width: 0.5, height: 0.5 }),
  );
}

/**
 * @param {number} tiles
 * @param {number} x
 * @param {number} y
 */
function drawGap(tiles, x, y) {
  return svg(
    "g",
    { class: "folded" },
    svg("rect", { x: x - 0.55, y: y - 0.33, width: 1.1, height: 0.66, rx: 0.33 }),
    label(`+${tiles}`, x, y),
  );
}
