/** Entering a tile with two taps, one for each half. */

import { fill, find, html, set } from "../site/dom.js";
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

/**
 * A field of tiles that are typed or tapped in. Its markup is the macro `tile_field`.
 * @param {string} id
 */
export function createTileField(id) {
  const input = find(`#${id}`, HTMLInputElement);
  const keypad = createKeypad((tile) => {
    input.value = `${input.value.trim()} ${tile}`.trim();
    input.scrollLeft = input.scrollWidth;
  });
  fill(find(`#${id}-keys`), keypad.element);
  find(`#${id}-undo`).addEventListener("click", () => {
    if (!keypad.clear()) input.value = input.value.replace(/\s*\S+\s*$/, "");
  });
  return { input, keypad };
}
