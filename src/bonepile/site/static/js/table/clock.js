/** The optional turn clock. The server keeps the time; this only counts down beside it. */

/** @import { State } from "./types.js" */

import { DAY, HOUR, MINUTE } from "../site/clocks.js";
import { find } from "../site/dom.js";
import { language, msg, plural } from "../site/i18n.js";
import { speak } from "./announcer.js";

const WARNING_SECONDS = 10;

const element = find("#clock");
let timer = 0;

/** @param {State} state */
export function showClock({ clock, view, seat, seats, phase }) {
  clearTimeout(timer);
  const remaining = clock?.remaining ?? null;
  element.hidden = remaining === null;
  if (remaining === null) return;
  if (clock?.paused) {
    element.textContent = msg("Paused");
    element.classList.remove("brass");
    return;
  }
  const isMine = seat !== null && (phase === "between" ? !seats[seat].ready : view?.turn === seat);
  // Unlike performance.now(), this goes on counting while a phone sleeps.
  const endsAt = Date.now() + remaining * 1000;

  function tick() {
    const left = Math.max(0, endsAt - Date.now());
    const count = Math.ceil(left / 1000);
    element.textContent = timeLeft(count);
    element.classList.toggle("brass", count <= WARNING_SECONDS);
    if (count === WARNING_SECONDS && isMine) {
      speak(plural("{count} second left.", "{count} seconds left.", { count }));
    }
    if (left) timer = setTimeout(tick, (left % 1000) + 1);
  }
  tick();
}

/**
 * Such as "2d 5h", "5h 12m" or "4:09". It never shows more than is left.
 * @param {number} seconds
 */
function timeLeft(seconds) {
  /** @type {(unit: string, count: number) => string} */
  const part = (unit, count) =>
    Math.floor(count).toLocaleString(language, { style: "unit", unit, unitDisplay: "narrow" });
  if (seconds >= DAY)
    return `${part("day", seconds / DAY)} ${part("hour", (seconds % DAY) / HOUR)}`;
  if (seconds >= HOUR) {
    return `${part("hour", seconds / HOUR)} ${part("minute", (seconds % HOUR) / MINUTE)}`;
  }
  return `${Math.floor(seconds / MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`;
}
