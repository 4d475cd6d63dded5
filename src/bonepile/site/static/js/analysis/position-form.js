/** Setting up a position: the real-table helper's form, with the table and the others' tiles. */

/** @import { Chosen } from "../coach/game-form.js" */
/** @import { Report } from "../coach/types.js" */

import { createSetup, nameOf } from "../coach/advise-setup.js";
import { createTileField } from "../coach/keypad.js";
import { button, fill, find, html, refill } from "../site/dom.js";
import { fieldGroup, labelled } from "../site/fields.js";
import { optionOf } from "../site/game-setup.js";
import { msg } from "../site/i18n.js";
import { request } from "../site/transport.js";

/**
 * @param {Report | null} last
 * @param {(report: Report) => Promise<unknown>} open Refuses a position that cannot be.
 */
export function createPositionForm(last, open) {
  const [form, others, doubt] = [find("#setup", HTMLFormElement), find("#others"), find("#doubt")];
  const { input: laid, keypad } = createTileField("laid");
  /** @type {Report["setup"]} */
  let setup;
  const refillSetup = createSetup(last, begin, drawOthers);

  /** @param {Chosen} game */
  function drawOthers(game) {
    keypad.show(Number(optionOf(game, "max_pip")));
    // Only a game with trains has a rule on what follows a double.
    const hasMarkers = optionOf(game, "after_double") !== undefined;
    const seats = [...Array(game.players).keys()];
    refill(others, [seats, hasMarkers, setup], () => [
      fieldGroup(msg("How many tiles the others hold"), seats.slice(1).map(countField)),
      hasMarkers && fieldGroup(msg("Trains with a marker"), seats.map(markerField)),
    ]);
  }

  /** @param {number} seat */
  function countField(seat) {
    const range = { type: "number", inputmode: "numeric", min: 0, max: 136, required: true };
    const input = html("input", { ...range, name: "others", value: setup?.counts[seat] });
    return labelled(nameOf(seat), input);
  }

  /** @param {number} seat */
  function markerField(seat) {
    const box = { type: "checkbox", name: "markers", value: seat };
    const input = html("input", { ...box, checked: setup?.markers?.includes(seat) });
    return html("label", { class: "check" }, nameOf(seat), input);
  }

  /** @param {Report} report */
  async function begin(report) {
    fill(doubt);
    const { game, rules, hand, hand_number } = report;
    const body = { game, rules, hand, hand_number, table: laid.value };
    const { table, held, choices } = await request("/api/coach/table", { body });
    if (choices) return ask(choices);
    const numbers = (/** @type {string} */ name) => new FormData(form).getAll(name).map(Number);
    const begun = { table, counts: [held, ...numbers("others")], markers: numbers("markers") };
    await open({ ...report, setup: begun, leader: 0, moves: [] });
  }

  /** @param {Record<string, string>} choices A label for each way of listing the table. */
  function ask(choices) {
    const buttons = Object.entries(choices).map(([listed, label]) =>
      button(label, () => {
        laid.value = listed;
        form.requestSubmit();
      }),
    );
    fill(doubt, html("p", { class: "label" }, msg("Where does this tile lie?")), ...buttons);
    buttons[0].focus();
  }

  form.addEventListener("input", () => fill(doubt));

  /**
   * Put a position back into the form, or else empty it.
   * @param {Report} report
   */
  return (report) => {
    setup = isEditable(report) ? report.setup : undefined;
    laid.value = [setup?.table ?? []].flat().join(" ");
    refillSetup({ ...report, hand: setup ? report.hand : "", moves: [] }, false);
  };
}

/**
 * The form knows no history, and calls the player on turn Player 1.
 * @param {Report} report
 */
export const isEditable = ({ setup, seat, leader }) => Boolean(setup) && !seat && !leader;
