/** Moves offered as pictures: the two ways round of a matador, or one move to confirm. */

/** @import { Position } from "./types.js" */

import { html, iconButton, refill, unseen } from "../site/dom.js";
import { isEcho } from "../site/double-tap.js";
import { msg } from "../site/i18n.js";
import { usesNumerals } from "../site/settings.js";
import { halvesOf, spoken } from "./notation.js";
import { roveWithArrows } from "./roving-focus.js";
import { halfPicture, tilePicture } from "./tile.js";

/** @param {{ choose(move: string): void, cancel(): void }} callbacks */
export function createOffers(callbacks) {
  const element = html("div", { class: "offers", role: "toolbar", hidden: true });
  const updateTabStop = roveWithArrows(element);

  /**
   * @param {Position} position
   * @param {string} move
   * @param {boolean} isOnly
   */
  function offer({ view, words }, move, isOnly) {
    const { text, calls_for: callsFor } = words.moves[move];
    const end = view.ends.find(({ name }) => move.endsWith(`@${name}`));
    const [, number] = halvesOf(move);
    // Translators: the half of a matador that is left facing outwards.
    const wayRound = number ? msg("{number} out", { number }) : msg("Blank out");
    return html(
      "button",
      {
        type: "button",
        class: "offer",
        "data-move": move,
        click: (event) => isEcho(event) || callbacks.choose(move),
      },
      html(
        "span",
        { class: "joint" },
        end && halfPicture(end.number, usesNumerals(view.rules.max_pip)),
        tilePicture(...halvesOf(move)),
      ),
      html("strong", {}, isOnly ? msg("Play it") : wayRound),
      unseen(`(${spoken(text)})`),
      callsFor && html("small", {}, msg("then needs {what}", { what: callsFor })),
    );
  }

  return {
    element,
    focus: () => element.querySelector("button")?.focus(),

    /**
     * @param {Position} position
     * @param {string[]} moves
     */
    show(position, moves) {
      const isOnly = moves.length === 1;
      element.hidden = !moves.length;
      const question = isOnly ? msg("Confirm your move") : msg("Which way round?");
      element.setAttribute("aria-label", question);
      refill(element, [moves, usesNumerals(position.view.rules.max_pip)], () => [
        html("p", {}, question),
        ...moves.map((move) => offer(position, move, isOnly)),
        iconButton("close", msg("Cancel"), callbacks.cancel),
      ]);
      updateTabStop();
    },
  };
}
