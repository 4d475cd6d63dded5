/** Entering a tile with two taps, one for each half. */

import { fill, html, set } from "../site/dom.js";
import { msg } from "../site/i18n.js";

/** @param {(tile: string) => void} entered */
export function createKeypad(entered) {
  const element = html("div", {
    class: "keypad",
    role: "group",
    "aria-label": msg("The two halves of a tile"),
  });
  /** @type {number | null} */
  let first = null;

  /** @param {number | null} half */
  function hold(half) {
    first = half;
    for (const [number, key] of [...element.children].entries()) {
      set(key, { "aria-pressed": String(number === half) });
    }
  }

  /** @param {number} half */
  function press(half) {
    const earlier = first;
    hold(earlier === null ? half : null);
    if (earlier !== null) entered(`${earlier}-${half}`);
  }

  return {
    element,

    /** Forget a first half. Gives whether there was one. */
    clear() {
      const hadHalf = first !== null;
      hold(null);
      return hadHalf;
    },

    /** @param {number} highest */
    show(highest) {
      if (element.children.length === highest + 1) return;
      const keys = Array.from({ length: highest + 1 }, (_, half) =>
        html("button", { type: "button", class: "button", click: () => press(half) }, half),
      );
      fill(set(element, { "data-keys": keys.length }), ...keys);
      hold(null);
    },
  };
}
