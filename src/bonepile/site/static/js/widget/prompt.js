/** The line above the hand: what has just happened, what to do, and the button to do it with. */

/** @import { Pick, Position } from "./types.js" */

import { button, fill, html, iconButton, refill, set } from "../site/dom.js";
import { isEcho, isQuickEcho } from "../site/double-tap.js";
import { msg } from "../site/i18n.js";
import { tileOf } from "./notation.js";

/**
 * @param {{
 *   play(move: string): void,
 *   arrange(isArranging: boolean): void,
 *   sort(by: string): void,
 * }} callbacks
 */
export function createPrompt(callbacks) {
  const text = html("p", { class: "says" });
  const actions = html("div", { class: "actions" });
  const element = html("div", { class: "prompt" }, text, actions);

  /**
   * @param {[move: string, label: string][]} moves
   * @param {boolean} isForced
   */
  const playing = (moves, isForced) => [
    ...moves.map(([move, label]) => {
      const isSlip = isForced ? isQuickEcho : isEcho;
      const click = (/** @type {Event} */ event) => isSlip(event) || callbacks.play(move);
      const about = { type: "button", "data-move": move, "data-key": move, click };
      return html("button", { ...about, class: isForced ? "button brass" : "button" }, label);
    }),
    set(
      iconButton("arrange", msg("Arrange your hand"), () => callbacks.arrange(true)),
      { "data-key": "arrange" },
    ),
  ];

  const arranging = () => [
    button(msg("By number"), () => callbacks.sort("number")),
    button(msg("By weight"), () => callbacks.sort("weight")),
    set(
      button(msg("Done"), () => callbacks.arrange(false), "brass"),
      { "data-key": "arrange" },
    ),
  ];

  /** @param {boolean} isWaiting */
  function markWaiting(isWaiting) {
    for (const action of actions.querySelectorAll("[data-move]")) {
      set(action, { "aria-disabled": isWaiting && "true" });
    }
  }

  return {
    element,

    /** Focus the draw, pass or stop, if one is on offer. */
    focus() {
      const action = actions.querySelector("[data-move]");
      if (action instanceof HTMLElement) action.focus();
      return action !== null;
    },

    /** Until the next position, the buttons stay where the finger is but do nothing. */
    wait: () => markWaiting(true),

    /**
     * @param {Position} position
     * @param {Pick} pick
     * @param {boolean} isArranging
     */
    show({ view, words }, pick, isArranging) {
      /** @type {[string, string][]} */
      const moves = view.legal_moves
        .filter((move) => !tileOf(move))
        .map((move) => [move, words.moves[move].label ?? move]);
      const isForced = view.legal_moves.length === 1;
      const [headline, detail] = isArranging
        ? ["", msg("Tap a tile to flip it, or drag it to a new place.")]
        : [words.turn, advice(pick) ?? words.duty ?? words.events.at(-1)];
      element.classList.toggle("is-arranging", isArranging);
      element.classList.toggle("is-on-turn", view.legal_moves.length > 0);
      fill(text, html("strong", {}, headline), " ", html("span", {}, detail));
      refill(actions, [moves, isForced, isArranging, view.seat], () => {
        if (view.seat === null) return [];
        return isArranging ? arranging() : playing(moves, isForced);
      });
      markWaiting(false);
    },
  };
}

/** @param {Pick} pick */
function advice({ tile, end }) {
  if (tile) return msg("Choose an end for {tile}.", { tile });
  return end ? msg("Choose a tile for that end.") : null;
}
