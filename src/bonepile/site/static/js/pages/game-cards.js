/** One of the player's games, as a card in a list. */

/** @import { Summary } from "../site/api.js" */

import { url } from "../site/addresses.js";
import { DAY, HOUR, MINUTE } from "../site/clocks.js";
import { html, pageData } from "../site/dom.js";
import { allOf, language, msg, msgIn, plural } from "../site/i18n.js";
import { signed } from "../site/numbers.js";

/** @type {Record<string, string>} */
const titles = pageData("titles");

/** @type {Record<string, string>} */
const STANDINGS = {
  won: msgIn("a match", "Won"),
  lost: msgIn("a match", "Lost"),
  tied: msgIn("a match", "Tied"),
  over: msgIn("a match", "Over"),
  waiting: msgIn("a match", "Not begun"),
};

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
];

const MOST_NAMES = 3;
const WEEK = 7 * DAY;

const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

/**
 * Those that wait for the player come first, the most urgent at the top.
 * @param {Summary[]} tables
 */
export function unfinishedOf(tables) {
  const urgency = (/** @type {Summary} */ { awaited, due }) => (awaited ? (due ?? 1e11) : 1e12);
  return tables.filter(({ phase }) => phase !== "over").sort((a, b) => urgency(a) - urgency(b));
}

/** @param {Summary} table */
export function gameCard(table) {
  const { id, game, practice, rating } = table;
  const title = titles[game] ?? game;
  const rated = rating && msg("rating {change}", { change: signed(rating.change) });
  const facts = [company(table), score(table), rated, deadline(table) || when(table.updated)];
  const standing = table.awaited ? msg("Your turn") : STANDINGS[table.outcome ?? table.phase];
  return html(
    "a",
    { class: "card", href: url(`/t/${id}`) },
    html(
      "span",
      { class: "grow" },
      html("strong", {}, practice ? msg("{game} (practice)", { game: title }) : title),
      html("span", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
    ),
    html(
      "span",
      { class: table.awaited ? "tag brass" : "tag" },
      standing ?? msgIn("a match", "In play"),
    ),
  );
}

/** @param {number} time Seconds since 1970. */
export function when(time) {
  const seconds = time - Date.now() / 1000;
  if (seconds < -WEEK) return dates.format(time * 1000);
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : msg("just now");
}

/** @param {Summary} table */
function deadline({ awaited, due }) {
  if (!awaited || due === null || due < Date.now() / 1000 + MINUTE) return "";
  // Translators: {when} is such as "in 3 hours" or "tomorrow".
  return msg("time runs out {when}", { when: when(due) });
}

/** @param {Summary} table */
function company({ names, seat }) {
  const others = names.flatMap((name, at) => (name && at !== seat ? [name] : []));
  const count = others.length;
  if (!count) return "";
  if (seat === null) return msg("watching {names}", { names: allOf(others) });
  if (count > MOST_NAMES) return plural("with {count} other", "with {count} others", { count });
  return msg("with {names}", { names: allOf(others) });
}

/**
 * Two sides' scores, the reader's first. Among more, only the reader's.
 * @param {Summary} table
 */
function score({ scores, seat, sides }) {
  if (!scores.some(Boolean)) return "";
  const mine = scores[seat ?? 0];
  const theirs = sides.filter((side) => !side.includes(seat ?? 0)).map(([at]) => scores[at]);
  if (theirs.length === 1) return `${mine}–${theirs[0]}`;
  if (seat === null) return "";
  return plural("you have {count} point", "you have {count} points", { count: mine });
}
