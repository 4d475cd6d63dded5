/** The home page: a quick start, and this browser's games. */

/** @import { Summary } from "../site/api.js" */

import { url } from "../site/addresses.js";
import { myTables } from "../site/api.js";
import { fill, find, html, pageData } from "../site/dom.js";
import { allOf, language, msg, msgIn, plural } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { startsTable } from "../site/start-button.js";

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
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

const MOST_IN_SIGHT = 6;
const MOST_NAMES = 3;

startsTable(find("#play", HTMLButtonElement), { game: "matador" });

// The back button brings a page back as it was left, so the list is made on every showing.
addEventListener("pageshow", () => listMyGames().catch(toastError));

async function listMyGames() {
  const { tables } = await myTables();
  const unfinished = tables.filter(({ phase }) => phase !== "over").slice(0, MOST_IN_SIGHT);
  const rest = tables.filter((table) => !unfinished.includes(table));
  const count = rest.length;
  const summary = rest.every(({ phase }) => phase === "over")
    ? msg("Finished games ({count})", { count })
    : msg("Finished and older games ({count})", { count });
  find("#mine").hidden = !tables.length;
  find("#unfinished").hidden = !unfinished.length;
  find("#history").hidden = !rest.length;
  fill(find("#unfinished"), ...unfinished.map(entry));
  fill(find("#finished"), ...rest.map(entry));
  fill(find("#history summary"), summary);
}

/** @param {Summary} table */
function entry(table) {
  const { id, game, practice } = table;
  const title = titles[game] ?? game;
  const facts = [company(table), score(table), ago(table.updated)];
  const standing = table.your_turn ? msg("Your turn") : STANDINGS[table.outcome ?? table.phase];
  return html(
    "li",
    {},
    html(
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
        { class: table.your_turn ? "tag brass" : "tag" },
        standing ?? msgIn("a match", "In play"),
      ),
    ),
  );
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
function score({ scores, seat, sides = scores.map((_, at) => [at]) }) {
  if (!scores.some(Boolean)) return "";
  const mine = scores[seat ?? 0];
  const theirs = sides.filter((side) => !side.includes(seat ?? 0)).map(([at]) => scores[at]);
  if (theirs.length === 1) return `${mine}–${theirs[0]}`;
  if (seat === null) return "";
  return plural("you have {count} point", "you have {count} points", { count: mine });
}

/** @param {number} time Seconds since 1970. */
function ago(time) {
  const seconds = Date.now() / 1000 - time;
  const unit = UNITS.find(([, length]) => seconds >= length);
  if (!unit) return msg("just now");
  const words = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  return words.format(-Math.floor(seconds / unit[1]), unit[0]);
}
