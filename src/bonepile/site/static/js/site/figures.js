/** Tables of figures. */

/** @import { Child } from "./dom.js" */

import { html } from "./dom.js";

/**
 * @param {Child} heading
 * @param {Child[]} figures
 */
export function figureRow(heading, figures) {
  const cells = figures.map((figure) => html("td", {}, figure));
  return html("tr", {}, html("th", { scope: "row" }, heading), ...cells);
}

/**
 * @param {string[]} columns The first is over the rows' headings, and may be empty.
 * @param {HTMLElement[]} rows
 * @param {HTMLElement} [total]
 */
export function figureTable(columns, rows, total) {
  const headings = columns.map((name) =>
    name ? html("th", { scope: "col" }, html("bdi", {}, name)) : html("td"),
  );
  return html(
    "table",
    { class: "figures" },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
    total && html("tfoot", {}, total),
  );
}
