/**
 * The table's socket, kept open: it reconnects, notices a line that has gone dead, and sees each
 * order through.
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
 * @typedef {object} Pending A move, or a request for the next hand, that no state has shown yet.
 * @property {object} order
 * @property {(state: State, isFirst: boolean) => boolean} isDone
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
  /** Oldest first. @type {Pending[]} */
  let pending = [];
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

  const isMoving = () => pending.some(({ order }) => "move" in order);

  function lose(reason = "") {
    drop();
    callbacks.lost(reason, isMoving());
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
    const done = pending.filter(({ isDone }) => isDone(state, isFirst));
    pending = pending.filter((one) => !done.includes(one));
    for (const { resolve } of done) resolve(state);
    if (!pending.length) next(() => ask({}), HEARTBEAT);
    // These were lost with the last socket. Each names its version or hand, so none counts twice.
    else if (isFirst) for (const { order } of pending) ask(order);
    callbacks.state(state);
  }

  /**
   * Gives the first state in which the order is done, however many reconnections that takes.
   * @param {object} order
   * @param {Pending["isDone"]} isDone
   * @returns {Promise<State>}
   */
  const send = (order, isDone) =>
    new Promise((resolve, reject) => {
      if (latest && isDone(latest, false)) return resolve(latest);
      pending.push({ order, isDone, resolve, reject });
      if (latest) ask(order);
      else if (isMoving()) callbacks.lost("", true);
    });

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
      if (!latest || !pending.length) refusal = new Refusal(message.code, message.message);
      // A stale move may be one that got through at the first try: the new state will tell.
      else if (message.code === "stale") ask({});
      else {
        refusal = new Refusal(message.code, message.message);
        pending.shift()?.reject(refusal);
        next(() => ask({}), HEARTBEAT);
      }
    };
    mine.onclose = ({ code }) => {
      if (socket !== mine) return;
      if (!FINAL_CLOSES.includes(code)) return lose(code >= 4000 ? refusal.message : "");
      drop();
      timer = 0;
      for (const { reject } of pending.splice(0)) reject(refusal);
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
  addEventListener("beforeunload", (event) => isMoving() && !latest && event.preventDefault());

  return {
    connect,
    ask,

    /**
     * A first state is the truth even if it is older: the server may have gone back to a backup.
     * @param {string} move
     * @param {number} version
     */
    move: (move, version) =>
      send({ move, version }, (state, isFirst) =>
        isFirst ? state.version !== version : state.version > version,
      ),

    /**
     * @param {number} hand
     * @param {string} entropy
     */
    ready: (hand, entropy) =>
      send(
        { hand, entropy },
        ({ next_hand, seat, seats }) => next_hand > hand || seat === null || seats[seat].ready,
      ),
  };
}
