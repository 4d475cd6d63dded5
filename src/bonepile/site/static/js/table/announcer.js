/** Telling the player what happens by other means than the table: speech and sound. */

/** @import { Dealt } from "./types.js" */

import { find, html } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { animationTime } from "../site/settings.js";
import { spoken } from "../widget/notation.js";
import { sound, soundMove } from "../widget/sound.js";
import { isMyTurn } from "./state-queries.js";

const LINES_KEPT = 20;
const region = find("#speech");

/** @param {string} text */
export function speak(text) {
  region.append(html("p", {}, spoken(text)));
  if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}

/**
 * @param {Dealt | null} before
 * @param {Dealt} state
 */
export function announce(before, state) {
  const { view, words } = state;
  const old = before?.view.hand_number === view.hand_number ? before.view : null;
  if (old?.history.length === view.history.length && old.hand_over === view.hand_over) return;
  const lines = old ? words.events.slice(old.history.length) : [`${words.stage}.`];
  if (old && old.history.length > view.history.length) lines.push(msg("The move was taken back."));
  if (view.hand_over) {
    lines.push(words.result?.headline ?? words.turn, ...(words.result?.scoring ?? []));
    lines.push(words.match_result ?? "");
  } else if (isMyTurn(state)) lines.push(words.turn, words.duty ?? "");
  speak(lines.join(" ").trim());

  const last = old && view.history.at(-1)?.move;
  if (last) soundMove(last);
  if (old && view.hand_over) sound("end");
  else if (isMyTurn(state) && before?.view.turn !== view.turn) sound("turn", animationTime());
}
