/** Requests to the server, and the tokens that this browser holds. */

import { randomText } from "./sha256.js";
import { forget, keysAfter, recall, remember } from "./store.js";

const PATIENCE = 15_000;

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * A POST if there is a body, or else a GET. Throws a `Refusal`, whose message is for the player.
 * With `minimal` the server may only acknowledge it, which gives null.
 * @param {string} path
 * @param {{ body?: object, token?: string | null, key?: string, minimal?: boolean }} [options]
 */
export async function request(path, { body, token, key, minimal } = {}) {
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(key && { "Idempotency-Key": key }),
    ...(minimal && { Prefer: "return=minimal" }),
  };
  const method = body ? "POST" : "GET";
  const signal = AbortSignal.timeout(PATIENCE);
  const [response, answer] = await fetch(path, {
    method,
    headers,
    signal,
    body: JSON.stringify(body),
  })
    .then(async (reply) => [reply, reply.status === 204 ? null : await reply.json()])
    .catch(() => {
      throw new Refusal("offline", "The server cannot be reached. Check your connection.");
    });
  if (!response.ok) throw new Refusal(answer.code, answer.message);
  return answer;
}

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
