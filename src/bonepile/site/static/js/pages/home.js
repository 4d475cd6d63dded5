/** The home page: a quick start, and this browser's games. */

/** @import { Summary } from "../site/api.js" */

import { url } from "../site/addresses.js";
import { myTables } from "../site/api.js";
import { fill, find, html, pageData } from "../site/dom.js";
import { toastError } from "../site/notices.js";
import { startsTable } from "../site/start-button.js";

/** @type {Record<string, string>} */
const titles = pageData("titles");

/** @type {Record<string, string>} */
const STANDINGS = { won: "Won", lost: "Lost", tied: "Tied", over: "Over", waiting: "Not begun" };

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

const MOST_IN_SIGHT = 6;

startsTable(find("#play", HTMLButtonElement), { game: "matador" });

// The back button brings a page back as it was left, so the list is made on every showing.
addEventListener("pageshow", () => listMyGames().catch(toastError));

async function listMyGames() {
  const { tables } = await myTables();
  const unfinished = tables.filter(({ phase }) => phase !== "over").slice(0, MOST_IN_SIGHT);
  const rest = tables.filter((table) => !unfinished.includes(table));
  const kind = rest.every(({ phase }) => phase === "over") ? "Finished" : "Finished and older";
  find("#mine").hidden = !tables.length;
  find("#unfinished").hidden = !unfinished.length;
  find("#history").hidden = !rest.length;
  fill(find("#unfinished"), ...unfinished.map(entry));
  fill(find("#finished"), ...rest.map(entry));
  fill(find("#history summary"), `${kind} games (${rest.length})`);
}

/** @param {Summary} table */
function entry(table) {
  const { id, game, names, seat, scores, practice } = table;
  const others = names.filter((name, at) => name && at !== seat);
  const mineFirst = scores.map((_, step) => scores[((seat ?? 0) + step) % scores.length]);
  const facts = [
    others.length && `${seat === null ? "watching" : "with"} ${others.join(", ")}`,
    scores.some(Boolean) && mineFirst.join("–"),
    ago(table.updated),
  ];
  const standing = table.your_turn ? "Your turn" : STANDINGS[table.outcome ?? table.phase];
  return html(
    "li",
    {},
    html(
      "a",
      { class: "card", href: url(`/t/${id}`) },
      html(
        "span",
        { class: "grow" },
        html("strong", {}, titles[game] ?? game, practice && " (practice)"),
        html("span", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
      ),
      html("span", { class: table.your_turn ? "tag brass" : "tag" }, standing ?? "In play"),
    ),
  );
}

/** @param {number} time Seconds since 1970. */
function ago(time) {
  const seconds = Date.now() / 1000 - time;
  const unit = UNITS.find(([, length]) => seconds >= length);
  if (!unit) return "just now";
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return words.format(-Math.floor(seconds / unit[1]), unit[0]);
}
