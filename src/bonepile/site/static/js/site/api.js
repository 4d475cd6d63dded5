/** The player's tables. */

import { saveJson } from "./files.js";
import { msg } from "./i18n.js";
import { currentPlayer, ensurePlayer } from "./player.js";
import { randomText } from "./sha256.js";
import { forget, recall, remember } from "./store.js";
import { request } from "./transport.js";

/**
 * Each token has a key of its own, so that two tabs never overwrite each other's.
 * @param {string} id
 * @returns {string | null}
 */
export const tokenFor = (id) => recall(`token.${id}`, null);

/**
 * @param {string} id
 * @param {string | null} token
 */
export function keepToken(id, token) {
  if (token) remember(`token.${id}`, token);
  else forget(`token.${id}`);
}

export const myName = () => recall("name", "");

/** Asking again for the same table, after an answer that was lost, must not open a second one. */
let lastOrder = { text: "", key: "" };

/**
 * Open a table and keep its token.
 * @param {object} order As `POST /api/tables` takes it.
 * @param {string} [path] Another route that takes the same.
 * @returns {Promise<string>} The table's id.
 */
export async function openTable(order, path = "/api/tables") {
  await ensurePlayer();
  const body = { name: myName() || undefined, ...order };
  const text = JSON.stringify(body);
  if (text !== lastOrder.text) lastOrder = { text, key: randomText() };
  const { id, token } = await request(path, { body, key: lastOrder.key });
  lastOrder = { text: "", key: "" };
  keepToken(id, token);
  return id;
}

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {string} phase
 * @property {number | null} seat
 * @property {(string | null)[]} names
 * @property {number[]} scores
 * @property {number[][]} sides The seats that share each score.
 * @property {boolean} awaited
 * @property {string | null} outcome
 * @property {boolean} ended_early
 * @property {boolean} practice
 * @property {(string | null)[]} bots
 * @property {{ rating: number, change: number } | null} rating
 * @property {number | null} due
 * @property {string | null} rematch
 * @property {number} updated
 */

/** @typedef {{ game: string, level: string | null, won: number, lost: number, tied: number }} Tally */

/**
 * The player's unfinished tables, a page of the finished ones, and their results.
 * @param {Record<string, string>} [search] As `GET /api/me/tables` takes it.
 * @returns {Promise<{ tables: Summary[], results: Tally[], next: string | null }>}
 */
export async function myTables(search = {}) {
  if (!(await currentPlayer())) return { tables: [], results: [], next: null };
  return request(`/api/me/tables?${new URLSearchParams(search)}`);
}

/**
 * Download the record of a table's finished hands.
 * @param {{ id: string, game: string }} table
 */
export async function saveRecord({ id, game }) {
  const record = await request(`/api/tables/${id}/record`, { token: tokenFor(id) });
  if (!record.hands.length) throw new Error(msg("No hand of this game was finished."));
  saveJson(`${game}-${id}.json`, record);
}
