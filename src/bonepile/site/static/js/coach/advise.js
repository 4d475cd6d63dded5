/** Help at a real table: the moves are entered as they happen, and this browser keeps them. */

/** @import { Report, Seen } from "./types.js" */

import { button, fill, find, html } from "../site/dom.js";
import { onSubmit } from "../site/fields.js";
import { confirmed, messageOf, toastError } from "../site/notices.js";
import { recall, remember } from "../site/store.js";
import { request } from "../site/transport.js";
import { createSetup } from "./advise-setup.js";
import { createStudyBoard, positionOf } from "./board.js";
import { hintParts, trainPart } from "./candidates.js";
import { createKeypad } from "./keypad.js";
import { createTracker } from "./tracker.js";

/** @type {Record<string, string>} */
const IDLE_LABELS = { draw: "Drew", pass: "Passed", stop: "Stopped" };

/** @type {Report | null} */
let report = recall("real-table", null);
/** @type {Seen} */
let seen;
/** Whether the next tile entered is one that I drew. */
let isDrawing = false;
/** Entries take turns, so that quick taps are neither lost nor put out of order. */
let queue = Promise.resolve();

const board = createStudyBoard(enter);
const tracker = createTracker();
const keypad = createKeypad(enter);
const refillSetup = createSetup(report, (begun) => goTo(begun));
const typed = find("#entry input", HTMLInputElement);
const [error, choices] = [find("#entry-error"), find("#choices")];
fill(find("#entry-keys"), keypad.element);

/** @param {() => Promise<unknown>} change */
function inTurn(change) {
  queue = queue.then(async () => {
    fill(error);
    fill(choices);
    await change().catch((refusal) => {
      board.restore();
      fill(error, messageOf(refusal));
    });
  });
}

/** @param {string} text */
function enter(text) {
  inTurn(async () => {
    if (!report) return;
    if (text === "draw" && seen.view.legal_moves.includes(text)) {
      isDrawing = true;
      board.restore();
      return drawControls();
    }
    const isTile = isDrawing && !text.toLowerCase().startsWith("draw");
    const next = await positionOf(report, isTile ? `draw=${text}` : text);
    if (!next.choices) return goTo({ ...report, moves: next.moves }, next);
    const meanings = Object.entries(next.choices).map(([move, told]) =>
      button(told, () => enter(move)),
    );
    fill(choices, html("p", { class: "label" }, "Which was it?"), ...meanings);
    meanings[0].focus();
  });
}

/**
 * @param {Report} next
 * @param {Seen} [known]
 */
async function goTo(next, known) {
  seen = known ?? (await positionOf(next));
  [report, isDrawing] = [next, false];
  remember("real-table", report);
  showPart("#play");
  await board.show(next, `real ${next.hand}`, { known: seen });
  drawControls();
  showAdvice(next).catch(toastError);
}

/** @param {"#setup" | "#play"} part */
function showPart(part) {
  for (const name of ["#setup", "#play"]) find(name).hidden = name !== part;
}

function drawControls() {
  const { view, seats, idle_move: idle } = seen;
  const who = view.turn === view.seat ? "you" : seats[view.turn ?? 0].name;
  const question = isDrawing ? "Which tile did you draw?" : `What did ${who} play?`;
  fill(find("#question"), view.hand_over ? "The hand is over." : question);
  const canIdle =
    idle && !isDrawing && (view.turn !== view.seat || view.legal_moves.includes(idle));
  fill(find("#idle"), canIdle && button(IDLE_LABELS[idle], () => enter(idle), "grow"));
  find("#entry-keys").hidden = typed.hidden = view.hand_over;
  find("#undo", HTMLButtonElement).disabled = !seen.moves.length && !isDrawing;
  keypad.show(view.rules.max_pip);
  keypad.clear();
}

/** @param {Report} asked */
async function showAdvice(asked) {
  fill(
    find("#hint"),
    seen.view.legal_moves.length > 0 && html("p", { class: "muted" }, "Thinking…"),
  );
  const advice = await request("/api/coach/advice", { body: asked });
  if (asked !== report) return;
  fill(find("#warning"), advice.warning);
  const hint = advice.hint ? [html("h2", {}, "Hint"), ...hintParts(advice.hint, enter)] : [];
  fill(find("#hint"), ...hint, trainPart(advice.train));
  fill(
    find("#tracker"),
    html("h2", {}, "Tile tracker"),
    tracker.show(advice.tracker, asked.names ?? []),
  );
}

onSubmit(find("#entry", HTMLFormElement), () => {
  if (typed.value.trim()) enter(typed.value.trim());
  typed.value = "";
});

find("#undo").addEventListener("click", () => {
  if (keypad.clear()) return;
  inTurn(async () => {
    if (report) await goTo({ ...report, moves: report.moves.slice(0, isDrawing ? undefined : -1) });
  });
});

find("#again").addEventListener("click", async () => {
  const isUnderWay = seen.moves.length > 0 && !seen.view.hand_over;
  const detail = "Its moves are forgotten once you begin the next.";
  if (!report || (isUnderWay && !(await confirmed("Leave this hand?", detail, "Leave it")))) return;
  refillSetup(report, seen.moves.length > 0);
  showPart("#setup");
  find("#hand").focus();
});

if (report) {
  goTo(report).catch((refusal) => {
    showPart("#setup");
    toastError(refusal);
  });
} else showPart("#setup");
