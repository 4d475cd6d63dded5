/** All of the player's games: those that wait for them, and then the finished ones, in pages. */

/** @import { Summary } from "../site/api.js" */

import { url } from "../site/addresses.js";
import { myTables, saveRecord } from "../site/api.js";
import { button, fill, find, html, pageData } from "../site/dom.js";
import { dropdown } from "../site/fields.js";
import { msg, msgIn } from "../site/i18n.js";
import { confirmed, toastError } from "../site/notices.js";
import { request } from "../site/transport.js";
import { gameCard, unfinishedOf } from "./game-cards.js";

/** @type {import("../site/fields.js").Bots} */
const { levels } = pageData("bots");
const more = find("#more", HTMLButtonElement);

/** @type {[string, string, [string, string][]][]} */
const FILTERS = [
  ["game", msg("Game"), [["", msg("Every game")], ...Object.entries(pageData("titles"))]],
  [
    "level",
    msg("Against"),
    [
      ["", msg("Anybody")],
      ["people", msg("People")],
      ...levels.map(({ name, title }) => /** @type {[string, string]} */ ([name, title])),
    ],
  ],
  [
    "outcome",
    msg("Result"),
    [
      ["", msg("Any result")],
      ["won", msgIn("a match", "Won")],
      ["lost", msgIn("a match", "Lost")],
      ["tied", msgIn("a match", "Tied")],
    ],
  ],
];

/** The filters are kept in the address, so that results can link here and Back works. */
const search = new URLSearchParams(location.search);
/** @type {string | null} */
let next = null;
let latestAsked = 0;

/** @param {string | null} before Null starts the list again. */
async function load(before) {
  const asked = ++latestAsked;
  const wanted = ["game", "level", "outcome", "opponent"].filter((name) => search.get(name));
  const filters = Object.fromEntries(wanted.map((name) => [name, search.get(name) ?? ""]));
  const page = await myTables(before ? { ...filters, before } : filters);
  if (asked !== latestAsked) return;
  const finished = page.tables.filter(({ phase }) => phase === "over").map(entry);
  if (before) find("#finished").append(...finished);
  else {
    const unfinished = unfinishedOf(page.tables);
    fill(find("#unfinished ul"), ...unfinished.map(entry));
    fill(find("#finished"), ...finished);
    find("#unfinished").hidden = !unfinished.length;
    find("#none").hidden = finished.length > 0;
    find("#one-opponent").hidden = !search.get("opponent");
  }
  next = page.next;
  more.hidden = !next;
}

/** @param {Summary} table */
function entry(table) {
  const isOver = table.phase === "over";
  // A record holds only finished hands.
  const hasRecord = isOver && (!table.ended_early || table.scores.some(Boolean));
  const isAgainstBots = table.bots.filter((bot) => !bot).length === 1;
  const item = html("li", {}, gameCard(table));
  const actions = [
    hasRecord &&
      html(
        "a",
        { class: "button", href: url(`/review?table=${table.id}`) },
        msgIn("verb", "Review"),
      ),
    hasRecord && button(msg("Save the record"), () => saveRecord(table).catch(toastError)),
    (isOver || isAgainstBots) && button(msg("Remove"), () => remove(table, item).catch(toastError)),
  ];
  if (actions.some(Boolean)) item.append(html("div", { class: "row" }, ...actions));
  return item;
}

/**
 * @param {Summary} table
 * @param {HTMLElement} item
 */
async function remove({ id }, item) {
  const detail = msg("A result still counts, and leaving a rated game is a loss.");
  if (!(await confirmed(msg("Take this game off your list?"), detail, msg("Remove")))) return;
  await request(`/api/me/tables/${id}`, { method: "DELETE" });
  item.remove();
}

fill(
  find("#filters"),
  ...FILTERS.map(([name, label, choices]) =>
    dropdown(label, choices, search.get(name) ?? "", (value) => {
      if (value) search.set(name, value);
      else search.delete(name);
      history.replaceState(null, "", `?${search}`);
      load(null).catch(toastError);
    }),
  ),
);
more.addEventListener("click", () => load(next).catch(toastError));
addEventListener("pageshow", () => load(null).catch(toastError));
