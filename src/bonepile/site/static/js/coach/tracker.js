/** The tile tracker: the whole set as a grid, with the counts and what the others lack. */

/** @import { Holding, Tracker } from "./types.js" */

import { fill, html, unseen } from "../site/dom.js";
import { dropdown, labelled } from "../site/fields.js";
import { msg, oneOf, plural } from "../site/i18n.js";
import { tileName } from "../widget/notation.js";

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
    const caption = msg("The chance in 100 that {name} holds each tile.", {
      name: names[holding.seat],
    });
    return fill(
      element,
      html(
        "ul",
        { class: "known" },
        matadors &&
          html(
            "li",
            {},
            msg("Matadors: {down} down, {held} yours, {unseen} unseen.", { ...matadors }),
          ),
        ...others.map((other) => html("li", {}, known(other, names[other.seat]))),
      ),
      others.length > 1 &&
        labelled(msg("Chances for"), dropdown(msg("Chances for"), seats, holding.seat, choose)),
      html(
        "div",
        { class: "scroller", role: "group", "aria-label": caption, tabindex: 0 },
        grid(tracker, holding),
      ),
      html(
        "p",
        { class: "explained" },
        `${caption} ${msg("A dot is a tile on the table, and a star is yours.")}`,
      ),
    );
  }

  return { show };
}

/**
 * @param {Holding} holding
 * @param {string} name
 */
function known({ tiles: count, lacks, lacks_matador: lacksMatador }, name) {
  const missing = lacks.map((number) => (number ? String(number) : msg("blank")));
  if (lacksMatador) missing.push(msg("matador"));
  if (!missing.length || !count) {
    return plural("{name} has {count} tile.", "{name} has {count} tiles.", { name, count });
  }
  return plural(
    "{name} has {count} tile, and no {missing}.",
    "{name} has {count} tiles, and no {missing}.",
    { name, count, missing: oneOf(missing) },
  );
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
        ? ["is-mine", "★", msg("in your hand")]
        : ["is-down", "·", msg("on the table")];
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
      html(
        "tr",
        {},
        heading(msg("Unseen")),
        ...numbers.map((count) => html("td", {}, count.unseen)),
      ),
    ),
  );
}
