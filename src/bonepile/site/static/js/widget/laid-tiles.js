/**
 * The tiles that lie on the table. All but the newest are merged into some twenty paths, because
 * a browser needs more than a frame to style and paint 136 tiles one by one.
 */

/** @import { LaidTile, Place } from "./types.js" */

import { refill, set, svg } from "../site/dom.js";
import { EM, numeralPath } from "./numerals.js";
import { BODY, drawTile, NUMERAL_SIZE, pipPattern, THICKNESS } from "./tile.js";

const NUMERAL_SCALE = NUMERAL_SIZE / EM;
const NUMBERS = 16;

/** @param {SVGGElement} group */
export function createLaidTiles(group) {
  const [sides, bones, bars] = ["side", "bone", "bar"].map((name) => svg("path", { class: name }));
  const faces = Array.from({ length: NUMBERS }, (_, n) => svg("path", { class: `face n${n}` }));
  const newestLayer = svg("g", { class: "newest" });
  group.append(svg("g", { class: "tile" }, sides, bones, bars, ...faces), newestLayer);
  /** @type {Map<string, ReturnType<typeof outlinesOf>>} */
  let known = new Map();

  return {
    newest: () => newestLayer.firstElementChild ?? undefined,

    /**
     * @param {LaidTile[]} tiles
     * @param {LaidTile | null} newest It is kept apart, to be hidden while it is in the air.
     * @param {boolean} inNumerals
     */
    draw(tiles, newest, inNumerals) {
      const before = known;
      known = new Map();
      const marks = faces.map(() => "");
      for (const tile of tiles) {
        if (tile === newest) continue;
        const key = `${tile} ${inNumerals}`;
        const outlines = before.get(key) ?? outlinesOf(tile, inNumerals);
        known.set(key, outlines);
        marks[tile[3]] += outlines.first;
        marks[tile[4]] += outlines.second;
      }
      const all = [...known.values()];
      const d = all.map(({ bone }) => bone).join("");
      set(sides, { d, transform: `translate(0 ${THICKNESS})` });
      set(bones, { d });
      set(bars, { d: all.map(({ bar }) => bar).join("") });
      const transform = inNumerals && `scale(${NUMERAL_SCALE})`;
      for (const [number, face] of faces.entries()) set(face, { d: marks[number], transform });
      refill(newestLayer, newest, () => [
        newest && drawTile(newest[3], newest[4], [newest[0], newest[1], newest[2]]),
      ]);
    },
  };
}

/**
 * @param {LaidTile} tile
 * @param {boolean} inNumerals
 */
function outlinesOf([x, y, angle, first, second], inNumerals) {
  const at = pointsOn([x, y, angle]);
  /**
   * @param {number} number
   * @param {number} along
   */
  function mark(number, along) {
    if (inNumerals && number) {
      const [left, top] = at(along, 0).map((length) => Math.round(length / NUMERAL_SCALE));
      return numeralPath(number, left, top);
    }
    const { radius: r, centres } = pipPattern(number);
    const circle = `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    return centres.map(([dx, dy]) => `M${at(along + dx, dy)}${circle}`).join("");
  }
  return {
    bone: body(at),
    bar: `M${at(0, -0.34)}L${at(0, 0.34)}`,
    first: mark(first, -0.5),
    second: mark(second, 0.5),
  };
}

/**
 * From a point on a tile to its place on the table.
 * @param {Place} place
 */
function pointsOn([x, y, angle]) {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return (/** @type {number} */ along, /** @type {number} */ across) => [
    Math.round((x + along * cos - across * sin) * 1000) / 1000,
    Math.round((y + along * sin + across * cos) * 1000) / 1000,
  ];
}

/** @param {ReturnType<typeof pointsOn>} at */
function body(at) {
  const [w, h, r] = [BODY.width / 2, BODY.height / 2, BODY.rx];
  const arc = `A${r} ${r} 0 0 1 `;
  return [
    `M${at(w - r, -h)}${arc}${at(w, r - h)}`,
    `L${at(w, h - r)}${arc}${at(w - r, h)}`,
    `L${at(r - w, h)}${arc}${at(-w, h - r)}`,
    `L${at(-w, r - h)}${arc}${at(r - w, -h)}Z`,
  ].join("");
}
