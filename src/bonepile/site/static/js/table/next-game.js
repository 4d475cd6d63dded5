/** Going round the games in which it is the player's turn, from a table that is played over days. */

/** @import { State } from "./types.js" */

import { isStatic, url } from "../site/addresses.js";
import { fill, find, html } from "../site/dom.js";
import { msg, plural } from "../site/i18n.js";
import { request } from "../site/transport.js";
import { isMyTurn, isUnhurried } from "./state-queries.js";

const bar = find("#next-game");

/** @type {State | undefined} */
let state;

async function refresh() {
  if (isStatic || document.hidden || !state?.you?.seats.length || !isUnhurried(state)) return;
  if (!state.seats[state.you.seats[0]].player) return;
  const { id } = state;
  /** @type {{ tables: { id: string, awaited: boolean }[] }} */
  const { tables } = await request("/api/me/tables?limit=1").catch(() => ({ tables: [] }));
  // In the order of their ids, so that a game that is passed over comes round again.
  const waiting = tables
    .flatMap((table) => (table.awaited && table.id !== id ? [table.id] : []))
    .sort();
  const next = waiting.find((other) => other > id) ?? waiting[0];
  const count = waiting.length;
  if (!count) fill(bar);
  else {
    fill(
      bar,
      plural("Your turn in {count} other game.", "Your turn in {count} other games.", { count }),
      " ",
      html("a", { href: url(`/t/${next}`), "data-key": "next" }, msg("Next game")),
    );
  }
}
document.addEventListener("visibilitychange", refresh);

/** @param {State} next */
export function showNextGame(next) {
  const isDue = !state || isMyTurn(next) !== isMyTurn(state) || next.phase !== state.phase;
  state = next;
  if (isDue) refresh();
}
