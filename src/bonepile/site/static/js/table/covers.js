/** What stands in the place of the hand when there is none to show. */

/** @import { Client, Dealt } from "./types.js" */

import { button, html, refill } from "../site/dom.js";
import { toastError } from "../site/notices.js";
import { hasOpenSeat } from "./facts.js";
import { openPanel } from "./panel.js";

const element = html("div", { class: "curtain stack" });

/**
 * Between turns on a shared device.
 * @param {Dealt} state
 * @param {() => void} reveal
 */
export function curtain({ seats, seat }, reveal) {
  const { name } = seats[seat ?? 0];
  refill(element, ["curtain", seat, name], () => [
    html("h2", {}, `Pass to ${name}`),
    button("Show my tiles", reveal, "brass large"),
  ]);
  return element;
}

/**
 * The same state with nothing in it that only its seat may see.
 * @param {Dealt} state
 * @returns {Dealt}
 */
export function veiled(state) {
  const { view, words } = state;
  const events = words.events.map((text, index) => {
    const { drawn } = view.history[index];
    return drawn ? text.replace(new RegExp(`${drawn}\\.$`), "a tile.") : text;
  });
  return {
    ...state,
    view: { ...view, hand: [], legal_moves: [] },
    words: { ...words, events, duty: null, choices: {}, matadors: [] },
  };
}

/**
 * While an earlier position is on the table.
 * @param {Dealt} past
 * @param {() => void} resume
 */
export function lookingBack({ words }, resume) {
  const count = words.events.length;
  refill(element, ["past", count], () => [
    html("p", {}, count ? `Move ${count}: ${words.events.at(-1)}` : "Before the first move."),
    button("Back to the game", resume, "brass"),
  ]);
  return element;
}

/**
 * @param {Dealt} state
 * @param {Client} client
 */
export function watching(state, client) {
  const { words } = state;
  refill(
    element,
    ["watching", words.turn, words.events.at(-1), hasOpenSeat(state), !state.you],
    () => [
      html("p", {}, html("strong", {}, words.turn), " ", words.events.at(-1)),
      hasOpenSeat(state)
        ? button("Take the open seat", () => client.join({}).catch(toastError), "brass")
        : html("p", { class: "fair" }, "You are watching, so you see nobody’s tiles."),
      !state.you && button("Give your name, to be offered a seat", () => openPanel("people")),
    ],
  );
  return element;
}
