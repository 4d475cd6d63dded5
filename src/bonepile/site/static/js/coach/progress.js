/** The player's reviewed games, summed up. */

/** @import { Drill, Habit, Notebooks, Progress } from "./types.js" */

import { url } from "../site/addresses.js";
import { myTables } from "../site/api.js";
import { fill, find, html } from "../site/dom.js";
import { figureRow, figureTable } from "../site/figures.js";
import { language, msg, plural } from "../site/i18n.js";
import { messageOf } from "../site/notices.js";
import { decimal, percent, signed } from "../site/numbers.js";
import { request } from "../site/transport.js";
import { drawTrend } from "./graph.js";
import { orRetry } from "./page-parts.js";
import { fromTable, reviewOf } from "./review-source.js";
import { dueDrills, keepFindings, read } from "./saved-progress.js";

const [MOST_EXAMPLES, GAMES_LISTED, MOST_TO_CATCH_UP] = [3, 10, 10];

/** @typedef {Notebooks["reviews"][string]} Reviewed */

async function draw() {
  const [book, drills] = await Promise.all([read("reviews"), read("drills")]);
  const games = Object.values(book).sort((one, other) => one.played - other.played);
  find("#empty").hidden = games.length > 0;
  if (!games.length) return;
  const body = { games: games.map(({ summary }) => summary) };
  /** @type {Progress} */
  const { trend, sentences, habits } = await request("/api/coach/progress", { body });
  fill(find("#trend"), trend.length > 0 && drawTrend(trend));
  fill(find("#sentences"), ...sentences.map((text) => html("p", {}, text)));
  const none = msg("No kind of mistake has cost you enough, often enough, to be called a habit.");
  fill(
    find("#habits"),
    ...habits.map((habit) => habitPart(habit, Object.values(drills), games)),
    !habits.length && html("p", {}, none),
  );
  const count = dueDrills(drills).length;
  if (count) fill(find("#drills"), plural("Do {count} drill", "Do {count} drills", { count }));
  const columns = ["", msg("Hands won"), msg("Luck"), msg("Given away")];
  fill(find("#games"), figureTable(columns, games.slice(-GAMES_LISTED).reverse().map(gameRow)));
  find("#findings").hidden = false;
}

/**
 * @param {Habit} habit
 * @param {Drill[]} drills
 * @param {Reviewed[]} games
 */
function habitPart({ theme, title, advice, count, cost }, drills, games) {
  const examples = drills
    .filter((one) => one.theme === theme)
    .sort((one, other) => other.cost - one.cost)
    .slice(0, MOST_EXAMPLES);
  const link = (/** @type {string} */ path, /** @type {string} */ text) =>
    html("a", { class: "button", href: url(path) }, text);
  const game = games.findLast(({ summary }) => theme in summary.faults)?.game;
  const size = plural(
    "{count} time, which cost {cost} wins in all.",
    "{count} times, which cost {cost} wins in all.",
    { count, cost: decimal(cost, 1) },
  );
  return html(
    "article",
    { class: "stack habit", "data-theme": theme },
    html("h3", {}, title),
    html("p", {}, size, " ", advice),
    html(
      "div",
      { class: "row" },
      ...examples.map(({ id }, at) => link(`/drills?id=${id}`, msg("Example {n}", { n: at + 1 }))),
      link(`/learn/${game}#tips`, msg("Read the guide")),
    ),
  );
}

/** @param {Reviewed} game */
function gameRow({ played, table, summary: { hands, won, luck, cost, choices } }) {
  const day = new Date(played).toLocaleDateString(language, { day: "numeric", month: "short" });
  return figureRow(table ? html("a", { href: url(`/review?table=${table}`) }, day) : day, [
    msg("{won} of {hands}", { won: decimal(won, won % 1 ? 1 : 0), hands }),
    signed(luck, 1),
    choices ? percent(cost / choices, 1) : "–",
  ]);
}

/** The latest finished games that have not been reviewed to their end, the oldest first. */
async function backlog() {
  const [{ tables }, book] = await Promise.all([myTables(), read("reviews")]);
  const done = Object.values(book).flatMap(({ table, is_final }) => (is_final ? table : []));
  return tables
    .filter(({ phase, outcome, seat }) => phase === "over" && outcome && seat !== null)
    .slice(0, MOST_TO_CATCH_UP)
    .filter(({ id }) => !done.includes(id) && !skipped.has(id))
    .reverse();
}

/** Tables that ended with no hand finished. @type {Set<string>} */
const skipped = new Set();
const [note, start] = [find("#backlog-note"), find("#catch-up")];
const bar = find("#backlog progress", HTMLProgressElement);

async function offerBacklog() {
  const count = (await backlog()).length;
  find("#backlog").hidden = !count;
  fill(
    note,
    plural(
      "{count} finished game is not reviewed yet.",
      "{count} finished games are not reviewed yet.",
      { count },
    ),
  );
}

async function catchUp() {
  const tables = await backlog();
  for (const [at, { id, updated }] of tables.entries()) {
    fill(note, msg("Reviewing game {n} of {count}…", { n: at + 1, count: tables.length }));
    const source = await fromTable(id).catch((refusal) => {
      if (refusal.code !== "no-moves") throw refusal;
      skipped.add(id);
    });
    if (!source || source.you === null) continue;
    const numbers = [...source.record.hands.keys()];
    const reviews = [];
    for (const number of numbers) {
      const review = await reviewOf(source, number, (share) => {
        bar.value = (at + (number + share) / numbers.length) / tables.length;
      });
      reviews.push(review);
    }
    await keepFindings(source, source.you, reviews, updated * 1000);
    await draw();
  }
  await offerBacklog();
}

start.addEventListener("click", async () => {
  [start.hidden, bar.hidden] = [true, false];
  await catchUp().catch((refusal) => fill(note, messageOf(refusal)));
  [start.hidden, bar.hidden] = [false, true];
});
orRetry(() => Promise.all([draw(), offerBacklog()]));
