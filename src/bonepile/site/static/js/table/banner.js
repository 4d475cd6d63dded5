/** The line under the bar that says why nothing is happening. */

/** @import { State } from "./types.js" */

import { find, html, refill } from "../site/dom.js";
import { openPanel } from "./panel.js";

const banner = find("#banner");

/**
 * It stays until the next state arrives.
 * @param {string} text
 */
export function showTrouble(text) {
  refill(banner, text, () => [text]);
}

/** @param {State} state */
export function showAbsence({ seats, view, phase, you }) {
  const awaited = seats.find(
    ({ away, kind, ready }, at) =>
      (away || kind === "open") && (phase === "between" ? !ready : at === view?.turn),
  );
  refill(banner, [awaited?.name, awaited?.kind, you?.is_host], () => {
    if (!awaited) return [];
    const click = () => openPanel("people");
    return [
      awaited.name ? `${awaited.name} is away.` : "A seat is waiting for a player.",
      you?.is_host && html("button", { type: "button", click }, "Hand the seat over"),
    ];
  });
}
