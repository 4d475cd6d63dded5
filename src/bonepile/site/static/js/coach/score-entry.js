/** The score pad's form for one hand. The server's `form` says what these rules need. */

/** @import { Entry, Sheet } from "./types.js" */

import { button, fill, find, html } from "../site/dom.js";
import { dropdown, fieldGroup, labelled, segments } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { recall, remember } from "../site/store.js";

/**
 * @param {Sheet} sheet
 * @param {Entry} entry Changed in place.
 * @param {() => void} changed
 */
export function drawFields(sheet, entry, changed) {
  const { form, names, columns } = sheet;
  const listsTiles = recall("score-tiles", false);
  const isBlocked = entry.out === null;

  /** @param {Partial<Entry>} part */
  function choose(part) {
    Object.assign(entry, part);
    changed();
    drawFields(sheet, entry, changed);
  }

  /**
   * @param {string} key
   * @param {string} value
   * @param {boolean} isNumber
   * @param {(text: string) => void} typed
   */
  function input(key, value, isNumber, typed) {
    const keyboard = { inputmode: isNumber && "numeric", autocomplete: "off", maxlength: 2000 };
    const field = html("input", { value, "data-key": key, ...keyboard });
    field.addEventListener("input", () => {
      typed(field.value);
      changed();
    });
    return field;
  }

  /**
   * @param {string | null} question
   * @param {"out" | "blocker" | "leader"} part
   * @param {string} nobody
   */
  function seatField(question, part, nobody) {
    /** @type {[number | null, string][]} */
    const seats = [[null, nobody], ...names.entries()];
    const pick = (/** @type {number | null} */ seat) => choose({ [part]: seat });
    return question && labelled(question, dropdown(question, seats, entry[part] ?? null, pick));
  }

  function pointFields() {
    return columns.map((side, at) => {
      const field = input(`points ${at}`, String(entry.fives[at] || ""), true, (text) => {
        entry.fives[at] = Number(text);
      });
      field.pattern = "\\s*[0-9]{0,6}\\s*";
      field.placeholder = "0";
      return labelled(side, field);
    });
  }

  function leftFields() {
    const fields = names.map((name, seat) => {
      const field = input(`left ${seat}`, entry.left[seat], !listsTiles, (text) => {
        entry.left[seat] = text;
      });
      field.placeholder = listsTiles ? "6-4 3-1" : msg("Pips");
      return seat !== entry.out && labelled(name, field);
    });
    /** @type {[boolean, string][]} */
    const ways = [
      [false, msg("Pips")],
      [true, msg("Tiles")],
    ];
    const way = segments(msg("Left in hand"), ways, listsTiles, (chosen) => {
      remember("score-tiles", chosen);
      choose({});
    });
    return [way, html("div", { class: "pair lefts" }, ...fields), form.note && note(form.note)];
  }

  function endingField() {
    /** @type {[string | null, string][]} */
    const endings = [[null, msg("No bonus")], ...Object.entries(form.endings)];
    const question = msg("The last tile");
    const pick = (/** @type {string | null} */ code) => choose({ ending_bonus: code });
    const field = dropdown(question, endings, entry.ending_bonus ?? null, pick);
    return endings.length > 1 && labelled(question, field);
  }

  function bonusFields() {
    const bonuses = entry.bonuses ?? [];
    const told = (/** @type {[number, string]} */ [side, code]) =>
      msg("{side}: {bonus}", { side: columns[side], bonus: form.bonuses[code] });
    const question = msg("Bonuses during the hand");
    /** @type {[[number, string] | null, string][]} */
    const offers = [[null, msg("Add a bonus…")]];
    for (const side of columns.keys()) {
      for (const code in form.bonuses) offers.push([[side, code], told([side, code])]);
    }
    const add = dropdown(question, offers, null, (one) => {
      if (one) choose({ bonuses: [...bonuses, one] });
    });
    const rows = bonuses.map((one) => {
      const remove = () => choose({ bonuses: bonuses.filter((other) => other !== one) });
      const label = html("span", { class: "grow" }, told(one));
      return html("div", { class: "stepper" }, label, button(msg("Take off"), remove));
    });
    return offers.length > 1 ? [labelled(question, add), ...rows] : [];
  }

  fill(
    find("#fields"),
    form.play_points && fieldGroup(form.play_points, pointFields()),
    ...bonusFields(),
    seatField(msg("Who went out"), "out", msg("Nobody")),
    !isBlocked && endingField(),
    isBlocked && seatField(form.blocker, "blocker", msg("Choose…")),
    isBlocked && seatField(form.leader, "leader", msg("Choose…")),
    ...((isBlocked ? form.asks_block_pips : form.asks_pips) ? leftFields() : []),
  );
}

/** @param {string} text */
const note = (text) => html("p", { class: "explained" }, text);
