/** Choosing a game and its rules, from the server's description of them. */

/** @import { Card, Setup, Value } from "../site/game-setup.js" */
/** @import { Game } from "./types.js" */

import { button, fill, html, pageData } from "../site/dom.js";
import { dropdown, labelled } from "../site/fields.js";
import { loadSetup, optionOf, withOption } from "../site/game-setup.js";
import { msg } from "../site/i18n.js";
import { messageOf, toastError } from "../site/notices.js";
import { optionField, targetField } from "../site/option-fields.js";

/** @typedef {Game & { players: number, cards: Card[] }} Chosen */

/**
 * @param {HTMLElement} root
 * @param {Game} first
 * @param {(chosen: Chosen) => void} changed Also told once the first game is shown.
 */
export function createGameForm(root, first, changed) {
  const [basics, house] = [0, 1].map(() => html("div", { class: "stack" }));
  fill(root, basics, html("details", {}, html("summary", {}, msg("House rules")), house));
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
        { class: "pair is-uneven" },
        labelled(
          msg("Game"),
          gameList(game, (name) => load(name, {}).catch(refused)),
        ),
        labelled(
          msg("Players"),
          dropdown(msg("Players"), counts, players, (count) => change("players", count)),
        ),
      ),
      target && targetField(target, change),
    );
    const rest = cards.filter(({ name }) => name !== "players" && name !== "target");
    fill(house, ...rest.map((one) => optionField(one, change)));
    changed({ game, rules: form.options, players, cards });
  }

  function begin() {
    load(first.game, first.rules).catch((refusal) => {
      const again = button(msg("Try again"), begin);
      fill(basics, html("p", { class: "error" }, messageOf(refusal)), again);
    });
  }
  begin();
}

/**
 * @param {string} chosen
 * @param {(game: string) => void} choose
 */
function gameList(chosen, choose) {
  /** @type {[string, [string, string][]][]} */
  const groups = pageData("game-groups");
  const parts = groups.map(([label, games]) => {
    const options = games.map(([value, title]) =>
      html("option", { value, selected: value === chosen }, title),
    );
    return html("optgroup", { label }, ...options);
  });
  const select = html("select", { "aria-label": msg("Game"), "data-key": "game" }, ...parts);
  select.addEventListener("change", () => choose(select.value));
  return select;
}
