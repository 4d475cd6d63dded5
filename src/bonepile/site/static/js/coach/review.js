/** The review page: of a table's finished hands, or of a record from a file. */

/** @import { HandReview, Source } from "./types.js" */

import { url } from "../site/addresses.js";
import { button, fill, find, html, set } from "../site/dom.js";
import { dropdown } from "../site/fields.js";
import { saveJson } from "../site/files.js";
import { msg, msgIn } from "../site/i18n.js";
import { messageOf } from "../site/notices.js";
import { percent } from "../site/numbers.js";
import { drawGraph, MARKS } from "./graph.js";
import { luckTable } from "./luck.js";
import { orRetry } from "./page-parts.js";
import { createMoveStudy } from "./review-move.js";
import { fromTable, lastUpload, reviewOf, upload } from "./review-source.js";
import { keepFindings } from "./saved-progress.js";

/** A longer record's hands are reviewed only as they are chosen. */
const MOST_UNASKED = 30;
const GRADES = {
  best: msgIn("grade of a move", "best"),
  good: msgIn("grade of a move", "good"),
  inaccuracy: msgIn("grade of a move", "inaccuracy"),
  mistake: msgIn("grade of a move", "mistake"),
  blunder: msgIn("grade of a move", "blunder"),
};

const query = new URLSearchParams(location.search);
const showMove = createMoveStudy();
const progress = find("#progress progress", HTMLProgressElement);

/** @type {Source} */
let source;
/** @type {Map<number, HandReview>} */
const reviews = new Map();
let [hand, seat, move] = [0, 0, 0];
/** The seat whose play counts towards the reader's progress. @type {number | null} */
let ownSeat = null;
let isWorking = false;

/** @param {number} number */
const labelOf = (number) =>
  source.record.game.rules.rounds
    ? msg("Round {n}", { n: number + 1 })
    : msg("Hand {n}", { n: number + 1 });

/** @param {Source} opened */
function open(opened) {
  [source, ownSeat] = [opened, opened.you];
  const asked = Number(query.get("hand")) - 1;
  find("#upload").hidden = true;
  fill(find("h1"), msgIn("noun", "Review"));
  fill(find("#stage"), opened.record.title);
  choose(opened.record.hands[asked] ? asked : 0, ownSeat ?? 0);
}

/**
 * @param {number} number
 * @param {number} player
 */
function choose(number, player) {
  [hand, seat] = [number, player];
  /** @type {[number, string][]} */
  const hands = source.record.hands.map((_, at) => [at, labelOf(at)]);
  const players = [...source.record.game.names.entries()];
  fill(
    find("#pickers"),
    dropdown(msg("Player"), players, seat, (one) => choose(hand, one)),
    hands.length > 1 && dropdown(msg("Hand"), hands, hand, (one) => choose(one, seat)),
  );
  const review = reviews.get(hand);
  find("#study").hidden = !review;
  if (review) {
    const own = [...review.steps.entries()].filter(([, step]) => step.seat === seat && step.choice);
    const fault = own.find(([, step]) => (step.choice?.grade ?? "") in MARKS);
    goTo((fault ?? own[0])?.[0] ?? 0);
    drawTotals();
  }
  if (!isWorking) orRetry(work);
}

/** One hand at a time, the one on show first. */
async function work() {
  const { hands } = source.record;
  const unreviewed = () =>
    [hand, ...(hands.length > MOST_UNASKED ? [] : hands.keys())].find((one) => !reviews.has(one));
  isWorking = true;
  try {
    for (let next = unreviewed(); next !== undefined; next = unreviewed()) {
      const values = { hand: labelOf(next), count: hands.length };
      fill(find("#progress span"), msg("Reviewing: {hand} of {count}…", values));
      [progress.value, find("#progress").hidden] = [0, false];
      const review = await reviewOf(source, next, (share) => {
        progress.value = share;
      });
      reviews.set(next, review);
      if (next === hand) choose(hand, seat);
      else drawTotals();
      await keep();
    }
  } finally {
    [isWorking, find("#progress").hidden] = [false, true];
  }
}

async function keep() {
  if (ownSeat !== null) await keepFindings(source, ownSeat, [...reviews.values()]);
}

function drawTotals() {
  const { record, file, table } = source;
  const review = reviews.get(hand);
  const isWhole = reviews.size === record.hands.length && reviews.size > 1;
  if (review) fill(find("#luck"), luckTable(review, isWhole ? [...reviews.values()] : null, seat));
  const claim = async () => {
    ownSeat = seat;
    await keep();
    drawTotals();
  };
  const mine = msg("I was {name}: add this to my progress", { name: record.game.names[seat] });
  fill(
    find("#keeping"),
    file &&
      button(
        msg("Save the record"),
        () => saveJson(`${record.game.game}-${table}.json`, file),
        "grow",
      ),
    ownSeat === null
      ? button(mine, claim, "grow")
      : html("a", { class: "button grow", href: url("/progress") }, msg("Your progress")),
  );
}

/** @param {number} at */
function goTo(at) {
  const review = reviews.get(hand);
  if (!review?.steps[at]) return;
  move = at;
  showMove(source, hand, review, at);
  fill(find("#graph"), drawGraph(review, seat, at, goTo));
  set(find("#previous"), { "aria-disabled": String(at === 0) });
  set(find("#following"), { "aria-disabled": String(at === review.steps.length - 1) });
  const rows = review.steps.map(({ choice, seat: maker }, index) => {
    if (maker !== seat || !choice) return null;
    const about = {
      type: "button",
      "data-key": `move ${index}`,
      "aria-current": index === at && "true",
    };
    const click = () => {
      goTo(index);
      find("#table").scrollIntoView({ block: "nearest" });
    };
    const { grade, played } = choice;
    const parts = [
      html("span", { class: "muted" }, index + 1),
      html("span", { class: "grow" }, played.text),
      html("span", { class: `tag ${grade}` }, `${GRADES[grade]} ${MARKS[grade] ?? ""}`.trim()),
      html("span", {}, percent(played.chance)),
    ];
    return html("li", {}, html("button", { ...about, click }, ...parts));
  });
  const none = !rows.some(Boolean) && html("li", {}, msg("Every move was forced."));
  fill(find("#graded"), ...rows, none);
}

find("#previous").addEventListener("click", () => goTo(move - 1));
find("#following").addEventListener("click", () => goTo(move + 1));

const picker = find("#file", HTMLInputElement);
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  fill(find("#error"));
  try {
    open(await upload(file));
    history.replaceState(null, "", "?file");
  } catch (refusal) {
    fill(find("#error"), messageOf(refusal));
    picker.value = "";
  }
});

const table = query.get("table");
const uploaded = query.has("file") && lastUpload();
if (table) {
  const title = msg("Back to the table");
  set(find("#leave"), { href: url(`/t/${encodeURIComponent(table)}`), title, "aria-label": title });
  orRetry(() => fromTable(table).then(open));
} else if (uploaded) open(uploaded);
else find("#upload").hidden = false;
