/** What the host may change about a table: its clock, spectators and hints. */

/** @import { Client, State } from "./types.js" */

import { html } from "../site/dom.js";
import { dropdown, labelled } from "../site/fields.js";

/** @type {[number | null, string][]} */
const CLOCKS = [
  [null, "Off"],
  [15, "15 seconds a move"],
  [30, "30 seconds a move"],
  [60, "1 minute a move"],
  [180, "3 minutes a move"],
];

/**
 * @param {State} state
 * @param {Client} client
 */
export function hostSettings(
  { clock, allows_spectators: spectators, allows_hints: hints },
  client,
) {
  const seconds = clock?.seconds ?? null;
  const clocks = [...CLOCKS];
  if (clocks.every(([usual]) => usual !== seconds))
    clocks.push([seconds, `${seconds} seconds a move`]);

  /**
   * @param {string} action
   * @param {boolean} checked
   * @param {string} sentence
   */
  function permission(action, checked, sentence) {
    const change = () => client.act(action, { allow: !checked });
    return html(
      "label",
      { class: "check" },
      html("span", {}, `Allow ${action}`, html("small", {}, sentence)),
      html("input", { type: "checkbox", "data-key": action, checked, change }),
    );
  }

  return [
    labelled(
      "Turn clock",
      dropdown("Turn clock", clocks, seconds, (chosen) => client.act("clock", { seconds: chosen })),
      "When time runs out, the computer makes that move.",
    ),
    permission("spectators", spectators, "They see the table, but no hand."),
    permission("hints", hints, "Between people. Everybody is told of each."),
  ];
}
