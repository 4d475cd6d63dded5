/** The line under the bar that says why nothing is happening. */

/** @import { Client, State } from "./types.js" */

import { find, html, refill } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { openPanel } from "./panel.js";
import { usualBot } from "./seat-list.js";
import { isUnhurried } from "./state-queries.js";

const banner = find("#banner");

/**
 * It stays until the next state arrives.
 * @param {string} text
 */
export function showTrouble(text) {
  refill(banner, text, () => [text]);
}

/**
 * @param {State} state
 * @param {Client} client
 */
export function showAbsence(state, client) {
  const [text, label, click, seat] = absence(state, client) ?? [];
  refill(banner, [text, label, seat], () => [
    text,
    label && " ",
    label && html("button", { type: "button", click }, label),
  ]);
}

/**
 * @param {State} state
 * @param {Client} client
 * @returns {[text: string, label?: string, act?: () => unknown, seat?: number] | undefined}
 */
function absence(state, client) {
  const { seats, view, phase, you } = state;
  if (phase === "over" || phase === "waiting") return;
  if (you?.may.includes("return")) {
    return [
      msg("The computer is playing for you."),
      msg("Take my seat back"),
      () => client.act("return"),
    ];
  }
  const seat = seats.findIndex(
    ({ away, kind, ready }, at) =>
      kind !== "bot" &&
      (away || kind === "open") &&
      (phase === "between" ? !ready : at === view?.turn),
  );
  if (seat < 0) return;
  const { name, offers } = seats[seat];
  const offersBot = offers.includes("bot");
  if (name === null) {
    const text = msg("A seat is waiting for a player.");
    return offersBot ? [text, msg("Fill the seat"), () => openPanel("people")] : [text];
  }
  // Between the moves of a game that takes days, everybody is away.
  if (isUnhurried(state)) return;
  const text = msg("{name} is away.", { name });
  const standIn = () => client.act("seat", { seat, to: usualBot });
  return offersBot ? [text, msg("Let the computer stand in"), standIn, seat] : [text];
}
