/** What the coach keeps for a player: summaries of reviews, drills, and puzzles tried. */

/** @import { Player } from "../site/player.js" */
/** @import { Drill, HandReview, Notebooks, Source, Summary } from "./types.js" */

import { toastUnsaved } from "../site/notices.js";
import { currentPlayer, ensurePlayer } from "../site/player.js";
import { hex, sha256 } from "../site/sha256.js";
import { recall, remember } from "../site/store.js";
import { request } from "../site/transport.js";

/** @typedef {Record<string, { at: number }>} Book */

/** In characters of JSON. Past it, the entries that changed longest ago are dropped. */
const LARGEST = 60_000;
const DRILLS_A_GAME = 5;

/** @param {unknown} data */
export const keyOf = (data) =>
  hex(sha256(new TextEncoder().encode(JSON.stringify(data)))).slice(0, 16);

/**
 * The entries of several books. Of two with one key, the later stands.
 * @template {{ at: number }} Entry
 * @param {Record<string, Entry>[]} books
 * @param {number} [largest]
 */
export function merged(books, largest = LARGEST) {
  /** @type {Record<string, Entry>} */
  const all = {};
  let size = 0;
  for (const [key, entry] of books.flatMap(Object.entries).sort(([, a], [, b]) => b.at - a.at)) {
    if (key in all) continue;
    size += JSON.stringify([key, entry]).length;
    if (size > largest) break;
    all[key] = entry;
  }
  return all;
}

/**
 * This browser's copy. One that another player left here is not this one's.
 * @param {string} name
 * @param {Player | null} player
 * @returns {Book}
 */
function copyOf(name, player) {
  const { owner, book } = recall(`notebook.${name}`, { owner: "", book: {} });
  return owner && player && owner !== player.id ? {} : book;
}

/**
 * Bring this browser's copy and the server's together, with any new entries.
 * With no connection the copy here serves, and is sent the next time.
 * @param {string} name
 * @param {(book: any) => Record<string, object>} [change] Gives the entries to put in.
 */
async function sync(name, change) {
  const path = `/api/me/documents/${name}`;
  const player = await (change ? ensurePlayer() : currentPlayer()).catch(() => null);
  /** Undefined if it could not be read, and so must not be replaced. @type {Book | undefined} */
  const stored = player
    ? await request(path).then(
        (found) => found ?? {},
        () => undefined,
      )
    : undefined;
  const before = merged([stored ?? {}, copyOf(name, player)]);
  const added = Object.entries(change?.(before) ?? {}).map(([key, entry]) => [
    key,
    // Later than what it replaces, even if another device's clock is ahead.
    { ...entry, at: Math.max(Date.now(), (before[key]?.at ?? 0) + 1) },
  ]);
  const book = merged([Object.fromEntries(added), before]);
  const owner = player?.id ?? recall(`notebook.${name}`, { owner: "" }).owner;
  let isKept = remember(`notebook.${name}`, { owner, book });
  if (stored && Object.entries(book).some(([key, { at }]) => stored[key]?.at !== at)) {
    const isSent = await request(path, { method: "PUT", body: book }).then(
      () => true,
      () => false,
    );
    isKept ||= isSent;
  }
  if (added.length && !isKept) toastUnsaved();
  return book;
}

/**
 * Add another browser's copy of a book to this one's. Entries that are damaged are left out.
 * @param {string} key Under which a copy is remembered.
 * @param {any} other
 */
export function mergeCopy(key, other) {
  const { owner, book } = recall(key, { owner: "", book: {} });
  const sound = Object.entries(other?.book ?? {}).filter(([, one]) => Number.isFinite(one?.at));
  return remember(key, { owner, book: merged([book, Object.fromEntries(sound)]) });
}

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Changes take turns, so that none is made to an outdated book.
 * @template {keyof Notebooks} Name
 * @param {Name} name
 * @param {(book: Notebooks[Name]) => Record<string, object>} [change] Gives the entries to put in.
 * @returns {Promise<Notebooks[Name]>}
 */
export function write(name, change) {
  const turn = () => sync(name, change);
  latest = latest.then(turn, turn);
  return /** @type {any} */ (latest);
}

/**
 * @template {keyof Notebooks} Name
 * @param {Name} name
 */
export const read = (name) => write(name);

/** The reader's date, as 2027-01-31. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The costliest first. @param {Notebooks["drills"]} book */
export const dueDrills = (book) =>
  Object.values(book)
    .filter(({ is_learned, due }) => !is_learned && due <= today())
    .sort((one, other) => other.cost - one.cost);

/** The puzzles tried, with those that an earlier release kept as a list of solved numbers. */
export async function puzzlesTried() {
  const book = await read("puzzles");
  /** @type {number[]} */
  const earlier = recall("puzzles", []).filter((number) => !book[number]?.is_solved);
  if (!earlier.length) return book;
  const solved = earlier.map((number) => [number, { is_solved: true, misses: 0 }]);
  return write("puzzles", () => Object.fromEntries(solved));
}

/**
 * Add a seat's part in a game to the player's progress, and its mistakes to their drills.
 * @param {Source} source
 * @param {number} seat
 * @param {HandReview[]} reviews
 * @param {number} [when] When it was played, if not just now.
 */
export async function keepFindings({ record, table, isOver }, seat, reviews, when = Date.now()) {
  const key = keyOf([record.hands[0].deal, record.hands[0].moves]);
  const summary = reviews.map(({ summaries }) => summaries[seat]).reduce(plus);
  await write("reviews", (book) => {
    const kept = book[key];
    if (kept?.seat === seat && kept.reviewed > reviews.length) return {};
    const about = { table: table ?? kept?.table, played: kept?.played ?? when, seat, summary };
    const is_final = kept?.is_final || (isOver && reviews.length === record.hands.length);
    return { [key]: { ...about, game: record.game.game, reviewed: reviews.length, is_final } };
  });
  /** @type {Drill[]} */
  const found = reviews
    .flatMap(({ drills }) => drills[seat])
    .sort((one, other) => other.cost - one.cost)
    .slice(0, DRILLS_A_GAME);
  await write("drills", (book) =>
    Object.fromEntries(found.filter(({ id }) => !book[id]).map((one) => [one.id, one])),
  );
}

/**
 * Adds two sets of totals, however deeply they are nested.
 * @param {any} one
 * @param {any} other
 * @returns {Summary}
 */
function plus(one, other) {
  if (typeof (one ?? other) === "number") {
    return /** @type {any} */ (Number(((one ?? 0) + (other ?? 0)).toFixed(5)));
  }
  const total = structuredClone(one ?? other);
  if (one && other) for (const key in other) total[key] = plus(one[key], other[key]);
  return total;
}
