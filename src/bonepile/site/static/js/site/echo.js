/** Telling the second half of a double click from a second move. */

/** Browsers pair clicks up to half a second apart, but nobody looks and taps again within this. */
const REFLEX_TIME = 250;

let [previous, latest] = [0, 0];

addEventListener(
  "click",
  ({ timeStamp }) => {
    [previous, latest] = [latest, timeStamp];
  },
  { capture: true },
);

/**
 * Whether a click is the second of a pair, as the browser counts them.
 * @param {Event} event
 */
export function isEcho(event) {
  return event instanceof MouseEvent && event.detail > 0 && event.detail % 2 === 0;
}

/**
 * A looser guard, for a button that is pressed many times running and cannot be pressed wrongly.
 * @param {Event} event
 */
export const isQuickEcho = (event) => isEcho(event) && latest - previous < REFLEX_TIME;
