/** The results page: this browser's matches, by game and opponent. */

/** @import { Tally } from "../site/api.js" */

import { myTables } from "../site/api.js";
import { fill, find, html, pageData } from "../site/dom.js";
import { figureRow, figureTable } from "../site/figures.js";
import { language, msg, msgIn } from "../site/i18n.js";
import { toastError } from "../site/notices.js";

/** @type {Record<string, string>} */
const titles = pageData("titles");
/** @type {import("../site/fields.js").Bots} */
const { levels } = pageData("bots");

const percent = new Intl.NumberFormat(language, { style: "percent" });
const OUTCOMES = /** @type {const} */ (["won", "lost", "tied"]);

myTables().then(({ results }) => {
  const games = Object.keys(titles).filter((game) => results.some((row) => row.game === game));
  find("#no-results").hidden = games.length > 0;
  const tallies = (/** @type {string} */ game) => results.filter((row) => row.game === game);
  fill(find("#results"), ...games.map((game) => card(titles[game], tallies(game))));
}, toastError);

/**
 * @param {string} title
 * @param {Tally[]} tallies
 */
function card(title, tallies) {
  const rank = (/** @type {string | null} */ level) =>
    levels.findIndex(({ name }) => name === level);
  const met = [...new Set(tallies.map(({ level }) => level))].sort((a, b) => rank(a) - rank(b));
  const headings = [
    msg("Against"),
    msgIn("number of matches", "Won"),
    msgIn("number of matches", "Lost"),
    msgIn("number of matches", "Tied"),
    msgIn("share of matches", "Wins"),
  ];
  const rows = met.map((level) => {
    const same = tallies.filter((tally) => tally.level === level);
    const counts = OUTCOMES.map((outcome) => same.reduce((sum, tally) => sum + tally[outcome], 0));
    const share = percent.format(counts[0] / counts.reduce((sum, count) => sum + count));
    return figureRow(levels[rank(level)]?.title ?? level ?? msg("People"), [...counts, share]);
  });
  return html("section", { class: "card" }, html("h2", {}, title), figureTable(headings, rows));
}
