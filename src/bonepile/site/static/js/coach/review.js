/** The review page: of a table's finished hands, or of a record from a file. */

/** @import { HandReview, Recorded } from "./types.js" */

import { url } from "../site/addresses.js";
import { fill, find, html, set } from "../site/dom.js";
import { dropdown } from "../site/fields.js";
import { messageOf } from "../site/notices.js";
import { percent } from "./candidates.js";
import { drawGraph, MARKS } from "./graph.js";
import { luckTable } from "./luck.js";
import { createMoveStudy } from "./review-move.js";
import { fromTable, lastUpload, reviewOf, upload } from "./review-source.js";

/** A longer record's hands are reviewed only as they are chosen. */
const MOST_UNASKED = 30;

const query = new URLSearchParams(location.search);
const showMove = createMoveStudy();
const [error, progress] = [find("#error"), find("#progress progress", HTMLProgressElement)];

/** @type {Recorded} */
let record;
/** @type {Map<number, HandReview>} */
const reviews = new Map();
let [hand, seat, move] = [0, 0, 0];
let isWorking = false;

const handWord = () => (record.game.rules.rounds ? "Round" : "Hand");

/** @param {unknown} refusal */
function fail(refusal) {
  fill(error, messageOf(refusal));
  find("#progress").hidden = true;
}

/**
 * @param {Recorded} opened
 * @param {number | null} ownSeat
 */
function open(opened, ownSeat) {
  [record, seat] = [opened, ownSeat ?? 0];
  hand = opened.hands[Number(query.get("hand")) - 1] ? Number(query.get("hand")) - 1 : 0;
  find("#upload").hidden = true;
  fill(find("h1"), "Review");
  fill(find("#stage"), opened.title);
  choose(hand, seat);
}

/**
 * @param {number} number
 * @param {number} player
 */
function choose(number, player) {
  [hand, seat] = [number, player];
  const word = handWord();
  /** @type {[number, string][]} */
  const hands = record.hands.map((_, at) => [at, `${word} ${at + 1}`]);
  fill(
    find("#pickers"),
    dropdown("Player", [...record.game.names.entries()], seat, (one) => choose(hand, one)),
    hands.length > 1 && dropdown(word, hands, hand, (one) => choose(one, seat)),
  );
  const review = reviews.get(hand);
  find("#study").hidden = !review;
  if (review) {
    const own = [...review.steps.entries()].filter(([, step]) => step.seat === seat && step.choice);
    const fault = own.find(([, step]) => (step.choice?.grade ?? "") in MARKS);
    goTo((fault ?? own[0])?.[0] ?? 0);
    drawLuck();
  }
  work().catch(fail);
}

/** One hand at a time, the one on show first. */
async function work() {
  if (isWorking) return;
  const wanted = [hand, ...(record.hands.length > MOST_UNASKED ? [] : record.hands.keys())];
  const next = wanted.find((number) => !reviews.has(number));
  find("#progress").hidden = next === undefined;
  if (next === undefined) return;
  fill(error);
  const [word, count] = [handWord().toLowerCase(), record.hands.length];
  const which = count > 1 ? `${word} ${next + 1} of ${count}` : `the ${word}`;
  fill(find("#progress span"), `Reviewing ${which}…`);
  progress.value = 0;
  isWorking = true;
  try {
    reviews.set(
      next,
      await reviewOf(record, next, (share) => {
        progress.value = share;
      }),
    );
  } finally {
    isWorking = false;
  }
  if (next === hand) return choose(hand, seat);
  drawLuck();
  await work();
}

function drawLuck() {
  const review = reviews.get(hand);
  const isWhole = reviews.size === record.hands.length && reviews.size > 1;
  if (review) fill(find("#luck"), luckTable(review, isWhole ? [...reviews.values()] : null, seat));
}

/** @param {number} at */
function goTo(at) {
  const review = reviews.get(hand);
  if (!review?.steps[at]) return;
  move = at;
  showMove(record, hand, review, at);
  fill(find("#graph"), drawGraph(review, seat, at, goTo));
  set(find("#previous"), { "aria-disabled": String(at === 0) });
  set(find("#following"), { "aria-disabled": String(at === review.steps.length - 1) });
  const rows = [...review.steps.entries()].map(([index, { choice, ...step }]) => {
    if (step.seat !== seat || !choice) return null;
    const about = {
      type: "button",
      "data-key": `move ${index}`,
      "aria-current": index === at && "true",
    };
    const click = () => {
      goTo(index);
      find("#table").scrollIntoView({ block: "nearest" });
    };
    return html(
      "li",
      {},
      html(
        "button",
        { ...about, click },
        html("span", { class: "muted" }, index + 1),
        html("span", { class: "grow" }, choice.played.text),
        html(
          "span",
          { class: `tag ${choice.grade}` },
          `${choice.grade} ${MARKS[choice.grade] ?? ""}`.trim(),
        ),
        html("span", {}, percent(step.chance)),
      ),
    );
  });
  fill(find("#graded"), ...rows, !rows.some(Boolean) && html("li", {}, "Every move was forced."));
}

find("#previous").addEventListener("click", () => goTo(move - 1));
find("#following").addEventListener("click", () => goTo(move + 1));

const picker = find("#file", HTMLInputElement);
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  fill(error);
  try {
    open(await upload(file), null);
    history.replaceState(null, "", "?file");
  } catch (refusal) {
    fail(refusal);
    picker.value = "";
  }
});

const table = query.get("table");
const uploaded = query.has("file") && lastUpload();
if (table) {
  const title = "Back to the table";
  set(find("#leave"), { href: url(`/t/${encodeURIComponent(table)}`), title, "aria-label": title });
  fromTable(table).then((found) => open(...found), fail);
} else if (uploaded) open(uploaded, null);
else find("#upload").hidden = false;
