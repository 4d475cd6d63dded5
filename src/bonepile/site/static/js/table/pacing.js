/** Lets other players' moves through one at a time, slowly enough to follow. */

/** @import { State } from "./types.js" */

import { moveTime } from "../site/settings.js";

/** How long a move stays on show before the next, in move times. */
const DWELL = { tile: 1.9, other: 1.1 };

/** Further behind than this, the page hurries. */
const LONG_QUEUE = 12;

/** @param {(state: State) => void} show */
export function createPacer(show) {
  /** @type {State[]} */
  const queue = [];
  /** @type {State | null} */
  let shown = null;
  let freeAt = 0;
  let timer = 0;

  function advance() {
    clearTimeout(timer);
    while (queue.length) {
      const [state] = queue;
      const event = newEvent(shown, state);
      const isMine = event && state.you?.seats.includes(event.seat);
      const wait = freeAt - performance.now();
      if (event && !isMine && wait > 0 && !document.hidden) {
        timer = setTimeout(advance, wait);
        return;
      }
      queue.shift();
      if (event) {
        const dwell = /^\d/.test(event.move) ? DWELL.tile : DWELL.other;
        freeAt = performance.now() + (moveTime() * dwell) / (queue.length > LONG_QUEUE ? 3 : 1);
      }
      shown = state;
      show(state);
    }
  }

  /** @param {State} state */
  return (state) => {
    if (queue.at(-1)?.version === state.version) queue.pop();
    queue.push(state);
    advance();
  };
}

/**
 * The move that leads from one state to the next, if exactly one does.
 * @param {State | null} before
 * @param {State} after
 */
function newEvent(before, after) {
  const [old, now] = [before?.view, after.view];
  const follows = old?.hand_number === now?.hand_number;
  return old && follows && now?.history.length === old.history.length + 1
    ? now.history.at(-1)
    : undefined;
}
