/** The lesson page. The step is in the address, so a reload and the back button keep the place. */

/** @import { Moment, Step, Turn } from "./types.js" */

import { fill, find, html, pageData, set } from "../site/dom.js";
import { isEcho } from "../site/double-tap.js";
import { msg, msgIn } from "../site/i18n.js";
import { moveTime } from "../site/settings.js";
import { startsTable } from "../site/start-button.js";
import { leftWith } from "../widget/leftover-tiles.js";
import { soundMove } from "../widget/sound.js";
import { createTable, shapeQuery, wantedShape } from "../widget/table.js";

const FINISH = "finish";

/** How long the learner's own move stays on show before the reply, in move times. */
const REPLY_AFTER = 3;

/** @type {Step[]} */
const steps = pageData("steps");
const root = find("#table");
const finish = find("#finish");
const table = createTable(root, { move, explain });
const onward = html("button", { type: "button", class: "button brass onward", click: goOn });

let index = 0;
/** @type {Moment} */
let moment;
/** The turn that a detour goes back to. @type {Turn} */
let lastTurn;
let replyTimer = 0;

function openStep() {
  const wanted = location.hash.slice(1);
  const isFinished = wanted === FINISH;
  const found = steps.findIndex(({ id }) => id === wanted);
  index = isFinished ? steps.length : Math.max(0, found);
  for (const [at, link] of document.querySelectorAll(".progress a").entries()) {
    set(link, { "aria-current": at === index && "step", class: at < index && "is-behind" });
  }
  [root.hidden, find("#teacher").hidden, finish.hidden] = [isFinished, isFinished, !isFinished];
  clearTimeout(replyTimer);
  if (isFinished) {
    fill(find("#stage"), msgIn("lesson", "Finished"));
    finish.focus();
    return;
  }
  fill(find("#stage"), msg("Step {step} of {steps}", { step: index + 1, steps: steps.length }));
  show(steps[index].start);
}

/** @param {Moment} next */
function show(next) {
  moment = next;
  if (next.kind === "turn") lastTurn = next;
  const isStop = next.kind === "done" || next.kind === "detour";
  const counted = reckoning(next.position);
  root.classList.toggle("is-quiz", next.kind === "turn" && next.is_quiz);
  root.classList.toggle("is-stopped", isStop);
  // A button that is hidden while it has the focus would keep the widget from taking it.
  onward.remove();
  table.cover(counted);
  draw();
  const praise = next.praise || (next.kind === "turn" && `${steps[index].title}.`);
  fill(find("#teacher"), praise && html("strong", {}, praise), " ", ...unbroken(next.text));
  if (isStop) {
    const forward = steps[index + 1] ? msgIn("lesson", "Next") : msgIn("lesson", "Finish");
    const label = next.kind === "detour" ? msg("Try again") : forward;
    (counted?.querySelector("footer") ?? find("#table .prompt")).append(fill(onward, label));
    onward.focus();
  }
  if (next.kind === "wait") replyTimer = setTimeout(advance, moveTime() * REPLY_AFTER, next.next);
}

/**
 * @param {Moment["position"]} position
 * @returns {HTMLElement | null} Null while the hand goes on.
 */
function reckoning({ view, words, seats }) {
  if (!view.result) return null;
  const names = seats.map(({ name }) => name);
  return html(
    "section",
    { class: "result", "aria-label": msg("The tiles that were left") },
    leftWith(view.result, words, names),
    html("footer", { class: "row" }),
  );
}

function draw() {
  const { layouts, ...position } = moment.position;
  table.set({ ...position, id: `lesson-${steps[index].id}`, layout: layouts[wantedShape()] });
}

/** @param {Moment} next */
function advance(next) {
  soundMove(next.position.view.history.at(-1)?.move ?? "");
  show(next);
}

/** @param {string} made */
function move(made) {
  advance(lastTurn.moves[made]);
}

/** @param {string} attempt */
async function explain(attempt) {
  if (moment.kind === "wait") return msg("One moment: North is moving.");
  if (moment.kind !== "turn") {
    return msg("Tap {button} when you are ready.", { button: onward.textContent ?? "" });
  }
  return moment.corrections[attempt] ?? moment.text;
}

/** @param {Event} event */
function goOn(event) {
  if (isEcho(event)) return;
  if (moment.kind === "detour") show(lastTurn);
  else location.hash = steps[index + 1]?.id ?? FINISH;
}

/**
 * Text in which no line breaks inside a tile's name.
 * @param {string} text
 */
function unbroken(text) {
  return text
    .replaceAll("'", "’")
    .split(/(\d-\d)/)
    .map((part, at) => (at % 2 ? html("span", { class: "whole" }, part) : part));
}

startsTable(find("#first-game", HTMLButtonElement), pageData("order"));
shapeQuery.addEventListener("change", () => root.hidden || draw());
addEventListener("hashchange", openStep);
openStep();
