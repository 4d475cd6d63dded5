/** What the host may change about a table: its clock, spectators and hints. */

/** @import { Client, State } from "./types.js" */

import { CLOCKS, clockName, clockNote } from "../site/clocks.js";
import { checkbox, dropdown, labelled } from "../site/fields.js";
import { msg } from "../site/i18n.js";

/**
 * A field goes back to what the table has if the server refuses its change.
 * @param {State} state
 * @param {Client} client
 */
export function hostSettings(state, client) {
  const seconds = state.clock?.seconds ?? null;
  const offered = [...new Set([null, ...CLOCKS, seconds])];
  /** @type {[number | null, string][]} */
  const clocks = offered.map((length) => [length, clockName(length)]);
  const clock = dropdown(msg("Turn clock"), clocks, seconds, async (chosen) => {
    if (await client.act("clock", { seconds: chosen })) return;
    clock.selectedIndex = offered.indexOf(seconds);
  });

  return [
    !state.rated && labelled(msg("Turn clock"), clock, clockNote(seconds)),
    checkbox(
      msg("Allow spectators"),
      msg("They see the table, but no hand."),
      state.allows_spectators,
      (allow) => client.act("spectators", { allow }),
    ),
    !state.rated &&
      checkbox(
        msg("Allow hints"),
        msg("Between people. Everybody is told of each."),
        state.allows_hints,
        (allow) => client.act("hints", { allow }),
      ),
  ];
}
