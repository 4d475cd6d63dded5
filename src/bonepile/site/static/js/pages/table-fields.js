/** A new table's clock, and whether it is listed and rated. */

import { isStatic } from "../site/addresses.js";
import { CLOCKS, clockName, clockNote } from "../site/clocks.js";
import { checkbox, dropdown, labelled } from "../site/fields.js";
import { msg } from "../site/i18n.js";

const RATED_CLOCK = 60;

/** @type {{ clock: number | null, open: boolean, rated: boolean }} */
const chosen = { clock: null, open: false, rated: false };

/**
 * Those of the choices that these seats allow, as a new table takes them.
 * @param {string[]} seats
 */
export function tableOrder(seats) {
  const rated = chosen.rated && canBeRated(seats);
  const clock = rated ? (chosen.clock ?? RATED_CLOCK) : hasOpenSeat(seats) ? chosen.clock : null;
  return { clock, rated, open: chosen.open && hasOpenSeat(seats) };
}

/**
 * @param {string[]} seats
 * @param {() => void} redraw
 */
export function tableFields(seats, redraw) {
  const { clock, open, rated } = tableOrder(seats);
  /** @type {[number | null, string][]} */
  const clocks = [...(rated ? [] : [null]), ...CLOCKS].map((one) => [one, clockName(one)]);
  const choose = (/** @type {Partial<typeof chosen>} */ change) => {
    Object.assign(chosen, change);
    redraw();
  };
  return [
    hasOpenSeat(seats) &&
      checkbox(msg("Open table"), msg("Listed, so that anybody may join."), open, (open) =>
        choose({ open }),
      ),
    canBeRated(seats) &&
      checkbox(
        msg("Rated"),
        msg("The usual rules and a clock, with no hints or take-backs."),
        rated,
        (rated) => choose({ rated }),
      ),
    (rated || hasOpenSeat(seats)) &&
      labelled(
        msg("Clock"),
        dropdown(msg("Clock"), clocks, clock, (clock) => choose({ clock })),
        clockNote(clock),
      ),
  ];
}

const hasOpenSeat = (/** @type {string[]} */ seats) => seats.includes("human", 1);
const canBeRated = (/** @type {string[]} */ seats) => !isStatic && !seats.includes("local");
