/** The table's WebSocket, kept open: it reconnects, and notices a line that has gone dead. */

/** @import { State } from "./types.js" */

import { openSocket } from "../site/transport.js";

const HEARTBEAT = 20_000;
const ANSWER_TIME = 8000;
const [FIRST_RETRY, LAST_RETRY] = [300, 5000];

/** After these the server would only refuse again. */
const FINAL_CLOSES = [4401, 4403, 4404];

/**
 * @param {string} path
 * @param {{
 *   greeting(): object,
 *   state(state: State): void,
 *   lost(reason?: string): void,
 *   refused(code: string, message: string): void,
 * }} callbacks
 */
export function keepSocket(path, callbacks) {
  /** @type {WebSocket | null} */
  let socket = null;
  let retry = FIRST_RETRY;
  let timer = 0;

  /**
   * @param {() => void} step
   * @param {number} delay
   */
  function next(step, delay) {
    clearTimeout(timer);
    timer = setTimeout(step, delay);
  }

  /** Forget the socket first, so that nothing it says later is heard. */
  function drop() {
    const old = socket;
    socket = null;
    clearTimeout(timer);
    if (old?.readyState === WebSocket.OPEN) old.close();
  }

  /** @param {string} [reason] */
  function lose(reason) {
    drop();
    callbacks.lost(reason);
    // The spread keeps a whole club from knocking at once when a server comes back.
    next(connect, retry * (0.75 + Math.random() / 2));
    retry = Math.min(2 * retry, LAST_RETRY);
  }

  /** @param {object} message */
  function ask(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    next(lose, ANSWER_TIME);
  }

  function connect() {
    drop();
    const mine = openSocket(path);
    let refusal = { code: "", message: "" };
    socket = mine;
    next(lose, ANSWER_TIME);
    mine.onopen = () => (socket === mine ? ask(callbacks.greeting()) : mine.close());
    mine.onmessage = ({ data }) => {
      if (socket !== mine) return;
      const message = JSON.parse(data);
      if (!("version" in message)) {
        refusal = message;
        return;
      }
      retry = FIRST_RETRY;
      next(() => ask({}), HEARTBEAT);
      callbacks.state(message);
    };
    mine.onclose = ({ code }) => {
      if (socket !== mine) return;
      if (!FINAL_CLOSES.includes(code)) return lose(refusal.message);
      drop();
      timer = 0;
      callbacks.refused(refusal.code, refusal.message);
    };
  }

  /** A phone that wakes may hold a socket that died long ago. */
  function wake() {
    if (document.hidden || !timer) return;
    if (socket) ask({});
    else connect();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => socket && lose());

  return { connect, ask, isOpen: () => socket?.readyState === WebSocket.OPEN };
}
