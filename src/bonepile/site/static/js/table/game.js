/** The table widget joined to the server: moving, looking back, and what covers the hand when. */

/** @import { Client, Dealt } from "./types.js" */

import { find } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { messageOf, toast, toastError } from "../site/notices.js";
import { animationTime, moveTime, onSettingsChange, settings } from "../site/settings.js";
import { tileOf } from "../widget/notation.js";
import { createTable } from "../widget/table.js";
import { announce, speak } from "./announcer.js";
import { sinceLastMove } from "./catching-up.js";
import { curtain, lookingBack, veiled, watching } from "./hand-covers.js";
import { createMoveList } from "./move-list.js";
import { READINGS, readingNamed } from "./read-aloud.js";
import { createResult } from "./result.js";
import { showScoreSheet } from "./score-sheet.js";
import { isDealt, isShared } from "./state-queries.js";

/** @param {Client} client */
export function createGame(client) {
  /** @type {Dealt} */
  let state;
  /** An earlier position that is being looked at, and the one last asked for. @type {Dealt | null} */
  let past = null;
  /** @type {number | null} */
  let wanted = null;
  /** On a shared device, whether the player on turn has asked to see their tiles. */
  let isRevealed = false;
  /** The version that a move was sent from, until it is answered. */
  let movingFrom = -1;
  let resultIsDue = false;
  let forcedTimer = 0;

  const table = createTable(find("#table"), { move, explain });
  const moves = createMoveList(lookAt);
  const result = createResult(client);

  const isCurtained = () => isShared(state) && !state.view.hand_over && !isRevealed;
  const visible = () => (isCurtained() ? veiled(state) : state);

  function draw() {
    const now = visible();
    if (past) table.set({ ...veiled(past), seats: state.seats });
    else if (movingFrom !== state.version) table.set(now);
    const covering = cover();
    const isNew = covering && !covering.isConnected;
    table.cover(covering);
    if (isNew && state.seat !== null) takeFocus(covering.querySelector("h2[tabindex], .brass"));
    moves.show(now.words.events, wanted ?? now.words.events.length);
    showScoreSheet(now);
    playForcedMove();
  }

  function cover() {
    if (past) return lookingBack(veiled(past), resume);
    if (state.view.hand_over && resultIsDue) {
      result.show(state);
      return result.element;
    }
    if (isCurtained()) return curtain(state, reveal);
    return state.seat === null ? watching(state, client) : null;
  }

  function reveal() {
    isRevealed = true;
    draw();
  }

  function resume() {
    [past, wanted] = [null, null];
    draw();
  }

  /** @param {number} count */
  async function lookAt(count) {
    if (count >= state.view.history.length) return resume();
    wanted = count;
    moves.show(visible().words.events, count);
    const answer = await client.stateAfter(count).catch(toastError);
    if (wanted !== count) return;
    if (!answer || !isDealt(answer)) return resume();
    past = answer;
    draw();
    speak(veiled(answer).words.events.at(-1) ?? msg("The start of the hand."));
  }

  /** @param {string} text */
  async function move(text) {
    const { version, view } = state;
    movingFrom = version;
    try {
      const after = await client.move(text, version);
      const at = view.history.length;
      const isMade = after.view?.history[at]?.move === text && !after.made_by[at];
      if (!isMade && after.view?.hand_number === view.hand_number) {
        toast(msg("The game went on before your move arrived, so it was not made."));
      }
    } catch (error) {
      if (movingFrom === version) movingFrom = -1;
      table.set(visible());
      table.say(messageOf(error));
    }
  }

  /** @param {string} attempt */
  function explain(attempt) {
    if (state.view.turn !== state.seat)
      return Promise.resolve(`${msg("Not yet.")} ${state.words.turn}`);
    return client.check(attempt).then(({ refusal }) => refusal?.message ?? "", messageOf);
  }

  function playForcedMove() {
    clearTimeout(forcedTimer);
    const [only, ...others] = visible().view.legal_moves;
    if (!settings.autoForced || past || !only || others.length || tileOf(only)) return;
    forcedTimer = setTimeout(() => table.play(only), moveTime() * 1.5);
  }
  onSettingsChange(() => state && playForcedMove());
  // Any complaint about the connection is out of date.
  client.onConnection((isOnline) => isOnline && state && catchUp());
  document.addEventListener("visibilitychange", () => !document.hidden && state && catchUp());

  const catchUp = () => table.say(sinceLastMove(visible()));

  /** @param {keyof typeof READINGS} name */
  function read(name) {
    table.say(READINGS[name](visible()));
  }

  return {
    read,
    step: moves.step,
    resume: () => wanted !== null && resume(),

    /** Whatever is the one thing to do that is not laying a tile. */
    proceed() {
      const word = visible().view.legal_moves.find((it) => !tileOf(it));
      if (past) resume();
      else if (isCurtained()) return;
      else if (state.view.hand_over) result.mainButton()?.click();
      else if (word) table.play(word);
      else explain("draw").then(table.say);
    },

    /**
     * A typed move, or the name of a reading. Gives false if it was refused.
     * @param {string} text
     */
    async type(text) {
      const reading = readingNamed(text);
      if (reading) {
        read(reading);
        return true;
      }
      if (isCurtained()) {
        table.say(msg("Show your tiles first."));
        return false;
      }
      if (past) resume();
      const answer = await client.check(text).catch(toastError);
      if (answer?.move) table.play(answer.move);
      else table.say(answer?.refusal?.message ?? "");
      return Boolean(answer?.move);
    },

    /** @param {Dealt} next */
    show(next) {
      const before = state ? visible() : null;
      // The device is passed on with the turn, and may have been put down if the clock moved.
      const hasTimedOut = next.view.history.some(
        ({ seat }, at) =>
          at >= (before?.view.history.length ?? 0) && seat === next.seat && next.made_by[at],
      );
      const isSameHolder =
        state?.seat === next.seat && before?.view.hand_number === next.view.hand_number;
      if (hasTimedOut || !isSameHolder) isRevealed = false;
      state = next;
      const goesOn =
        before?.view.hand_number === next.view.hand_number &&
        before.view.history.length <= next.view.history.length;
      if (!goesOn) [past, wanted] = [null, null];
      // The last tile lands, and is seen, before the result comes up.
      const pause = before && !before.view.hand_over ? animationTime() * 2.5 : 0;
      if (!next.view.hand_over) resultIsDue = false;
      else if (pause) {
        setTimeout(() => {
          resultIsDue = state.view.hand_over;
          draw();
        }, pause);
      } else if (!before?.view.hand_over) resultIsDue = true;
      draw();
      announce(before, visible());
      if (!before) catchUp();
    },
  };
}

/**
 * Focus a button, unless the player is busy elsewhere on the page.
 * @param {HTMLElement | null} button
 */
function takeFocus(button) {
  const focused = document.activeElement;
  const isFree = focused === document.body || focused?.closest("#table");
  // Taking the focus would close the sheet, and with it any look at an earlier move.
  if (isFree && !document.querySelector("#panel.is-open")) button?.focus();
}
