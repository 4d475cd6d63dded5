/** Tiles in the air: flying to their place, or held by a pointer. */

import { html } from "../site/dom.js";
import { animationTime } from "../site/settings.js";
import { tilePicture } from "./tile.js";

/** @typedef {{ x: number, y: number, scale: number, angle: number }} Pose On the screen. */

/** The pixels to half a tile at which the style sheet draws a floating tile. */
const DRAWN_SCALE = 50;

/** @param {Pose} pose */
export function transformOf({ x, y, scale, angle }) {
  return `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale / DRAWN_SCALE})`;
}

/**
 * The pose of an upright tile on an element: as wide as it, or `scale` pixels wide.
 * @param {Element} element
 * @param {number} [scale]
 * @returns {Pose}
 */
export function poseOn(element, scale) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, scale: scale ?? width, angle: 90 };
}

/**
 * @param {HTMLElement} root
 * @param {[number, number] | null} halves Null for a tile that is face down.
 */
export function floatingTile(root, halves) {
  const look = halves ? "floating" : "floating face-down";
  return root.appendChild(html("div", { class: look }, tilePicture(...(halves ?? [0, 0]))));
}

/**
 * @param {HTMLElement} root
 * @param {[number, number] | null} halves
 * @param {Pose} from
 * @param {Pose} to
 * @param {Element} [landing] What is hidden until the tile arrives.
 */
export function fly(root, halves, from, to, landing) {
  const duration = animationTime();
  if (!duration) return;
  const tile = floatingTile(root, halves);
  const shortestTurn = ((((to.angle - from.angle) % 360) + 540) % 360) - 180;
  const frames = [from, { ...to, angle: from.angle + shortestTurn }];
  const flight = tile.animate(
    frames.map((pose) => ({ transform: transformOf(pose) })),
    { duration, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "both" },
  );
  landing?.animate({ opacity: [0, 0] }, duration);
  flight.addEventListener("finish", () => tile.remove());
}

/**
 * A few words that come out of a player's name and fade, such as "Pass" or "Capicúa +25".
 * @param {HTMLElement} root
 * @param {Element} over
 * @param {string} text
 * @param {number} duration
 */
export function flourish(root, over, text, duration) {
  const note = root.appendChild(html("div", { class: "flourish", "aria-hidden": "true" }, text));
  const { x, y } = poseOn(over);
  const table = root.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = note;
  const left = Math.max(table.left + 4, Math.min(x - width / 2, table.right - width - 4));
  const inwards = y < table.top + table.height / 3 ? 1 : -1;
  const at = (/** @type {number} */ way) =>
    `translate(${left}px, ${y - height / 2 + inwards * way}px)`;
  const transform = animationTime() ? [at(18), at(38), at(40), at(42)] : [at(38), at(38)];
  const frames = { transform, opacity: [0, 1, 1, 1, 1, 1, 1, 0] };
  note.animate(frames, { duration, fill: "both" }).addEventListener("finish", () => note.remove());
}

/** @param {Element} element */
export function shake(element) {
  if (animationTime()) element.animate({ translate: ["0", "-4px", "4px", "-3px", "0"] }, 280);
}
