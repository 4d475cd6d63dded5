/** Which part of the table is in sight: all that fits its frame, or what the player zoomed to. */

/** @import { Box, Point } from "./types.js" */

import { watchGestures } from "./gestures.js";

/** Pixels to half a tile below which the table scrolls. */
const SMALLEST = 12;

/** The same for rows of trains, whose names must stay legible. They scroll up and down. */
const FOR_ROWS = 20;

/** Below this many, zooming is offered. */
const COMFORTABLE = 16;

/** @typedef {"all" | "tiles" | "rows"} Subject With `all`, nothing is out of sight, however small. */
/** @typedef {{ x: number, y: number, scale: number }} Shot The table's point at the centre. */

/**
 * @param {HTMLElement} frame
 * @param {SVGGElement} scene
 */
export function createCamera(frame, scene) {
  let [width, height] = [0, 0];
  /** @type {Box} */
  let bounds = [-1, -1, 2, 2];
  /** @type {Point} */
  let interest = [0, 0];
  /** @type {Subject} */
  let subject = "tiles";
  /** @type {Shot | null} */
  let chosen = null;
  /** @type {Shot} */
  let shot = { x: 0, y: 0, scale: 1 };

  const margin = () => Math.max(10, Math.min(width, height) / 28);
  const largest = () => Math.max(42, Math.min(62, width / 13, height / 7));

  function wholeScale() {
    const [across, down] = [
      (width - 2 * margin()) / bounds[2],
      (height - 2 * margin()) / bounds[3],
    ];
    return Math.max(1, Math.min(across, down, largest()));
  }

  function smallest() {
    if (subject !== "rows") return subject === "all" ? 0 : SMALLEST;
    return Math.max(SMALLEST, Math.min(FOR_ROWS, (width - 2 * margin()) / bounds[2]));
  }

  /** @param {Shot} wanted */
  function within({ x, y, scale }) {
    return {
      x: clampAxis(x, bounds[0], bounds[2], (width / 2 - margin()) / scale),
      y: clampAxis(y, bounds[1], bounds[3], (height / 2 - margin()) / scale),
      scale,
    };
  }

  /** @param {boolean} glides */
  function aim(glides) {
    if (!width || !height) return;
    const [x, y] = interest;
    shot = within(chosen ?? { x, y, scale: Math.max(wholeScale(), smallest()) });
    const [left, top] = [width / 2 - shot.x * shot.scale, height / 2 - shot.y * shot.scale];
    scene.classList.toggle("glides", glides);
    scene.style.transform = `translate(${left}px, ${top}px) scale(${shot.scale})`;
    frame.classList.toggle(
      "is-crowded",
      wholeScale() < Math.max(smallest(), subject === "all" ? SMALLEST : COMFORTABLE) ||
        chosen !== null,
    );
  }

  /**
   * @param {number} factor
   * @param {Point} [about] Pixels from the frame's centre.
   */
  function zoom(factor, [dx, dy] = [0, 0], glides = true) {
    const scale = Math.max(wholeScale(), Math.min(largest() * 1.3, shot.scale * factor));
    const shift = 1 / shot.scale - 1 / scale;
    const isWhole = scale === wholeScale() && scale >= smallest();
    chosen = isWhole ? null : within({ x: shot.x + dx * shift, y: shot.y + dy * shift, scale });
    aim(glides);
  }

  /** @param {Point} by Pixels. */
  function pan([dx, dy]) {
    if (shot.scale <= wholeScale()) return;
    chosen = within({ ...shot, x: shot.x - dx / shot.scale, y: shot.y - dy / shot.scale });
    aim(false);
  }

  function measure() {
    const isFirst = !width;
    [width, height] = [frame.clientWidth, frame.clientHeight];
    return !isFirst;
  }

  new ResizeObserver(() => aim(measure())).observe(frame);
  watchGestures(frame, pan, zoom);

  return {
    zoom,

    /** @param {Subject} shown */
    reset(shown) {
      [chosen, subject] = [null, shown];
      aim(true);
    },

    /**
     * @param {Box} box All that there is to see.
     * @param {Point} latest What to keep in sight if that is too much.
     * @param {boolean} glides
     */
    show(box, latest, glides) {
      const hasMoved = String(latest) !== String(interest);
      [bounds, interest] = [box, latest];
      if (chosen && hasMoved) {
        const isOut =
          Math.abs(latest[0] - shot.x) + 1 > width / 2 / shot.scale ||
          Math.abs(latest[1] - shot.y) + 1 > height / 2 / shot.scale;
        if (isOut) chosen = { ...chosen, x: latest[0], y: latest[1] };
      }
      aim(glides);
    },

    /**
     * Where a point of the table is on the screen, once the camera has come to rest.
     * @param {number} x
     * @param {number} y
     */
    onScreen(x, y) {
      aim(measure());
      const box = frame.getBoundingClientRect();
      return {
        x: box.left + width / 2 + (x - shot.x) * shot.scale,
        y: box.top + height / 2 + (y - shot.y) * shot.scale,
        scale: shot.scale,
      };
    },
  };
}

/**
 * The nearest centre from which no more than the margin shows beyond the table.
 * @param {number} centre
 * @param {number} start
 * @param {number} length
 * @param {number} reach
 */
function clampAxis(centre, start, length, reach) {
  if (length <= 2 * reach) return start + length / 2;
  return Math.max(start + reach, Math.min(start + length - reach, centre));
}
