/** Fits the table to its frame, and lets it be pinched, wheeled and panned. */

/** @import { Box, Point } from "./types.js" */

/** Pixels to half a tile: no fit goes below the first, and under the second zooming is offered. */
const SMALLEST = 12;
const COMFORTABLE = 16;
const TAP_SLACK = 7;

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
    shot = within(chosen ?? { x, y, scale: Math.max(wholeScale(), SMALLEST) });
    const [left, top] = [width / 2 - shot.x * shot.scale, height / 2 - shot.y * shot.scale];
    scene.classList.toggle("glides", glides);
    scene.style.transform = `translate(${left}px, ${top}px) scale(${shot.scale})`;
    frame.classList.toggle("is-crowded", wholeScale() < COMFORTABLE || chosen !== null);
  }

  /**
   * @param {number} factor
   * @param {Point} [about] Pixels from the frame's centre.
   */
  function zoom(factor, [dx, dy] = [0, 0], glides = true) {
    const scale = Math.max(wholeScale(), Math.min(largest() * 1.3, shot.scale * factor));
    const shift = 1 / shot.scale - 1 / scale;
    const isWhole = scale === wholeScale() && scale >= SMALLEST;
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
    reset() {
      chosen = null;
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

/**
 * @param {HTMLElement} frame
 * @param {(by: Point) => void} pan
 * @param {(factor: number, about: Point, glides: boolean) => void} zoom
 */
function watchGestures(frame, pan, zoom) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let travel = 0;

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  function fromCentre({ clientX, clientY }) {
    const box = frame.getBoundingClientRect();
    return [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
  }

  frame.addEventListener("pointerdown", (event) => {
    if (!fingers.size) travel = 0;
    if (event.button === 0) fingers.set(event.pointerId, fromCentre(event));
  });

  addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const now = fromCentre(event);
    const [dx, dy] = [now[0] - before[0], now[1] - before[1]];
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, now);
    travel += Math.hypot(dx, dy);
    if (other) {
      const spread = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      zoom(spread(now) / spread(before), other, false);
    } else if (travel > TAP_SLACK) pan([dx, dy]);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => fingers.delete(event.pointerId));
  }

  // Lifting the finger after a pan is no tap on whatever is under it.
  frame.addEventListener(
    "click",
    (event) => {
      if (event.detail && travel > 2 * TAP_SLACK) event.stopPropagation();
    },
    { capture: true },
  );

  frame.addEventListener(
    "wheel",
    (event) => {
      // On a page that scrolls, only a crowded table takes the wheel. Control is a trackpad's pinch.
      const scrolls = document.documentElement.scrollHeight > innerHeight;
      if (scrolls && !event.ctrlKey && !frame.classList.contains("is-crowded")) return;
      event.preventDefault();
      const step = Math.max(-40, Math.min(40, event.deltaY));
      zoom(Math.exp(-step / 200), fromCentre(event), false);
    },
    { passive: false },
  );
}
