/** The tables that this browser holds tokens for. */

import { randomText } from "./sha256.js";
import { forget, keysAfter, recall, remember } from "./store.js";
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
 * @returns {Promise<string>} The table's id.
 */
export async function openTable(order) {
  const body = { name: myName() || undefined, ...order };
  const text = JSON.stringify(body);
  if (text !== lastOrder.text) lastOrder = { text, key: randomText() };
  const { id, token } = await request("/api/tables", { body, key: lastOrder.key });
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
 * @property {number[][]} [sides] The seats that share each score.
 * @property {boolean} your_turn
 * @property {string | null} outcome
 * @property {boolean} practice
 * @property {string | null} rematch
 * @property {number} updated
 */

/** @typedef {{ game: string, level: string | null, won: number, lost: number, tied: number }} Tally */

/** How many tables one request asks about. */
const BATCH = 400;

/** The tables that this browser has a token for, newest first, and their results. */
export async function myTables() {
  const held = keysAfter("token.").map((id) => ({ id, token: tokenFor(id) }));
  /** @type {{ tables: Summary[], results: Tally[] }} */
  const all = { tables: [], results: [] };
  while (held.length) {
    const batch = held.splice(0, BATCH);
    const answer = await request("/api/summaries", { body: { tables: batch } });
    all.tables.push(...answer.tables);
    all.results.push(...answer.results);
    // A rematch that began while this browser was away takes the same token.
    for (const { id, rematch, seat } of answer.tables) {
      if (!rematch || seat === null || tokenFor(rematch)) continue;
      keepToken(rematch, tokenFor(id));
      held.push({ id: rematch, token: tokenFor(id) });
    }
  }
  all.tables.sort((one, other) => other.updated - one.updated);
  return all;
}
