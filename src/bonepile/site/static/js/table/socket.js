/**
 * The table's socket, kept open: it reconnects, notices a line that has gone dead, and sees a
 * move through.
 */

/** @import { State } from "./types.js" */

import { isStatic } from "../site/addresses.js";
import { openSocket, Refusal } from "../site/transport.js";
import { withChanges } from "./changes.js";

const HEARTBEAT = 20_000;
const ANSWER_TIME = 8000;
const [FIRST_RETRY, LAST_RETRY] = [300, 5000];

/** After these the server would only refuse again. */
const FINAL_CLOSES = [4401, 4403, 4404];

/**
 * @typedef {object} PendingMove
 * @property {{ move: string, version: number }} order
 * @property {(state: State) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

/**
 * @param {string} path
 * @param {{
 *   greeting(): object,
 *   state(state: State): void,
 *   lost(reason: string, isMoving: boolean): void,
 *   refused(code: string, message: string): void,
 * }} callbacks
 */
export function keepSocket(path, callbacks) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** The last state that this socket brought. @type {State | null} */
  let latest = null;
  /** @type {PendingMove | null} */
  let pending = null;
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

  /** With no server there is no line to go dead, and the first download may be slow. */
  const awaitAnswer = () => isStatic || next(lose, ANSWER_TIME);

  /** Forget the socket first, so that nothing it says later is heard. */
  function drop() {
    const old = socket;
    [socket, latest] = [null, null];
    clearTimeout(timer);
    if (old?.readyState === WebSocket.OPEN) old.close();
  }

  function lose(reason = "") {
    drop();
    callbacks.lost(reason, pending !== null);
    // The random spread keeps everybody from reconnecting at once when a server comes back.
    next(connect, retry * (0.75 + Math.random() / 2));
    retry = Math.min(2 * retry, LAST_RETRY);
  }

  /** @param {object} message */
  function ask(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    awaitAnswer();
  }

  /** @param {State} state */
  function receive(state) {
    const isFirst = latest === null;
    [latest, retry] = [state, FIRST_RETRY];
    const gap = state.version - (pending?.order.version ?? state.version);
    // A first state is the truth even if it is older: the server may have gone back to a backup.
    if (isFirst ? gap !== 0 : gap > 0) {
      pending?.resolve(state);
      pending = null;
    }
    if (!pending) next(() => ask({}), HEARTBEAT);
    // The table has not moved, so the move was lost. Its version keeps it from counting twice.
    else if (isFirst) ask(pending.order);
    callbacks.state(state);
  }

  /** @param {Refusal} refusal */
  function refuseMove(refusal) {
    pending?.reject(refusal);
    pending = null;
  }

  function connect() {
    drop();
    const mine = openSocket(path);
    let refusal = new Refusal("", "");
    socket = mine;
    awaitAnswer();
    mine.onopen = () => (socket === mine ? ask(callbacks.greeting()) : mine.close());
    mine.onmessage = ({ data }) => {
      if (socket !== mine) return;
      const message = JSON.parse(data);
      if (!("code" in message)) {
        return receive(latest && message.changes ? withChanges(latest, message.changes) : message);
      }
      if (!latest || !pending) refusal = new Refusal(message.code, message.message);
      // A stale move may be one that got through at the first try: the new state will tell.
      else if (message.code === "stale") ask({});
      else {
        refusal = new Refusal(message.code, message.message);
        refuseMove(refusal);
        next(() => ask({}), HEARTBEAT);
      }
    };
    mine.onclose = ({ code }) => {
      if (socket !== mine) return;
      if (!FINAL_CLOSES.includes(code)) return lose(code >= 4000 ? refusal.message : "");
      drop();
      timer = 0;
      refuseMove(refusal);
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
  addEventListener("offline", () => socket && !isStatic && lose());
  // The browser asks before the page is closed on a move that has not been sent.
  addEventListener("beforeunload", (event) => pending && !latest && event.preventDefault());

  return {
    connect,
    ask,

    /**
     * Gives the first state after `version`, however many reconnections that takes.
     * @param {string} move
     * @param {number} version
     * @returns {Promise<State>}
     */
    move: (move, version) =>
      new Promise((resolve, reject) => {
        if (latest && latest.version > version) return resolve(latest);
        pending = { order: { move, version }, resolve, reject };
        if (latest) ask(pending.order);
        else callbacks.lost("", true);
      }),
  };
}
