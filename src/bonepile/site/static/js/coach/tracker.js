/** The tile tracker: the whole set as a grid, with the counts and what the others lack. */

/** @import { Holding, Tracker } from "./types.js" */

import { fill, html, unseen } from "../site/dom.js";
import { dropdown, labelled } from "../site/fields.js";
import { tileName } from "../widget/notation.js";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function createTracker() {
  const element = html("div", { class: "stack tracker" });
  /** Whose chances the grid shows. */
  let chosen = -1;

  /**
   * @param {Tracker} tracker
   * @param {string[]} names
   */
  function show(tracker, names) {
    const { others, matadors } = tracker;
    const holding = others.find(({ seat }) => seat === chosen) ?? others[0];
    const choose = (/** @type {number} */ seat) => {
      chosen = seat;
      show(tracker, names);
    };
    /** @type {[number, string][]} */
    const seats = others.map(({ seat }) => [seat, names[seat]]);
    const caption = `The chance in 100 that ${names[holding.seat]} holds each tile`;
    return fill(
      element,
      html(
        "ul",
        { class: "known" },
        matadors &&
          html(
            "li",
            {},
            `Matadors: ${matadors.down} down, ${matadors.held} yours, ${matadors.unseen} unseen.`,
          ),
        ...others.map((other) => html("li", {}, html("bdi", {}, names[other.seat]), known(other))),
      ),
      others.length > 1 &&
        labelled("Chances for", dropdown("Chances for", seats, holding.seat, choose)),
      html(
        "div",
        { class: "scroller", role: "group", "aria-label": caption, tabindex: 0 },
        grid(tracker, holding),
      ),
      html(
        "p",
        { class: "explained" },
        `${caption}. A dot is a tile on the table, and a star is yours.`,
      ),
    );
  }

  return { show };
}

/** @param {Holding} holding */
function known({ tiles, lacks, lacks_matador: lacksMatador }) {
  const missing = lacks.map((number) => (number ? String(number) : "blank"));
  if (lacksMatador) missing.push("matador");
  const lack = missing.length && tiles ? `, and no ${EITHER.format(missing)}` : "";
  return ` has ${tiles} ${tiles === 1 ? "tile" : "tiles"}${lack}.`;
}

/**
 * @param {Tracker} tracker
 * @param {Holding} holding
 */
function grid({ numbers, held }, { chances }) {
  /** @param {string} tile */
  function cell(tile) {
    const chance = chances[tile];
    if (chance === undefined) {
      const [look, mark, word] = held.includes(tile)
        ? ["is-mine", "★", "yours"]
        : ["is-down", "·", "down"];
      return html(
        "td",
        { class: look, "data-tile": tile },
        html("span", { "aria-hidden": "true" }, mark),
        unseen(word),
      );
    }
    const isProved = chance === 0 || chance === 1;
    const shown = isProved ? chance * 100 : Math.min(Math.max(Math.round(chance * 100), 1), 99);
    return html("td", { class: `heat-${Math.ceil(chance * 4)}`, "data-tile": tile }, shown);
  }
  const heading = (/** @type {string} */ text) => html("th", { scope: "row" }, text);
  return html(
    "table",
    { class: "set" },
    html(
      "thead",
      {},
      html("tr", {}, html("td"), ...numbers.map((_, low) => html("th", { scope: "col" }, low))),
    ),
    html(
      "tbody",
      {},
      ...numbers.map((_, high) =>
        html(
          "tr",
          {},
          heading(String(high)),
          ...numbers.map((_, low) => cell(tileName(high, low))),
        ),
      ),
    ),
    html(
      "tfoot",
      {},
      html("tr", {}, heading("Unseen"), ...numbers.map((count) => html("td", {}, count.unseen))),
    ),
  );
}
