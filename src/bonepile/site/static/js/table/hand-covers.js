/** What stands in the place of the hand when there is none to show. */

/** @import { Client, Dealt } from "./types.js" */

import { button, html, refill, set } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { openPanel } from "./panel.js";
import { hasOpenSeat } from "./state-queries.js";

/** For this long after the curtain falls, a tap still comes from the player who has just moved. */
const HANDOVER_TIME = 1000;

const element = html("div", { class: "curtain stack" });

/**
 * Between turns on a shared device.
 * @param {Dealt} state
 * @param {() => void} reveal
 */
export function curtain({ seats, seat, view }, reveal) {
  const name = seats[seat ?? 0].name ?? "";
  refill(element, ["curtain", seat, name, view.hand_number], () => {
    const heading = html(
      "h2",
      { tabindex: -1, "data-key": "curtain" },
      msg("Pass to {name}", { name }),
    );
    // The focus stays on the heading, so that a stray Enter or Space shows nothing.
    const press = () => lift.hasAttribute("aria-disabled") || reveal();
    const lift = button(msg("Show my tiles"), press, "brass large");
    set(lift, { "aria-disabled": "true", "data-key": null });
    set(lift, { mousedown: (event) => event.preventDefault() });
    setTimeout(() => set(lift, { "aria-disabled": null }), HANDOVER_TIME);
    return [heading, lift];
  });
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
    const { drawn, seat } = view.history[index];
    return drawn ? msg("{name} drew a tile.", { name: state.seats[seat].name ?? "" }) : text;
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
  const number = words.events.length;
  const event = words.events[number - 1];
  refill(element, ["past", number], () => [
    html(
      "p",
      {},
      event ? msg("Move {number}: {event}", { number, event }) : msg("Before the first move."),
    ),
    button(msg("Back to the game"), resume, "brass"),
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
        ? button(msg("Take the open seat"), () => client.join({}).catch(toastError), "brass")
        : html("p", { class: "fair" }, msg("You are watching, so you see nobody’s tiles.")),
      !state.you && button(msg("Give your name"), () => openPanel("people")),
    ],
  );
  return element;
}
