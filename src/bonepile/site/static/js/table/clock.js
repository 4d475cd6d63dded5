/** The optional turn clock. The server keeps the time; this only counts down beside it. */

/** @import { State } from "./types.js" */

import { find } from "../site/dom.js";
import { speak } from "./announcer.js";

const WARNING_SECONDS = 10;
const element = find("#clock");
let timer = 0;

/** @param {State} state */
export function showClock({ clock, view, seat }) {
  clearTimeout(timer);
  const remaining = clock?.remaining ?? null;
  element.hidden = remaining === null;
  if (remaining === null) return;
  const endsAt = performance.now() + remaining * 1000;

  function tick() {
    const left = Math.max(0, endsAt - performance.now());
    const seconds = Math.ceil(left / 1000);
    element.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    element.classList.toggle("brass", seconds <= WARNING_SECONDS);
    if (seconds === WARNING_SECONDS && view?.turn === seat) speak(`${seconds} seconds left.`);
    if (left) timer = setTimeout(tick, (left % 1000) + 1);
  }
  tick();
}
