/** Choosing a game and its rules, from the server's description of them. */

/** @import { Card, Value } from "../pages/option-fields.js" */
/** @import { Game } from "./types.js" */

import { optionField, targetField } from "../pages/option-fields.js";
import { request } from "../site/api.js";
import { fill, html, pageData } from "../site/dom.js";
import { dropdown, labelled } from "../site/fields.js";
import { toast, toastError } from "../site/notices.js";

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
    const query = new URLSearchParams({ game });
    for (const [name, value] of Object.entries(rules)) query.append("rule", `${name}=${value}`);
    const turn = ++requests;
    const form = await request(`/new/form?${query}`);
    if (turn !== requests) return;
    if (form.error) return toast(form.error);
    /** @type {Card[]} */
    const cards = form.cards;
    /** @type {(name: string, value: Value) => void} */
    const change = (name, value) => {
      const { [name]: _, ...others } = form.options;
      load(game, { ...others, [name]: value }).catch(toastError);
    };
    const card = (/** @type {string} */ name) => cards.find((one) => one.name === name);
    const players = Number(card("players")?.value);
    const target = card("target");
    /** @type {[number, string][]} */
    const counts = form.player_counts.map((/** @type {number} */ count) => [count, String(count)]);
    fill(
      basics,
      html(
        "div",
        { class: "pair" },
        labelled(
          "Game",
          dropdown("Game", pageData("titles"), game, (name) => load(name, {}).catch(toastError)),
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

/**
 * An option's value; undefined if the game has no such option.
 * @param {Chosen} chosen
 * @param {string} name
 */
export const optionOf = ({ cards }, name) => cards.find((card) => card.name === name)?.value;
