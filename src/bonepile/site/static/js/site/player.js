/** Who this browser is. The server knows it by a cookie that scripts cannot read. */

import { isStatic } from "./addresses.js";
import { forget, keysAfter, recall, remember } from "./store.js";
import { request } from "./transport.js";

/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string | null} name
 * @property {Record<string, { rating: number, provisional: boolean, matches: number }>} ratings
 */

/** How many tokens one request hands over. */
const BATCH = 400;

/** @type {Promise<Player | null> | undefined} */
let known;

/** Null until the first game. Seats that this browser holds by tokens become the player's. */
export function currentPlayer() {
  known ??= lookUp().catch((error) => {
    known = undefined;
    throw error;
  });
  return known;
}

/** The player, who is made now if need be. */
export async function ensurePlayer() {
  // Another tab may have made one since this page asked.
  if (!(await currentPlayer()) && !(await reread())) await create();
  const player = await currentPlayer();
  if (player) await shareName(player);
  return player;
}

/** Ask the server again, after something that changes who this browser is. */
export function reread() {
  known = undefined;
  return currentPlayer();
}

/** Leave nothing of the player in this browser. */
export function clearTraces() {
  for (const start of ["token.", "notebook."]) {
    for (const rest of keysAfter(start)) forget(start + rest);
  }
  for (const key of ["name", "shared-name", "adopted", "reviewed-hands", "puzzles"]) forget(key);
}

/** @returns {Promise<Player | null>} */
const session = () => request(isStatic ? "/api/me" : "/api/session");

async function create() {
  await request("/api/players", { body: {} });
  await reread();
}

async function lookUp() {
  const held = keysAfter("token.");
  let player = await session();
  if (!player && held.length) {
    await request("/api/players", { body: {} });
    player = await session();
  }
  if (player) await Promise.all([adopt(player, held), shareName(player)]);
  return player;
}

/**
 * @param {Player} player
 * @param {string[]} held
 */
async function adopt(player, held) {
  const earlier = recall("adopted", { by: "", tables: [""] });
  const done = new Set(earlier.by === player.id ? earlier.tables : []);
  const tables = held
    .filter((id) => !done.has(id))
    .map((id) => ({ id, token: recall(`token.${id}`, "") }));
  while (tables.length)
    await request("/api/me/tables", { body: { tables: tables.splice(0, BATCH) } });
  remember("adopted", { by: player.id, tables: held });
}

/**
 * A name that was typed here goes to the server, and one typed on another device comes here.
 * @param {Player} player
 */
async function shareName(player) {
  const typed = recall("name", "");
  if (typed !== recall("shared-name", "")) {
    player.name = (await request("/api/me", { body: { name: typed } })).name;
  }
  remember("name", player.name ?? "");
  remember("shared-name", player.name ?? "");
}
