/** Choosing a game and its rules, from the server's description of them. */

/** @import { Card, Setup, Value } from "../site/game-setup.js" */
/** @import { Game } from "./types.js" */

import { fill, html, pageData } from "../site/dom.js";
import { dropdown, labelled } from "../site/fields.js";
import { loadSetup, optionOf, withOption } from "../site/game-setup.js";
import { toastError } from "../site/notices.js";
import { optionField, targetField } from "../site/option-fields.js";

/** @typedef {Game & { players: number, cards: Card[] }} Chosen */

/**
 * @param {HTMLElement} root
 * @param {Game} first
 * @param {(chosen: Chosen) => void} changed Also told once the first game is shown.
 */
export function createGameForm(root, first, changed) {
  const [basics, house] = [0, 1].map(() => html("div", { class: "stack" }));
  fill(root, basics, html("details", {}, html("summary", {}, "House rules"), house));
  let requests = 0;

  /**
   * @param {string} game
   * @param {Game["rules"]} rules The newest last.
   */
  async function load(game, rules) {
    const turn = ++requests;
    const form = await loadSetup(game, rules);
    if (turn === requests) draw(form);
  }

  /** @param {Setup} form */
  function draw(form) {
    const { game, cards } = form;
    /** A field must not go on showing a choice that was refused. @param {unknown} refusal */
    const refused = (refusal) => {
      draw(form);
      toastError(refusal);
    };
    /** @type {(name: string, value: Value) => void} */
    const change = (name, value) => load(game, withOption(form, name, value)).catch(refused);
    const players = Number(optionOf(form, "players"));
    const target = cards.find(({ name }) => name === "target");
    /** @type {[number, string][]} */
    const counts = form.player_counts.map((count) => [count, String(count)]);
    fill(
      basics,
      html(
        "div",
        { class: "pair" },
        labelled(
          "Game",
          dropdown("Game", pageData("titles"), game, (name) => load(name, {}).catch(refused)),
        ),
        labelled(
          "Players",
          dropdown("Players", counts, players, (count) => change("players", count)),
        ),
      ),
      target && targetField(target, change),
    );
    const rest = cards.filter(({ name }) => name !== "players" && name !== "target");
    fill(house, ...rest.map((one) => optionField(one, change)));
    changed({ game, rules: form.options, players, cards });
  }

  load(first.game, first.rules).catch(toastError);
}
