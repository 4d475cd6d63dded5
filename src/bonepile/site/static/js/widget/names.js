/** Names in tight places. */

import { html } from "../site/dom.js";

/** In ems. It holds the name of any bot. */
const WIDEST = 7.5;

const ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
ruler.font = "650 100px Figtree, system-ui, sans-serif";

/**
 * In ems, with a little to spare.
 * @param {string} text
 */
const widthOf = (text) => ruler.measureText(text).width / 96;

/**
 * A name that is too wide loses letters, but keeps the number that tells it from a namesake.
 * @param {string} name
 * @param {number} [room] In ems.
 */
export function shortened(name, room = WIDEST) {
  if (widthOf(name) <= room) return name;
  const [number = ""] = / \d{1,2}$/.exec(name) ?? [];
  const letters = [...name.slice(0, name.length - number.length)];
  const text = () => `${letters.join("").trimEnd()}…${number}`;
  while (letters.length > 1 && widthOf(text()) > room) letters.pop();
  return text();
}

/**
 * A name whose letters get smaller until it fits the room that it is given.
 * @param {string} name
 */
export function fitted(name) {
  const shown = shortened(name);
  const text = html(
    "bdi",
    { title: shown !== name && name, translate: shown !== name && "no" },
    shown,
  );
  text.style.setProperty("--ems", String(widthOf(shown)));
  return html("span", { class: "fitted" }, text);
}
