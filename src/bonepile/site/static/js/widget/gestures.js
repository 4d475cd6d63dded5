/** Pinching, wheeling and panning the table top. */

/** @import { Point } from "./types.js" */

/** A press that moves fewer pixels than this pans nothing. */
const TAP_SLACK = 7;

/**
 * @param {HTMLElement} frame
 * @param {(by: Point) => void} pan
 * @param {(factor: number, about: Point, glides: boolean) => void} zoom
 */
export function watchGestures(frame, pan, zoom) {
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
