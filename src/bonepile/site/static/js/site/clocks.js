/** The turn clocks on offer, and their names. */

import { msg, plural } from "./i18n.js";

export const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** In seconds. */
export const CLOCKS = [15, 30, MINUTE, 3 * MINUTE, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY];

/**
 * Whether a table with this clock is played over hours or days, so that running out is resigning.
 * @param {number | null | undefined} seconds
 */
export const isLongClock = (seconds) => (seconds ?? 0) > HOUR;

/** @param {number | null} seconds */
export function clockName(seconds) {
  if (seconds === null) return msg("No clock");
  if (seconds % DAY === 0) {
    return plural("{count} day a turn", "{count} days a turn", { count: seconds / DAY });
  }
  if (seconds % HOUR === 0) {
    return plural("{count} hour a turn", "{count} hours a turn", { count: seconds / HOUR });
  }
  if (seconds % MINUTE === 0) {
    return plural("{count} minute a turn", "{count} minutes a turn", { count: seconds / MINUTE });
  }
  return plural("{count} second a turn", "{count} seconds a turn", { count: seconds });
}

/**
 * What happens when it runs out.
 * @param {number | null} seconds
 */
export function clockNote(seconds) {
  if (seconds === null) return msg("Everybody takes as long as they like.");
  return isLongClock(seconds)
    ? msg("Whoever runs out of time resigns.")
    : msg("When time runs out, the computer makes that move.");
}
