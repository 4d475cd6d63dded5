/** The score pad. This browser keeps the entries, and the server's engine adds them up. */

/** @import { Chosen } from "./game-form.js" */
/** @import { Entry, Pad, Sheet } from "./types.js" */

import { button, fill, find, html, set } from "../site/dom.js";
import { nameField, onSubmit } from "../site/fields.js";
import { figureRow, figureTable } from "../site/figures.js";
import { optionOf } from "../site/game-setup.js";
import { msg, msgIn } from "../site/i18n.js";
import { confirmed, messageOf, toastError, toastUnsaved } from "../site/notices.js";
import { forget, recall, remember } from "../site/store.js";
import { Refusal, request } from "../site/transport.js";
import { createTrack } from "../widget/track.js";
import { createGameForm } from "./game-form.js";
import { orRetry, showPart } from "./page-parts.js";
import { drawFields } from "./score-entry.js";

const VERSION = 2;

let pad = storedPad();
/** @type {Sheet | undefined} */
let sheet;
/** @type {Chosen | undefined} */
let chosen;
const typedNames = [...(pad?.names ?? [])];
/** Which entry the form is for, and what it holds. @type {{ at: number, entry: Entry }} */
let editing;
let [isSaving, isRenaming] = [false, false];
const [error, undoing] = [find("#entry-error"), find("#undoing")];
const pegBoard = createTrack();
fill(find("#track"), pegBoard.element);

/** The first version read "64 31" as tiles, so they are written out to keep its scores. */
function storedPad() {
  const stored = recall("score-pad", /** @type {Pad | null} */ (null));
  if (!stored || stored.version === VERSION) return stored;
  const spelled = (/** @type {string} */ text) =>
    /^\s*\d\d([\s,;]+\d\d)+\s*$/.test(text) ? text.replace(/(\d)(\d)/g, "$1-$2") : text;
  const entries = stored.entries.map((entry) => ({ ...entry, left: entry.left.map(spelled) }));
  return { ...stored, entries, version: VERSION };
}

/**
 * Nothing is kept unless the engine takes it.
 * @param {Pad} next
 * @param {boolean} [usesUpDraft]
 */
async function keep(next, usesUpDraft = false) {
  /** @type {Sheet} */
  const added = await request("/api/coach/score", { body: next });
  [sheet, pad] = [added, next];
  if (!remember("score-pad", pad)) toastUnsaved();
  if (usesUpDraft) forget("score-draft");
  showPart("#play");
  drawSheet(added, next);
  edit();
}

/**
 * @param {Sheet} shown
 * @param {Pad} from
 */
function drawSheet({ title, columns, rows, verdict, track }, from) {
  const totals = rows.at(-1)?.totals ?? columns.map(() => 0);
  const lines = rows.map(({ label, points }, at) => {
    const about = {
      type: "button",
      class: "link",
      "aria-label": msg("Correct {hand}", { hand: label }),
    };
    return figureRow(html("button", { ...about, click: () => edit(at) }, label), points);
  });
  const standings = columns.map((side, at) =>
    html("li", {}, html("bdi", {}, side), " ", html("strong", {}, totals[at])),
  );
  const sides = columns.map((_, side) => [side]);
  pegBoard.show({
    words: { score_sheet: { track, columns, sides, totals } },
    view: { seat: null },
  });
  find("#track").hidden = !track;
  fill(find("#title"), title);
  fill(find("#standings"), ...standings);
  fill(find("#sheet"), figureTable(["", ...columns], lines, figureRow(msg("Total"), totals)));
  const extra =
    from.entries.length > rows.length && msg("Later entries are kept, but do not count.");
  fill(find("#note"), verdict && html("strong", {}, verdict), " ", rows.at(-1)?.note, " ", extra);
  fill(undoing);
  find("#correcting").hidden = find("#sheet").hidden = !rows.length;
}

/**
 * The next hand's entry is kept as it is typed, so a correction or a reload does not lose it.
 * @param {number} [corrected] The row to correct, in place of the next hand.
 */
function edit(corrected) {
  if (!sheet || !pad) return;
  const isCorrection = corrected !== undefined;
  const blank = { left: pad.names.map(() => ""), out: null, fives: sheet.columns.map(() => 0) };
  const entry = isCorrection
    ? structuredClone(pad.entries[corrected])
    : recall("score-draft", blank);
  editing = { at: corrected ?? sheet.rows.length, entry };
  drawFields(sheet, entry, () => isCorrection || remember("score-draft", entry));
  const label = isCorrection
    ? msg("Correct {hand}", { hand: sheet.rows[corrected].label })
    : sheet.next_label;
  fill(find("#entry-title"), label);
  fill(error);
  fill(
    find("#save"),
    isCorrection ? msg("Save the correction") : msgIn("a hand to the score pad", "Add"),
  );
  for (const part of ["#cancel", "#remove"]) find(part).hidden = !isCorrection;
  find("#entry").hidden = label === null;
  if (isCorrection) find("#entry-title").focus();
}

/**
 * Gives whether it was taken.
 * @param {Entry[]} replacement For the entry being edited.
 */
async function save(replacement) {
  if (!pad || isSaving) return false;
  const entries = [...pad.entries];
  entries.splice(editing.at, 1, ...replacement);
  isSaving = true;
  try {
    await keep({ ...pad, entries }, editing.at === sheet?.rows.length);
    return true;
  } catch (refusal) {
    fill(error, messageOf(refusal)).scrollIntoView({ block: "nearest" });
    return false;
  } finally {
    isSaving = false;
  }
}

onSubmit(find("#entry", HTMLFormElement), () => {
  const { entry } = editing;
  const isAsked = entry.out === null ? sheet?.form.asks_block_pips : sheet?.form.asks_pips;
  const left = entry.left.map((text, seat) => (isAsked && seat !== entry.out ? text : ""));
  save([{ ...structuredClone(entry), left }]);
});

find("#remove").addEventListener("click", async () => {
  const [before, hand] = [pad, sheet?.rows[editing.at]?.label ?? ""];
  if (!before || !(await save([]))) return;
  const undo = button(msg("Undo"), () => keep(before).catch(toastError));
  fill(undoing, html("span", { class: "grow" }, msg("{hand} was removed.", { hand })), undo);
  undo.focus();
});
find("#cancel").addEventListener("click", () => edit());

/** The pad is replaced only by Start. @param {boolean} renames */
function showSetup(renames) {
  isRenaming = renames;
  showPart("#setup");
  find("#game").hidden = renames;
  find("#resume").hidden = !sheet;
  fill(find("#start"), renames ? msg("Save the names") : msg("Start"));
  fill(find("#setup-error"));
  drawNames();
}

function drawNames() {
  const count = (isRenaming ? pad?.names.length : chosen?.players) ?? 0;
  const fields = Array.from({ length: count }, (_, seat) =>
    nameField(msg("Player {n}", { n: seat + 1 }), typedNames[seat] ?? "", (name) => {
      typedNames[seat] = name;
    }),
  );
  fill(find("#names"), ...fields);
  set(find("#partners"), { hidden: isRenaming || !chosen || optionOf(chosen, "teams") !== true });
}

find("#again").addEventListener("click", () => showSetup(false));
find("#resume").addEventListener("click", () => showPart("#play"));
find("#rename").addEventListener("click", () => {
  typedNames.splice(0, Infinity, ...(pad?.names ?? []));
  showSetup(true);
  find("#names input").focus();
});

createGameForm(find("#game"), pad ?? { game: "matador", rules: { target: 100 } }, (game) => {
  chosen = game;
  if (!isRenaming) drawNames();
});

async function start() {
  const names = [...find("#names").children].map((_, seat) => typedNames[seat] ?? "");
  if (pad && isRenaming) return keep({ ...pad, names });
  if (!chosen) return;
  const detail = msg("The scores on this one will be forgotten.");
  const isUnderWay = storedPad()?.entries.length && !sheet?.verdict;
  if (isUnderWay && !(await confirmed(msg("Start a new pad?"), detail, msg("New pad")))) return;
  await keep(
    { game: chosen.game, rules: chosen.rules, names, entries: [], version: VERSION },
    true,
  );
}

onSubmit(find("#setup", HTMLFormElement), () =>
  start().catch((refusal) => fill(find("#setup-error"), messageOf(refusal))),
);

function open() {
  const stored = storedPad();
  if (!stored) return showSetup(false);
  // A pad that the server refuses for what it holds may be replaced; one that failed to load may not.
  const isHopeless = (/** @type {unknown} */ refusal) =>
    refusal instanceof Refusal && !["offline", "busy", "server-fault"].includes(refusal.code);
  orRetry(
    () => keep(storedPad() ?? stored),
    (refusal) => isHopeless(refusal) && button(msg("New pad"), () => showSetup(false)),
  );
}

// Another tab may be keeping the same pad.
addEventListener("storage", () => {
  if (JSON.stringify(storedPad()) !== JSON.stringify(pad)) open();
});
open();
