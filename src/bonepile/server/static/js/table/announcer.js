/** Telling the player what happens by other means than the table: speech, sound and the title. */

/** @import { Dealt } from "./types.js" */

import { find, html } from "../site/dom.js";
import { animationTime } from "../site/settings.js";
import { spoken, tileOf } from "../widget/notation.js";
import { bySeat } from "./facts.js";
import { sound } from "./sound.js";

const LINES_KEPT = 20;
const region = find("#speech");
const pageTitle = document.title;

/** @param {string} text */
export function speak(text) {
  region.append(html("p", {}, spoken(text)));
  if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}

/** @param {Dealt | null} state */
const isMyTurn = (state) => state?.view.turn != null && state.view.turn === state.seat;

/**
 * @param {Dealt | null} before
 * @param {Dealt} state
 */
export function announce(before, state) {
  const { view, words } = state;
  document.title = isMyTurn(state) ? `Your turn · ${pageTitle}` : pageTitle;
  const old = before?.view.hand_number === view.hand_number ? before.view : null;
  if (old?.history.length === view.history.length && old.hand_over === view.hand_over) return;
  const lines = old ? words.events.slice(old.history.length) : [`${words.stage}.`];
  if (old && old.history.length > view.history.length) lines.push("The move was taken back.");
  if (view.hand_over) {
    lines.push(words.result?.headline ?? words.turn, ...(words.result?.scoring ?? []));
    lines.push(words.match_result ?? "");
  } else if (isMyTurn(state)) lines.push(words.turn, words.duty ?? "");
  speak(lines.join(" ").trim());

  const last = old && view.history.at(-1)?.move;
  if (last) sound(tileOf(last) ? "tile" : last, tileOf(last) ? animationTime() * 0.6 : 0);
  if (old && view.hand_over) sound("end");
  else if (isMyTurn(state) && before?.view.turn !== view.turn) sound("turn", animationTime());
}

/**
 * What can be read out on request.
 * @type {Map<string, (state: Dealt) => string>}
 */
export const READINGS = new Map([
  ["ends", readEnds],
  ["hand", readHand],
  [
    "counts",
    (state) =>
      `Tiles: ${bySeat(state, state.view.tile_counts)}, boneyard ${state.view.boneyard_count}.`,
  ],
  ["score", (state) => `${state.words.stage}. Score: ${bySeat(state, state.view.scores)}.`],
  ["last", ({ words }) => `${words.events.at(-1) ?? "No moves yet."} ${words.turn}`],
]);

/** @param {Dealt} state */
function readEnds({ view, words }) {
  const ends = view.ends.map((end) => {
    return words.ends[end.name].text + (end.is_available ? "" : " It is closed.");
  });
  if (words.count) ends.push(`The count is ${words.count}.`);
  return ends.join(" ") || "No end is open.";
}

/** @param {Dealt} state */
function readHand({ view, words }) {
  if (!view.hand.length) return "You hold no tiles.";
  const tiles = view.hand.map((tile) => (words.matadors.includes(tile) ? `${tile} matador` : tile));
  const playable = Object.keys(words.choices);
  return `You hold ${tiles.join(", ")}.${playable.length ? ` You can play ${playable.join(", ")}.` : ""}`;
}
