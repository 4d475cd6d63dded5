/** The player's own tiles. */

/** @import { Pick, Position } from "./types.js" */

import { fill, html, icon, refill, set, unseen } from "../site/dom.js";
import { isEcho } from "../site/double-tap.js";
import { msg } from "../site/i18n.js";
import { arrangement } from "./hand-order.js";
import { endOf, halvesOf, spoken, tileOf } from "./notation.js";
import { roveWithArrows } from "./roving-focus.js";
import { tilePicture } from "./tile.js";

/** A larger hand scrolls on a phone, so its playable tiles come first. */
const MOST_IN_SIGHT = 28;

/** The most tiles for each size that the style sheet draws them in. */
const SIZES = { large: 8, medium: 16, small: 24, tiny: MOST_IN_SIGHT };

/**
 * @param {{
 *   tap(tile: string, byKeyboard: boolean): void,
 *   glance(tile: string | null): void,
 * }} callbacks
 */
export function createHand(callbacks) {
  const element = html("div", { class: "hand", role: "toolbar", "aria-label": msg("Your hand") });
  const updateTabStop = roveWithArrows(element);
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  let order = arrangement("", []);
  let orderedFor = "";
  /** @type {Set<string | null>} */
  let playable = new Set();

  const lookAway = () => callbacks.glance(null);

  /** @param {string} tile */
  function createButton(tile) {
    const button = html("button", { type: "button", "data-tile": tile });
    button.addEventListener("click", (event) => {
      if (!isEcho(event)) callbacks.tap(tile, event.detail === 0);
    });
    button.addEventListener("pointerenter", (event) => {
      if (event.pointerType === "mouse") callbacks.glance(tile);
    });
    button.addEventListener("focus", () => {
      if (button.matches(":focus-visible")) callbacks.glance(tile);
    });
    set(button, { pointerleave: lookAway, blur: lookAway });
    button.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      // A finger that rests before it drags raises this too.
      if (event.pointerType !== "touch") flip(tile);
    });
    button.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (event.shiftKey && step) move(tile, order.indexOf(tile) + step);
      if (event.key.toLowerCase() === "f" && !event.ctrlKey && !event.metaKey) flip(tile);
    });
    buttons.set(tile, button);
    return button;
  }

  function layOut() {
    let tiles = order.tiles();
    if (tiles.length > MOST_IN_SIGHT) {
      const rank = (/** @type {string} */ tile) => Number(!playable.has(tileOf(tile)));
      tiles = [...tiles].sort((one, other) => rank(one) - rank(other));
    }
    const focused = document.activeElement;
    for (const [index, shown] of tiles.entries()) {
      const tile = tileOf(shown) ?? "";
      const button = buttons.get(tile) ?? createButton(tile);
      if (button.dataset.shown !== shown) {
        button.dataset.shown = shown;
        const badge = html("span", { class: "badge" }, icon("matador"));
        fill(
          button,
          html("span", { class: "held" }, tilePicture(...halvesOf(shown), true), badge),
          labelOf(button),
        );
      }
      if (element.children[index] !== button) element.insertBefore(button, element.children[index]);
    }
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
  }

  /** @param {string} tile */
  function flip(tile) {
    order.flip(tile);
    layOut();
  }

  /**
   * @param {string} tile
   * @param {number} index
   */
  function move(tile, index) {
    order.move(tile, index);
    layOut();
  }

  const firstChoice = () => element.querySelector("button.is-playable");

  /**
   * On a hand that is taller than its room, an upright swipe scrolls instead of dragging a tile.
   * @param {boolean} revealsChoice
   */
  function fit(revealsChoice) {
    const scrolls = element.scrollHeight > element.clientHeight + 1;
    const first = firstChoice();
    element.classList.toggle("scrolls", scrolls);
    if (scrolls && revealsChoice && first instanceof HTMLElement) {
      element.scrollTop = first.offsetTop - first.offsetHeight / 4;
    }
  }
  new ResizeObserver(() => fit(false)).observe(element);

  return {
    element,
    flip,

    /** @param {string | null} tile */
    buttonOf: (tile) => buttons.get(tile ?? ""),

    /** @param {string} by */
    sort(by) {
      order.sort(by);
      layOut();
    },

    /**
     * @param {string} tile
     * @param {string} other
     */
    moveOnto: (tile, other) => move(tile, order.indexOf(other)),

    /** @param {string | null} [tile] By default, the first that can be played. */
    focus(tile) {
      const button = buttons.get(tile ?? "") ?? firstChoice() ?? element.firstElementChild;
      if (button instanceof HTMLElement) button.focus();
    },

    /**
     * @param {Position} position
     * @param {Pick} pick
     */
    show({ id, view, words }, pick) {
      const key = `${id} ${view.hand_number} ${view.seat}`;
      const fitting = view.legal_moves.filter((move) => !pick.end || endOf(move) === pick.end);
      const wasPlayable = [...playable].join();
      playable = new Set(fitting.map(tileOf));
      if (orderedFor !== `${key} ${view.hand}`) {
        orderedFor = `${key} ${view.hand}`;
        order = arrangement(key, view.hand);
      }
      for (const [tile, button] of buttons) {
        if (view.hand.includes(tile)) continue;
        buttons.delete(tile);
        button.remove();
      }
      layOut();
      for (const [tile, button] of buttons) {
        const [fits, isMatador] = [playable.has(tile), words.matadors.includes(tile)];
        button.classList.toggle("is-playable", fits);
        button.classList.toggle("is-matador", isMatador);
        set(button, { "aria-pressed": String(tile === pick.tile) });
        const notes = [spoken(tile), isMatador && msg("matador"), fits && msg("playable")];
        const label = notes.filter(Boolean).join(", ");
        refill(labelOf(button), label, () => [label]);
      }
      const size = Object.entries(SIZES).find(([, most]) => view.hand.length <= most)?.[0];
      element.dataset.size = size ?? "scrolling";
      element.classList.toggle("is-on-turn", view.legal_moves.length > 0);
      const isNewChoice = wasPlayable !== [...playable].join();
      requestAnimationFrame(() => fit(isNewChoice));
      updateTabStop(firstChoice());
    },
  };
}

/**
 * What a screen reader says for a tile. It outlives the picture, which a flip replaces.
 * @param {HTMLElement} button
 */
function labelOf(button) {
  return button.querySelector(".spoken") ?? unseen("");
}
