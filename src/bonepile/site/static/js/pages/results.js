/** The results page: matches by game and opponent, ratings, and the score against each friend. */

/** @import { Tally } from "../site/api.js" */
/** @import { Player } from "../site/player.js" */

import { isStatic, url } from "../site/addresses.js";
import { myTables } from "../site/api.js";
import { fill, find, html, pageData } from "../site/dom.js";
import { figureRow, figureTable } from "../site/figures.js";
import { msg, msgIn, plural } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { percent } from "../site/numbers.js";
import { currentPlayer } from "../site/player.js";
import { request } from "../site/transport.js";
import { ratingGraph } from "./rating-graph.js";

/** @typedef {{ won: number, lost: number, tied: number }} Score */

/** @type {Record<string, string>} */
const titles = pageData("titles");
/** @type {import("../site/fields.js").Bots} */
const { levels, titles: botTitles } = pageData("bots");

const HEADINGS = [
  msg("Against"),
  msgIn("number of matches", "Won"),
  msgIn("number of matches", "Lost"),
  msgIn("number of matches", "Tied"),
  msgIn("share of matches", "Wins"),
];

show().catch(toastError);

async function show() {
  const [player, { results }] = await Promise.all([currentPlayer(), myTables({ limit: "1" })]);
  const games = Object.keys(titles).filter((game) => results.some((row) => row.game === game));
  find("#no-results").hidden = games.length > 0;
  const tallies = (/** @type {string} */ game) => results.filter((row) => row.game === game);
  fill(find("#results"), ...games.map((game) => card(game, tallies(game), player?.ratings[game])));
  if (player && !isStatic) await showFriends();
}

/**
 * @param {string} game
 * @param {Tally[]} tallies
 * @param {Player["ratings"][string]} [rating]
 */
function card(game, tallies, rating) {
  const rank = (/** @type {Tally} */ { level }) => levels.findIndex(({ name }) => name === level);
  const rows = tallies
    .sort((one, other) => rank(one) - rank(other))
    .map((tally) => {
      const against = tally.level ? botTitles[tally.level] : msg("People");
      return row(against, `game=${game}&level=${tally.level ?? "people"}`, tally);
    });
  const title = html("h2", {}, titles[game]);
  const rated = rating && ratingPart(game, rating);
  return html("section", { class: "card stack" }, title, rated, figureTable(HEADINGS, rows));
}

/**
 * @param {string} game
 * @param {Player["ratings"][string]} rating
 */
function ratingPart(game, { rating, provisional, matches }) {
  const values = { rating, count: matches };
  const text = provisional
    ? plural(
        "Provisional rating {rating}, after {count} rated match.",
        "Provisional rating {rating}, after {count} rated matches.",
        values,
      )
    : plural(
        "Rating {rating}, after {count} rated match.",
        "Rating {rating}, after {count} rated matches.",
        values,
      );
  const part = html("div", { class: "stack" }, html("p", {}, text));
  if (matches > 1) {
    request(`/api/me/ratings/${game}`).then(
      ({ ratings }) => part.append(ratingGraph(ratings)),
      toastError,
    );
  }
  return part;
}

async function showFriends() {
  /** @type {{ friends: (Score & { player: string, name: string | null })[] }} */
  const { friends } = await request("/api/me/friends");
  const rows = friends
    .filter(({ won, lost, tied }) => won + lost + tied)
    .map((one) => row(one.name ?? msg("A player with no name"), `opponent=${one.player}`, one));
  find("#friends").hidden = !rows.length;
  find("#friends").append(figureTable(HEADINGS, rows));
}

/**
 * @param {string} against
 * @param {string} filter Picks the games behind the row.
 * @param {Score} score
 */
function row(against, filter, { won, lost, tied }) {
  const link = html("a", { href: url(`/games?${filter}`) }, html("bdi", {}, against));
  return figureRow(link, [won, lost, tied, percent(won / (won + lost + tied))]);
}
