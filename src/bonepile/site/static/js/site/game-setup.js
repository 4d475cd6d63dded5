/** A game with its chosen options, as the server describes it for a form. */

import { request } from "./transport.js";

/** @typedef {string | number | boolean | null} Value */

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} label
 * @property {string} sentence
 * @property {Value} value
 * @property {Value} default
 * @property {{ value: Value, label: string, sentence: string }[]} choices
 * @property {number | null} least
 * @property {number | null} most
 */

/**
 * @typedef {object} Setup
 * @property {string} game
 * @property {string} title
 * @property {string} line
 * @property {Record<string, Value>} options Those that were chosen, the newest last.
 * @property {Card[]} cards
 * @property {number[]} player_counts
 */

/**
 * Older options that clash with the newest are dropped. If it cannot be played at all, this throws.
 * @param {string} game
 * @param {Setup["options"]} options
 * @returns {Promise<Setup>}
 */
export async function loadSetup(game, options) {
  const answer = await request(`/new/form?${queryOf(game, options)}`);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * A game's title and its rules in words.
 * @param {string} game
 * @param {Setup["options"]} options
 * @returns {Promise<{ title: string, sections: { title: string, paragraphs: string[] }[] }>}
 */
export const loadRules = (game, options) => request(`/new/rules?${queryOf(game, options)}`);

/**
 * A game and its options, as the new-game page's address takes them.
 * @param {string} game
 * @param {Setup["options"]} options
 */
export function queryOf(game, options) {
  const query = new URLSearchParams({ game });
  for (const [name, value] of Object.entries(options)) query.append("rule", `${name}=${value}`);
  return query;
}

/**
 * The options, with this one as the newest.
 * @param {Setup} setup
 * @param {string} name
 * @param {Value} value
 */
export function withOption({ options }, name, value) {
  const { [name]: _, ...older } = options;
  return { ...older, [name]: value };
}

/**
 * An option's value; undefined if the game has no such option.
 * @param {{ cards: Card[] }} setup
 * @param {string} name
 */
export const optionOf = ({ cards }, name) => cards.find((card) => card.name === name)?.value;
