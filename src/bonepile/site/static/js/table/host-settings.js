/** What the host may change about a table: its clock, spectators and hints. */

/** @import { Client, State } from "./types.js" */

import { CLOCKS, clockName, clockNote } from "../site/clocks.js";
import { html } from "../site/dom.js";
import { dropdown, labelled } from "../site/fields.js";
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

  /**
   * @param {string} action
   * @param {boolean} checked
   * @param {string} label
   * @param {string} sentence
   */
  function permission(action, checked, label, sentence) {
    const box = html("input", { type: "checkbox", "data-key": action, checked });
    box.addEventListener("change", async () => {
      if (!(await client.act(action, { allow: box.checked }))) box.checked = checked;
    });
    return html(
      "label",
      { class: "check" },
      html("span", {}, label, html("small", {}, sentence)),
      box,
    );
  }

  return [
    !state.rated && labelled(msg("Turn clock"), clock, clockNote(seconds)),
    permission(
      "spectators",
      state.allows_spectators,
      msg("Allow spectators"),
      msg("They see the table, but no hand."),
    ),
    !state.rated &&
      permission(
        "hints",
        state.allows_hints,
        msg("Allow hints"),
        msg("Between people. Everybody is told of each."),
      ),
  ];
}
