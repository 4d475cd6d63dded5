/** Every puzzle, by game, theme and difficulty, with those solved and missed. */

import { url } from "../site/addresses.js";
import { fill, find, html, pageData, unseen } from "../site/dom.js";
import { dropdown, labelled } from "../site/fields.js";
import { msg, msgIn, plural } from "../site/i18n.js";
import { recall, remember } from "../site/store.js";
import { puzzlesTried } from "./saved-progress.js";

/** @typedef {string | number | null} Wish */

/** @type {{ puzzles: Wish[][] } & Record<"games" | "themes" | "difficulties", [Wish, string][]>} */
const index = pageData("index");
const STATES = { new: msg("Not tried"), missed: msg("Missed"), solved: msg("Solved") };
const MARKS = { new: "", missed: "✗", solved: "✓" };
/** In the order of a puzzle's entry in the index, and last its state. @type {[string, [Wish, string][]][]} */
const FILTERS = [
  [msg("Game"), index.games],
  [msg("Theme"), index.themes],
  [msg("Difficulty"), index.difficulties],
  [msgIn("which puzzles", "Show"), Object.entries(STATES)],
];

/** @type {Wish[]} */
const wishes = recall("puzzle-filters", [null, null, null, null]);

async function draw() {
  const tried = await puzzlesTried();
  const listed = index.puzzles
    .map((traits, at) => {
      const own = tried[at + 1];
      /** @type {keyof typeof STATES} */
      const state = own ? (own.is_solved ? "solved" : "missed") : "new";
      return { number: at + 1, state, traits: [...traits, state] };
    })
    .filter(({ traits }) => wishes.every((wish, at) => wish === null || wish === traits[at]));
  remember(
    "puzzles-listed",
    listed.map(({ number }) => number),
  );
  const links = listed.map(({ number, state }) => {
    const mark = html("span", { "aria-hidden": "true" }, MARKS[state]);
    const link = { class: `is-${state}`, href: url(`/puzzle/${number}`) };
    return html("li", {}, html("a", link, number, mark, state !== "new" && unseen(STATES[state])));
  });
  const values = {
    count: listed.length,
    solved: listed.filter((one) => one.state === "solved").length,
  };
  fill(
    find("#tally"),
    plural("{count} puzzle, {solved} solved.", "{count} puzzles, {solved} solved.", values),
  );
  fill(find("#list"), ...links);
}

const fields = FILTERS.map(([label, choices], at) => {
  const choose = (/** @type {Wish} */ wish) => {
    wishes[at] = wish;
    remember("puzzle-filters", wishes);
    draw();
  };
  return labelled(
    label,
    dropdown(label, [[null, msgIn("no filter", "All")], ...choices], wishes[at], choose),
  );
});
fill(find("#filters"), ...fields);
// Also on coming back from a puzzle, when the browser shows the page that it kept.
addEventListener("pageshow", ({ persisted }) => persisted && draw());
draw();
