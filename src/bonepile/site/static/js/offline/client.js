/** The page's side of the worker. It gives responses and sockets like those of a server. */

import { isStatic, root } from "../site/addresses.js";
import { find, pageData } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { toast } from "../site/notices.js";

/**
 * @typedef {{ pyodide: string, modules: string, info: object, bytes: number, pace: number }} Runtime
 * @typedef {{ kind: "start", runtime: Runtime, root: string }
 *   | { kind: "request", number: number, method: string, address: string, body: Uint8Array }
 *   | { kind: "socket", number: number, address: string, text: string }
 *   | { kind: "close", number: number }} Order
 * @typedef {(status: number, text: string) => void} Listener
 */

const MORE_FOLLOWS = 100;
/** The number on a refusal of something that no page has asked for, such as a bot's move. */
const UNASKED = 0;
/** As on a server, a socket closes with this plus an HTTP status. */
const CLOSE_CODES = 4000;
/** The share of the bar that is the download. The rest is starting Python. */
const DOWNLOAD_SHARE = 0.85;

/** @type {Record<string, string>} */
const FAILURES = {
  download: msg("The game could not be downloaded. Check your connection, and try again."),
  storage: msg(
    "This browser will not keep games. Allow this site to store data, or leave private browsing.",
  ),
  browser: msg("The game could not start. This browser may be too old, or short of memory."),
};

let lastNumber = 0;

/** A worker that is started when it is first needed, and again after a failure. */
class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, Listener>} */
  #listeners = new Map();
  #isReady = false;

  start() {
    if (this.#worker) return this.#worker;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.#isReady || this.stop("download");
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    worker.postMessage({ kind: "start", runtime: pageData("runtime"), root: root.href });
    document.documentElement.toggleAttribute("data-starting", true);
    this.#worker = worker;
    return worker;
  }

  /** @param {string} failure What those who are waiting are told. */
  stop(failure) {
    const refusal = JSON.stringify({ code: "offline", message: FAILURES[failure] });
    // A table's page keeps trying after a 503. That cannot help a browser that will not start.
    const status = this.#isReady || failure === "download" ? 503 : 403;
    const listeners = [...this.#listeners.values()];
    this.#worker?.terminate();
    this.#worker = null;
    this.#listeners.clear();
    this.#settle(false);
    for (const listener of listeners) listener(status, refusal);
  }

  /**
   * @param {Exclude<Order, { kind: "start" }>} order
   * @param {Listener} [listener]
   */
  send(order, listener) {
    if (listener) this.#listeners.set(order.number, listener);
    else this.#listeners.delete(order.number);
    this.start().postMessage(order);
    if (!this.#isReady && listener) find("#loading").hidden = false;
  }

  /** @param {any} news */
  #hear({ number, status, text, loaded, isReady, failed }) {
    if (loaded) find("#loading progress", HTMLProgressElement).value = loaded * DOWNLOAD_SHARE;
    if (isReady) this.#settle(true);
    if (failed) this.stop(failed);
    if (number === UNASKED) toast(JSON.parse(text).message);
    const listener = this.#listeners.get(number);
    if (status !== MORE_FOLLOWS) this.#listeners.delete(number);
    listener?.(status, text);
  }

  /** @param {boolean} isReady */
  #settle(isReady) {
    this.#isReady = isReady;
    find("#loading").hidden = true;
    document.documentElement.removeAttribute("data-starting");
    dispatchEvent(new Event("python-settled"));
  }
}

const python = new Python();
/** Reviews, which come as streams, are long jobs. They have a worker of their own, which can be stopped in mid-job. */
const longJobs = new Python();

// It is ready by the time that somebody has read the page.
if (isStatic) python.start();

/**
 * `fetch`, of the worker.
 * @param {string} address A path and its query.
 * @param {{ method: string, body?: string | Blob, signal?: AbortSignal }} request
 * @param {boolean} isStream
 * @returns {Promise<Response>}
 */
export async function fetchHere(address, { method, body, signal }, isStream) {
  const bytes = new Uint8Array(await new Response(body).arrayBuffer());
  signal?.throwIfAborted();
  // A browser that is short of space clears what a site has stored, unless it agrees to this.
  if (/^\/api\/(tables|coach\/score)\?/.test(address)) navigator.storage?.persist();
  const lines = new TransformStream();
  const writer = lines.writable.getWriter();
  return new Promise((resolve, reject) => {
    let [hasBegun, isOver] = [false, false];
    signal?.addEventListener("abort", () => {
      if (isOver) return;
      isOver = true;
      reject(signal.reason);
      writer.abort(signal.reason).catch(() => {});
      if (isStream) longJobs.stop("browser");
    });
    const number = ++lastNumber;
    const worker = isStream ? longJobs : python;
    worker.send({ kind: "request", number, method, address, body: bytes }, (status, text) => {
      if (isOver) return;
      isOver = status !== MORE_FOLLOWS;
      if (isOver && !hasBegun) return resolve(new Response(`${text}\n`, { status }));
      if (!hasBegun) resolve(new Response(lines.readable));
      hasBegun = true;
      const line = status >= 400 ? `{"refusal":${text}}` : text;
      writer.write(new TextEncoder().encode(`${line}\n`)).catch(() => {});
      if (isOver) writer.close().catch(() => {});
    });
  });
}

/** As much of a WebSocket as the pages use. */
export class SocketHere {
  /** @type {number} */
  readyState = WebSocket.OPEN;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: { data: string }) => void) | null} */
  onmessage = null;
  /** @type {((event: { code: number }) => void) | null} */
  onclose = null;
  #number = ++lastNumber;
  #address;

  /** @param {string} address */
  constructor(address) {
    this.#address = address;
    setTimeout(() => this.onopen?.());
  }

  /** @param {string} text */
  send(text) {
    const [number, address] = [this.#number, this.#address];
    python.send({ kind: "socket", number, address, text }, (status, data) => {
      this.onmessage?.({ data });
      if (status === MORE_FOLLOWS) return;
      this.readyState = WebSocket.CLOSED;
      this.onclose?.({ code: CLOSE_CODES + status });
    });
  }

  close() {
    this.readyState = WebSocket.CLOSED;
    python.send({ kind: "close", number: this.#number });
  }
}
