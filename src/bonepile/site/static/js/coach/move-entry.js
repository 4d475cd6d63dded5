/** Entering a hand's moves one by one, with advice after each. Its markup is coach/move-entry.html. */

/** @import { Report, Seen } from "./types.js" */

import { button, fill, find, html } from "../site/dom.js";
import { onSubmit } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { messageOf } from "../site/notices.js";
import { Refusal, request } from "../site/transport.js";
import { createStudyBoard, positionOf } from "./board.js";
import { hintParts, trainPart } from "./candidates.js";
import { createKeypad } from "./keypad.js";
import { createTracker } from "./tracker.js";

const UNDO = "↶";
/** @type {Record<string, string>} */
const IDLE_LABELS = { draw: msg("Drew"), pass: msg("Passed"), stop: msg("Stopped") };

/**
 * @param {object} callbacks
 * @param {(report: Report, seen: Seen) => void} callbacks.changed Called before a position is drawn.
 * @param {() => void} [callbacks.nextHand] Offered when the hand is over.
 * @param {(report: Report) => Promise<string> | undefined} [callbacks.draw] May name my draw for me.
 */
export function createEntering({ changed, nextHand, draw }) {
  /** @type {Report | undefined} */
  let report;
  /** @type {Seen} */
  let seen;
  /** Whether the next tile entered is one that I drew. */
  let isDrawing = false;
  /** Entries are taken in order, however late the answers. The first is being sent. @type {string[]} */
  let entries = [];
  /** Whether the first entry waits for the player: for its meaning, or for a second try. */
  let isHeld = false;

  const board = createStudyBoard(enter);
  const tracker = createTracker();
  const keypad = createKeypad(enter);
  const typed = find("#entry input", HTMLInputElement);
  const [error, choices] = [find("#entry-error"), find("#choices")];
  fill(find("#entry-keys"), keypad.element);

  /** @param {string} text */
  function enter(text) {
    entries.push(text);
    if (entries.length === 1) takeEntries();
    drawWaiting();
  }

  async function takeEntries() {
    isHeld = false;
    fill(error);
    fill(choices);
    while (entries.length && !isHeld) {
      try {
        await take(entries[0]);
        if (!isHeld) entries.shift();
      } catch (refusal) {
        refuse(refusal);
      }
      drawWaiting();
    }
  }

  /** @param {string} text */
  async function take(text) {
    if (!report) return;
    if (text === UNDO && !isDrawing) return goTo({ ...report, moves: report.moves.slice(0, -1) });
    const isMyDraw = text === "draw" && seen.view.legal_moves.includes(text);
    const named = isMyDraw && (await draw?.(report));
    if (named) return goTo({ ...report, moves: [...report.moves, named] });
    if (text === UNDO || isMyDraw) {
      isDrawing = text !== UNDO;
      board.restore();
      return drawControls();
    }
    const isTile = isDrawing && !text.includes("=");
    const next = await positionOf(report, isTile ? `draw=${text}` : text);
    if (!next.choices) return goTo({ ...report, moves: next.moves }, next);
    hold(msg("Which was it?"), Object.entries(next.choices));
  }

  /**
   * @param {string} question
   * @param {[string, string][]} answers What to enter in place of the first entry, and its label.
   */
  function hold(question, answers) {
    isHeld = true;
    const buttons = answers.map(([text, label]) =>
      button(label, () => {
        entries[0] = text;
        takeEntries();
      }),
    );
    fill(choices, html("p", { class: "label" }, question), ...buttons);
    buttons[0].focus({ preventScroll: true });
  }

  /** Entries after a refused one would be put down to the wrong player. @param {unknown} refusal */
  function refuse(refusal) {
    board.restore();
    if (refusal instanceof Refusal && ["offline", "busy"].includes(refusal.code)) {
      return hold(refusal.message, [[entries[0], msg("Try again")]]);
    }
    const later = entries.slice(1).join(", ");
    fill(error, messageOf(refusal), " ", later && msg("Not entered either: {later}.", { later }));
    entries = [];
  }

  function undo() {
    if (keypad.clear()) return;
    if (entries.length > 1 && entries.at(-1) !== UNDO) entries.pop();
    else if (isHeld) {
      entries = [];
      board.restore();
      takeEntries();
    } else enter(UNDO);
    drawWaiting();
  }

  function drawWaiting() {
    const later = entries.slice(1).join(", ");
    fill(find("#waiting"), later && msg("Waiting: {later}", { later }));
  }

  /**
   * @param {Report} next
   * @param {Seen} [known]
   */
  async function goTo(next, known) {
    seen = known ?? (await positionOf(next));
    [report, isDrawing] = [next, false];
    changed(next, seen);
    await board.show(next, `real ${next.hand}`, { known: seen });
    drawControls();
    showAdvice(next);
  }

  function drawControls() {
    const { view, seats, idle_move: idle, ending } = seen;
    const isMine = view.turn === view.seat;
    const name = seats[view.turn ?? 0].name ?? "";
    const question = isMine ? msg("What did you play?") : msg("What did {name} play?", { name });
    fill(find("#question"), ending ?? (isDrawing ? msg("Which tile did you draw?") : question));
    const canIdle = idle && !isDrawing && (!isMine || view.legal_moves.includes(idle));
    fill(
      find("#idle"),
      canIdle && button(IDLE_LABELS[idle], () => enter(idle)),
      view.hand_over && nextHand && button(msg("Next hand"), nextHand, "primary"),
    );
    find("#entry-keys").hidden = typed.hidden = view.hand_over;
    keypad.show(view.rules.max_pip);
  }

  /** @param {Report} asked */
  async function showAdvice(asked) {
    const [glance, hint] = [find("#glance"), find("#hint")];
    const isOnTurn = seen.view.legal_moves.length > 0;
    fill(glance, isOnTurn && html("p", { class: "muted" }, msg("Thinking…")));
    fill(hint);
    // While entries are waiting, advice on this position would only delay them.
    if (entries.length > 1) await new Promise((resolve) => setTimeout(resolve, 1500));
    if (asked !== report) return;
    try {
      const advice = await request("/api/coach/advice", { body: asked });
      if (asked !== report) return;
      const move = advice.hint?.candidates[0].text;
      fill(glance, move && msg("Best: {move}.", { move }));
      fill(find("#train"), trainPart(advice.train));
      fill(find("#warning"), advice.warning);
      if (advice.hint) fill(hint, html("h2", {}, msg("Hint")), ...hintParts(advice.hint, enter));
      const names = seen.seats.map(({ name }) => name ?? "");
      fill(
        find("#tracker"),
        html("h2", {}, msg("Tile tracker")),
        tracker.show(advice.tracker, names),
      );
    } catch (refusal) {
      if (asked !== report) return;
      const again = button(msg("Ask again"), () => showAdvice(asked));
      fill(
        glance,
        html(
          "div",
          { class: "stepper" },
          html("p", { class: "error grow" }, messageOf(refusal)),
          again,
        ),
      );
      for (const part of ["#tracker", "#train"]) fill(find(part));
    }
  }

  onSubmit(find("#entry", HTMLFormElement), () => {
    if (typed.value.trim()) enter(typed.value.trim());
    typed.value = "";
  });
  find("#undo").addEventListener("click", undo);

  return {
    goTo,
    /** Forget a half-entered tile, and any entries that wait for an answer. */
    clear() {
      keypad.clear();
      if (isHeld) entries = [];
      if (!entries.length) takeEntries();
      drawWaiting();
    },
  };
}
