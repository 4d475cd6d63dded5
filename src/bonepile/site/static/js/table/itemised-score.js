/** What each side scored in a hand, item by item. */

/** @import { Words } from "../widget/types.js" */

import { html } from "../site/dom.js";
import { msg } from "../site/i18n.js";

/**
 * Null if no side has more than one item, as then there is nothing to add up.
 * @param {Words} words
 */
export function bill({ result, score_sheet: { columns, sides } }) {
  const bySide = sides.map(
    ([seat]) => result?.items.filter(({ side }) => side.includes(seat)) ?? [],
  );
  if (bySide.every((items) => items.length < 2)) return null;
  const tables = bySide.map((items, at) => {
    const total = items.reduce((sum, { points }) => sum + points, 0);
    return (
      items.length > 0 &&
      html(
        "table",
        {},
        html("caption", {}, html("bdi", {}, columns[at])),
        html("tbody", {}, ...items.map(({ label, points }) => row(label, points))),
        items.length > 1 && html("tfoot", {}, row(msg("Total"), total)),
      )
    );
  });
  return html("div", { class: "bill" }, ...tables);
}

/**
 * @param {string} label
 * @param {number} points
 */
function row(label, points) {
  const figure = points < 0 ? `−${-points}` : `+${points}`;
  return html("tr", {}, html("th", { scope: "row" }, label), html("td", {}, figure));
}
