/** Telling the second half of a double click, or a double tap, from a second move. */

/** Milliseconds. Nobody sees the result of a tap, and taps again on purpose, sooner than this. */
const REFLEX_TIME = 250;
/** Two taps are a pair within this many milliseconds and pixels. */
const [PAIR_TIME, PAIR_DISTANCE] = [400, 30];

let isTouch = false;
let last = { x: 0, y: 0, time: Number.NEGATIVE_INFINITY };
/** The time since the click before the latest, and the latest's place in its run of taps. */
let [interval, taps] = [0, 0];

addEventListener(
  "pointerdown",
  ({ pointerType }) => {
    isTouch = pointerType === "touch";
  },
  { capture: true },
);

addEventListener(
  "click",
  ({ clientX: x, clientY: y, timeStamp: time }) => {
    interval = time - last.time;
    const isNear = Math.hypot(x - last.x, y - last.y) < PAIR_DISTANCE;
    taps = isNear && interval < PAIR_TIME ? taps + 1 : 1;
    last = { x, y, time };
  },
  { capture: true },
);

/**
 * Whether a click is the second of a pair. A click by keyboard, whose `detail` is 0, never is.
 * @param {Event} event
 */
export function isEcho(event) {
  if (!(event instanceof MouseEvent) || event.detail === 0) return false;
  // On iOS a tap's `detail` is always 1, so taps are counted here.
  return (isTouch ? taps : event.detail) % 2 === 0;
}

/**
 * A looser guard, for a button that is pressed many times running and cannot be pressed wrongly.
 * @param {Event} event
 */
export const isQuickEcho = (event) => isEcho(event) && interval < REFLEX_TIME;
