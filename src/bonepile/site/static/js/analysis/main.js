/** The analysis board. Its whole position is in the address, after the #, so a link shares it. */

/** @import { Report, Seen } from "../coach/types.js" */

import { createEntering } from "../coach/move-entry.js";
import { orRetry, showPart } from "../coach/page-parts.js";
import { button, fill, find, set } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { linkRow } from "../site/link-row.js";
import { toastError } from "../site/notices.js";
import { moveTime } from "../site/settings.js";
import { createOpponent } from "./opponent.js";
import { createPositionForm, isEditable } from "./position-form.js";

const linked = linkedReport();
/** @type {Report | undefined} */
let report;
/** @type {Seen} */
let seen;
/** The moves of the position that was opened. @type {string[]} */
let opened = [];
/** The line being looked at, which goes on past the position after a step back. @type {string[]} */
let line = [];

const opponent = createOpponent(() => playOthers(false));
const entering = createEntering({ changed, draw });
const refillForm = createPositionForm(linked, open);

function linkedReport() {
  try {
    /** @type {Report} */
    const found = JSON.parse(decodeURIComponent(location.hash.slice(1)));
    return { ...found, moves: [...(found.moves ?? [])] };
  } catch {
    return null;
  }
}

/** @param {Report} next */
async function open(next) {
  await entering.goTo(next);
  opened = next.moves;
  line = next.moves;
  drawSteps();
}

/**
 * @param {Report} next
 * @param {Seen} position
 */
function changed(next, position) {
  const wentBack = report?.hand === next.hand && next.moves.length < report.moves.length;
  [report, seen] = [next, position];
  if (next.moves.some((move, at) => move !== line[at])) line = next.moves;
  history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(next))}`);
  fill(find("#share"), linkRow(msg("Link to this position"), location.href));
  fill(find("#edit"), isEditable(next) ? msg("Edit the position") : msg("New position"));
  showBoard(true);
  drawSteps();
  setTimeout(() => report === next && playOthers(wentBack), wentBack ? 0 : 2 * moveTime());
}

/** @param {string[]} moves */
const goTo = (moves) => report && entering.goTo({ ...report, moves }).catch(toastError);

/** @type {Record<string, (moves: string[]) => string[]>} */
const STEPS = {
  first: () => opened,
  back: (moves) => moves.slice(0, -1),
  forward: (moves) => line.slice(0, moves.length + 1),
};

function drawSteps() {
  const moves = report?.moves ?? [];
  for (const [name, step] of Object.entries(STEPS)) {
    set(find(`#step-${name}`), { "aria-disabled": String(`${step(moves)}` === `${moves}`) });
  }
}

/**
 * The computer's moves join the line, and are then stepped through one by one.
 * @param {boolean} wentBack Then it goes on back, to a turn of my own.
 */
async function playOthers(wentBack) {
  const asked = report;
  if (!asked || !opponent.isPlaying() || [null, seen.view.seat].includes(seen.view.turn)) return;
  if (wentBack && asked.moves.length) return goTo(STEPS.back(asked.moves));
  if (line.length === asked.moves.length) {
    const answer = await opponent.reply(asked).catch((refusal) => {
      toastError(refusal);
      opponent.dismiss();
    });
    if (!answer || report !== asked) return;
    line = answer.moves;
  }
  goTo(STEPS.forward(asked.moves));
}

/**
 * Against the computer, the boneyard is its job too.
 * @param {Report} asked
 */
function draw(asked) {
  if (!opponent.isPlaying()) return undefined;
  return opponent.reply(asked, "draw").then(({ moves }) => moves[asked.moves.length]);
}

/** @param {boolean} isShown Otherwise the form is. */
function showBoard(isShown) {
  showPart(isShown ? "#play" : "#setup");
  find("#tools").hidden = !isShown;
}

function showForm() {
  if (report) refillForm(report);
  find("#resume").hidden = !report;
  showBoard(false);
  entering.clear();
}

for (const [name, step] of Object.entries(STEPS)) {
  const control = find(`#step-${name}`);
  control.addEventListener("click", () => {
    if (report && control.getAttribute("aria-disabled") !== "true") goTo(step(report.moves));
  });
}
const advises = find("#advises");
advises.addEventListener("click", () => {
  set(advises, { "aria-pressed": String(advises.getAttribute("aria-pressed") !== "true") });
});
find("#edit").addEventListener("click", showForm);
find("#resume").addEventListener("click", () => showBoard(true));
// A link that is pasted into this tab changes only the fragment.
addEventListener("hashchange", () => location.reload());

if (!location.hash) showForm();
else {
  const damaged = new Error(msg("This link is damaged or cut short. Ask for it again."));
  orRetry(
    () => (linked ? open(linked) : Promise.reject(damaged)),
    () => button(msg("New position"), showForm),
  );
}
