/** Where a review's record and findings come from. The server keeps nothing, so this tab does. */

/** @import { HandReview, Recorded } from "./types.js" */

import { tokenFor } from "../site/api.js";
import { hex, sha256 } from "../site/sha256.js";
import { Refusal, request, stream } from "../site/transport.js";

const LARGEST_FILE = 5_000_000;
const UPLOAD = "bonepile.upload";

/** @param {string} key */
function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {string} key
 * @param {T} value
 */
function keep(key, value) {
  try {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // A reload will have to ask again.
  }
  return value;
}

/** @returns {Recorded | null} */
export const lastUpload = () => kept(UPLOAD);

/**
 * @param {File} file
 * @returns {Promise<Recorded>}
 */
export async function upload(file) {
  if (file.size > LARGEST_FILE) {
    throw new Refusal("too-large", "The file is over 5 MB, which is too large for a record.");
  }
  return keep(UPLOAD, await request("/api/coach/record", { body: file }));
}

/**
 * A table's finished hands, and this browser's seat there.
 * @param {string} id
 * @returns {Promise<[Recorded, number | null]>}
 */
export async function fromTable(id) {
  const [path, token] = [`/api/tables/${encodeURIComponent(id)}`, tokenFor(id)];
  const [record, state] = await Promise.all([
    request(`${path}/record`, { token }),
    request(path, { token }),
  ]);
  if (!record.hands.length) throw new Refusal("no-moves", "No hand is finished at that table yet.");
  return [await request("/api/coach/record", { body: record }), state.seat];
}

/**
 * @param {Recorded} record
 * @param {number} number
 * @param {(share: number) => void} progress
 * @returns {Promise<HandReview>}
 */
export async function reviewOf(record, number, progress) {
  const body = JSON.stringify({ ...record.game, ...record.hands[number] });
  const key = `bonepile.review.${hex(sha256(new TextEncoder().encode(body)))}`;
  const known = kept(key);
  if (known) return known;
  for await (const news of stream("/api/coach/review", { body })) {
    if (news.refusal) throw new Refusal(news.refusal.code, news.refusal.message);
    if (news.review) return keep(key, news.review);
    progress(news.progress);
  }
  throw new Refusal("offline", "The review was cut off. Reload to try again.");
}
