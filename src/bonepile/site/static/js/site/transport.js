/** All that a page asks of the server, or of the worker in its place: requests, streams, sockets. */

import { fetchHere, SocketHere } from "../offline/client.js";
import { base, isStatic } from "./addresses.js";
import { language, msg } from "./i18n.js";

const PATIENCE = 15_000;

/** Its message is for the player. The code is `offline` when no answer came. */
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
 * @typedef {object} Options
 * @property {object | string | Blob} [body] Text and files go as they are, and the rest as JSON.
 * @property {string} [method] By default POST if there is a body, or else GET.
 * @property {string | null} [token]
 * @property {string} [key] A request that is sent again with the same key is done only once.
 * @property {AbortSignal} [signal] Gives up sooner, or later, than usual.
 */

/**
 * Gives the answer's JSON, or throws a `Refusal`.
 * @param {string} path Such as `/api/tables`.
 * @param {Options} [options]
 */
export async function request(path, options = {}) {
  // A worker cannot be out of reach, but its first download may be slow.
  const signal = isStatic ? undefined : AbortSignal.timeout(PATIENCE);
  const response = await send(path, { signal, ...options });
  return response.json().catch(unreachable);
}

/**
 * Yields each line of JSON in an answer as it comes.
 * @param {string} path
 * @param {Options} [options]
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(path, options = {}) {
  const { body } = await send(path, options, true);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (reader) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (unread + value).split("\n");
    unread = lines.pop() ?? "";
    yield* lines.filter(Boolean).map((line) => JSON.parse(line));
  }
}

/**
 * Use only `readyState`, `send`, `close`, `onopen`, `onmessage` and `onclose` of it.
 * @param {string} path
 */
export function openSocket(path) {
  if (isStatic)
    return /** @type {WebSocket} */ (/** @type {unknown} */ (new SocketHere(inLanguage(path))));
  return new WebSocket(addressOf(path).replace(/^http/, "ws"));
}

/** @param {string} path */
const inLanguage = (path) => `${path}${path.includes("?") ? "&" : "?"}language=${language}`;

/** @param {string} path */
const addressOf = (path) => new URL(`.${inLanguage(path)}`, base).href;

/**
 * @param {string} path
 * @param {Options} options
 */
async function send(path, { body, method, token, key, signal }, isStream = false) {
  const order = {
    method: method ?? (body ? "POST" : "GET"),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { "Idempotency-Key": key }),
    },
    body: typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body),
    signal,
  };
  const sending = isStatic
    ? fetchHere(inLanguage(path), order, isStream)
    : fetch(addressOf(path), order);
  const response = await sending.catch(unreachable);
  if (response.ok) return response;
  // What is not JSON comes from a proxy in the server's place.
  const { code, message } = await response.json().catch(unreachable);
  throw new Refusal(code, message);
}

/** @returns {never} */
function unreachable() {
  throw new Refusal("offline", msg("The server cannot be reached. Check your connection."));
}
