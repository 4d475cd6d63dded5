/** What each player was left with, when a hand of the lesson ends. */

/** @import { Moment } from "./types.js" */

import { html } from "../site/dom.js";
import { halvesOf, spoken } from "../widget/notation.js";
import { tilePicture } from "../widget/tile.js";

/**
 * @param {Moment["position"]} position
 * @returns {HTMLElement | null} Null while the hand goes on.
 */
export function reckoning({ view, words, seats }) {
  const { result } = view;
  if (!result) return null;
  const rows = result.tiles_left.map((tiles, seat) =>
    html(
      "li",
      {},
      html("bdi", {}, seats[seat].name),
      html(
        "div",
        {},
        html(
          "div",
          { class: "tile-row", role: "img", "aria-label": spoken(tiles.join(", ")) || "No tiles" },
          ...tiles.map((tile) => tilePicture(...halvesOf(tile))),
        ),
        html("div", { class: "sum" }, words.result?.pips[seat]),
      ),
      html("span", { class: "gain" }, result.points[seat] > 0 && `+${result.points[seat]}`),
    ),
  );
  return html(
    "section",
    { class: "result", "aria-label": "The tiles that were left" },
    html("ul", { class: "left-with" }, ...rows),
    html("footer", { class: "row" }),
  );
}
