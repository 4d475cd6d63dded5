/** The ways out of a match that is not over, each of which asks first. */

/** @import { Client, State } from "./types.js" */

import { url } from "../site/addresses.js";
import { button } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { confirmed } from "../site/notices.js";
import { isAlone, may } from "./state-queries.js";

/**
 * @param {State} state
 * @param {Client} client
 */
export function waysOut(state, client) {
  async function resign() {
    const hasTwoSides = state.seats.length === 2 || state.rules.teams;
    const detail = hasTwoSides
      ? msg("Your side loses the match. This cannot be undone.")
      : msg("You lose the match, and the computer plays your tiles out. This cannot be undone.");
    if (await confirmed(msg("Resign the match?"), detail, msg("Resign"))) client.act("resign");
  }

  async function leave() {
    const detail =
      state.phase === "waiting"
        ? msg("Your seat opens for somebody else.")
        : msg("It counts as your loss. The computer takes your seat, and the others go on.");
    const isSure = await confirmed(msg("Leave this table?"), detail, msg("Leave"));
    if (isSure && (await client.act("leave"))) location.assign(url("/"));
  }

  async function end() {
    const detail = isAlone(state)
      ? msg("The scores so far decide it. This cannot be undone.")
      : msg("If your side is behind, you lose. Otherwise the match is not counted.");
    if (await confirmed(msg("End the match now?"), detail, msg("End the match"))) client.act("end");
  }

  // Once a rated game has begun, leaving it is the same as resigning.
  const mayLeave = may(state, "leave") && !isAlone(state) && !(state.rated && state.view);
  return [
    may(state, "resign") && button(msg("Resign"), resign, "danger"),
    mayLeave && button(msg("Leave the table"), leave, "danger"),
    may(state, "end") && button(msg("End the match early"), end, "danger"),
  ];
}
