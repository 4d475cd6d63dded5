/** Where a review's record and findings come from. This browser keeps the latest findings. */

/** @import { HandReview, Recorded, Source } from "./types.js" */

import { tokenFor } from "../site/api.js";
import { language, msg } from "../site/i18n.js";
import { recall, remember } from "../site/store.js";
import { Refusal, request, stream } from "../site/transport.js";
import { keyOf, merged } from "./saved-progress.js";

const LARGEST_FILE = 5_000_000;
const UPLOAD = "bonepile.upload";
/** In characters. A browser gives a site about five million, and seats' tokens need room too. */
const ROOM_FOR_FINDINGS = 1_000_000;
const LONGEST_SILENCE = 90_000;

/** @returns {Source | null} */
export function lastUpload() {
  try {
    const record = JSON.parse(sessionStorage.getItem(UPLOAD) ?? "null");
    return record && { record, you: null };
  } catch {
    return null;
  }
}

/**
 * @param {File} file
 * @returns {Promise<Source>}
 */
export async function upload(file) {
  if (file.type.startsWith("image/")) {
    throw new Refusal(
      "not-json",
      msg("That is a picture, which does not hold the moves. Choose a .json record."),
    );
  }
  if (file.size > LARGEST_FILE) {
    throw new Refusal("too-large", msg("The file is over 5 MB, which is too large for a record."));
  }
  /** @type {Recorded} */
  const record = await request("/api/coach/record", { body: file });
  try {
    sessionStorage.removeItem(UPLOAD);
    sessionStorage.setItem(UPLOAD, JSON.stringify(record));
  } catch {
    // A reload will have to ask for the file again.
  }
  return { record, you: null };
}

/**
 * A table's finished hands.
 * @param {string} table
 * @returns {Promise<Source>}
 */
export async function fromTable(table) {
  const [path, token] = [`/api/tables/${encodeURIComponent(table)}`, tokenFor(table)];
  const [file, state] = await Promise.all([
    request(`${path}/record`, { token }),
    request(path, { token }),
  ]);
  if (!file.hands.length) {
    throw new Refusal("no-moves", msg("No hand is finished at that table yet."));
  }
  const record = await request("/api/coach/record", { body: file });
  return { record, you: state.seat, table, file, isOver: state.phase === "over" };
}

/** @returns {Record<string, { at: number, review: HandReview }>} */
const kept = () => recall("reviewed-hands", {});

/**
 * @param {Source} source
 * @param {number} number
 * @param {(share: number) => void} progress
 * @returns {Promise<HandReview>}
 */
export async function reviewOf({ record, you }, number, progress) {
  const body = { ...record.game, ...record.hands[number], you };
  const key = keyOf([body, language]);
  const known = kept()[key];
  if (known) return known.review;
  // A connection that is cut without notice would otherwise be waited on for ever.
  const patience = new AbortController();
  const wait = () => setTimeout(() => patience.abort(), LONGEST_SILENCE);
  let timer = wait();
  try {
    for await (const news of stream("/api/coach/review", { body, signal: patience.signal })) {
      clearTimeout(timer);
      timer = wait();
      if (news.refusal) throw new Refusal(news.refusal.code, news.refusal.message);
      if (news.review) {
        const found = { [key]: { at: Date.now(), review: news.review } };
        remember("reviewed-hands", merged([found, kept()], ROOM_FOR_FINDINGS));
        return news.review;
      }
      progress(news.progress);
    }
  } finally {
    clearTimeout(timer);
  }
  throw new Refusal("offline", msg("The review was cut off before its end."));
}
