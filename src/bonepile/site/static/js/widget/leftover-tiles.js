/** What each player was left with when a hand ended, and what they scored. */

/** @import { HandResult, Words } from "./types.js" */

import { html } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { tileRow } from "./tile.js";

/**
 * @param {HandResult} result
 * @param {Words} words
 * @param {(string | null)[]} names
 */
export function leftWith({ tiles_left: hands, points }, words, names) {
  const rows = hands.map((tiles, seat) =>
    html(
      "li",
      {},
      html("bdi", {}, names[seat]),
      html(
        "div",
        {},
        tiles.length > 0 && tileRow(tiles, msg("Left with")),
        html("p", { class: "sum" }, tiles.length ? words.result?.pips[seat] : msg("No tiles left")),
      ),
      html("span", { class: "gain" }, points[seat] > 0 && `+${points[seat]}`),
    ),
  );
  return html("ul", { class: "left-with" }, ...rows);
}
