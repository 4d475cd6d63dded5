/** The score pad. This browser keeps the entries, and the server's engine adds them up. */

/** @import { Chosen } from "./game-form.js" */
/** @import { Game } from "./types.js" */

import { fill, find, html, set } from "../site/dom.js";
import { dropdown, labelled, nameField, onSubmit } from "../site/fields.js";
import { figureRow, figureTable } from "../site/figures.js";
import { optionOf } from "../site/game-setup.js";
import { confirmed, messageOf, toastError } from "../site/notices.js";
import { recall, remember } from "../site/store.js";
import { request } from "../site/transport.js";
import { createGameForm } from "./game-form.js";

/** @typedef {{ left: string[], out: number | null, fives: number[] }} Entry */
/** @typedef {Game & { names: string[], scoresFives: boolean, entries: Entry[] }} Pad */
/** @typedef {{ label: string, points: number[], totals: number[], note: string }} Row */
/** @typedef {{ title: string, columns: string[], rows: Row[], next_label: string | null, verdict: string | null }} Sheet */

let pad = recall("score-pad", /** @type {Pad | null} */ (null));
/** @type {Sheet} */
let sheet;
/** @type {Chosen | undefined} */
let chosen;
const typedNames = [...(pad?.names ?? [])];
/** Which entry the form is for, and what it holds. @type {{ at: number, entry: Entry }} */
let editing;
let isSaving = false;
const error = find("#entry-error");

/**
 * Nothing is kept unless the engine takes it.
 * @param {Pad} next
 */
async function keep(next) {
  sheet = await request("/api/coach/score", { body: next });
  pad = next;
  remember("score-pad", pad);
  showPart("#pad");
  drawSheet(pad);
  edit(pad, sheet.rows.length);
}

/** @param {"#setup" | "#pad"} part */
function showPart(part) {
  for (const name of ["#setup", "#pad"]) find(name).hidden = name !== part;
}

/** @param {Pad} shown */
function drawSheet(shown) {
  const { title, columns, rows, verdict } = sheet;
  const totals = rows.at(-1)?.totals ?? columns.map(() => 0);
  const correcting = (/** @type {Row} */ row, /** @type {number} */ at) => {
    const click = () => edit(shown, at, true);
    return html(
      "button",
      { type: "button", class: "link", "aria-label": `Correct ${row.label}`, click },
      row.label,
    );
  };
  fill(find("#title"), title);
  const lines = rows.map((row, at) => figureRow(correcting(row, at), row.points));
  fill(find("#sheet"), figureTable(["", ...columns], lines, figureRow("Total", totals)));
  const extra = shown.entries.length > rows.length && " Later entries are kept, but do not count.";
  fill(find("#note"), verdict && html("strong", {}, `${verdict} `), rows.at(-1)?.note, extra);
  find("#correcting").hidden = !rows.length;
}

/**
 * @param {Pad} shown
 * @param {number} at
 * @param {boolean} [isCorrection]
 */
function edit(shown, at, isCorrection = false) {
  const blank = { left: shown.names.map(() => ""), out: null, fives: sheet.columns.map(() => 0) };
  editing = { at, entry: structuredClone(isCorrection ? shown.entries[at] : blank) };
  const { entry } = editing;
  const lefts = shown.names.map((name, seat) => {
    const input = html("input", {
      value: entry.left[seat],
      autocomplete: "off",
      placeholder: "Pips or tiles",
    });
    input.addEventListener("input", () => {
      entry.left[seat] = input.value;
    });
    return labelled(name, input);
  });
  const goOut = (/** @type {number | null} */ out) => {
    entry.out = out;
    for (const [seat, field] of lefts.entries()) field.hidden = seat === out;
  };
  goOut(entry.out);
  const fives = sheet.columns.map((side, index) => {
    const input = html("input", { type: "number", min: 0, step: 5, value: entry.fives[index] });
    input.addEventListener("input", () => {
      entry.fives[index] = input.valueAsNumber || 0;
    });
    return labelled(side, input);
  });
  /** @type {[number | null, string][]} */
  const endings = [[null, "Nobody"]];
  for (const [seat, name] of shown.names.entries()) endings.push([seat, name]);
  const label = isCorrection ? `Correct ${sheet.rows[at].label}` : sheet.next_label;
  fill(find("#entry-title"), label);
  fill(
    find("#fields"),
    shown.scoresFives && group("Fives scored during the hand", fives),
    labelled("Who went out", dropdown("Who went out", endings, entry.out, goOut)),
    group("Left in hand", lefts),
  );
  fill(error);
  fill(find("#save"), isCorrection ? "Save the correction" : "Add");
  for (const part of ["#cancel", "#remove"]) find(part).hidden = !isCorrection;
  find("#entry").hidden = label === null;
  if (isCorrection) find("#entry-title").focus();
}

/**
 * @param {string} legend
 * @param {HTMLElement[]} fields
 */
function group(legend, fields) {
  return html(
    "fieldset",
    {},
    html("legend", { class: "muted" }, legend),
    html("div", { class: "pair" }, ...fields),
  );
}

/** @param {Entry[]} replacement For the entry being edited. */
async function save(replacement) {
  if (!pad || isSaving) return;
  const entries = [...pad.entries];
  entries.splice(editing.at, 1, ...replacement);
  isSaving = true;
  await keep({ ...pad, entries }).catch((refusal) => fill(error, messageOf(refusal)));
  isSaving = false;
}

onSubmit(find("#entry", HTMLFormElement), () => {
  const { left, out, fives } = editing.entry;
  save([{ left: left.map((text, seat) => (seat === out ? "" : text)), out, fives: [...fives] }]);
});
find("#remove").addEventListener("click", () => save([]));
find("#cancel").addEventListener("click", () => pad && edit(pad, sheet.rows.length));

find("#again").addEventListener("click", async () => {
  const detail = "These scores are forgotten once you start it.";
  const isUnderWay = sheet.rows.length > 0 && !sheet.verdict;
  if (!isUnderWay || (await confirmed("Start a new pad?", detail, "New pad"))) showPart("#setup");
});

createGameForm(find("#game"), pad ?? { game: "matador", rules: { target: 100 } }, (game) => {
  chosen = game;
  const fields = Array.from({ length: game.players }, (_, seat) =>
    nameField(`Player ${seat + 1}`, typedNames[seat] ?? "", (name) => {
      typedNames[seat] = name;
    }),
  );
  fill(find("#names"), ...fields);
  set(find("#partners"), { hidden: optionOf(game, "teams") !== true });
});

onSubmit(find("#setup", HTMLFormElement), () => {
  if (!chosen) return;
  const { game, rules, players } = chosen;
  const names = Array.from(
    { length: players },
    (_, seat) => typedNames[seat] || `Player ${seat + 1}`,
  );
  const scoresFives = optionOf(chosen, "scoring") === "fives";
  keep({ game, rules, names, scoresFives, entries: [] }).catch(toastError);
});

// Another tab may be keeping the same pad.
addEventListener("storage", () => {
  const stored = recall("score-pad", pad);
  if (stored && JSON.stringify(stored) !== JSON.stringify(pad)) keep(stored).catch(toastError);
});

if (pad) {
  keep(pad).catch((refusal) => {
    showPart("#setup");
    toastError(refusal);
  });
} else showPart("#setup");
