/** The table widget joined to the server: moving, looking back, and what covers the hand when. */

/** @import { Client, Dealt } from "./types.js" */

import { find } from "../site/dom.js";
import { messageOf, toastError } from "../site/notices.js";
import { animationTime, moveTime, onSettingsChange, settings } from "../site/settings.js";
import { Refusal } from "../site/transport.js";
import { tileOf } from "../widget/notation.js";
import { createTable } from "../widget/table.js";
import { announce, speak } from "./announcer.js";
import { curtain, lookingBack, veiled, watching } from "./covers.js";
import { isDealt, isShared } from "./facts.js";
import { createMoveList } from "./move-list.js";
import { READINGS } from "./readings.js";
import { createResult } from "./result.js";
import { showScoreSheet } from "./score-sheet.js";

/** @param {Client} client */
export function createGame(client) {
  /** @type {Dealt} */
  let state;
  /** An earlier position that is being looked at, and the one last asked for. @type {Dealt | null} */
  let past = null;
  /** @type {number | null} */
  let wanted = null;
  /** On a shared device, the hand and the seat whose tiles may be seen. */
  let revealed = "";
  /** The version that a move was sent from, until it is answered. */
  let movingFrom = -1;
  let resultIsDue = false;
  let forcedTimer = 0;

  const table = createTable(find("#table"), { move, explain });
  const moves = createMoveList(lookAt);
  const result = createResult(client);

  const holder = () => `${state.view.hand_number} ${state.seat}`;
  const isCurtained = () => isShared(state) && !state.view.hand_over && revealed !== holder();
  const visible = () => (isCurtained() ? veiled(state) : state);

  function draw() {
    const now = visible();
    if (past) table.set({ ...veiled(past), seats: state.seats });
    else if (movingFrom !== state.version) table.set(now);
    const covering = cover();
    const isNew = covering && !covering.isConnected;
    table.cover(covering);
    if (isNew && state.seat !== null) takeFocus(covering.querySelector(".brass"));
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
    revealed = holder();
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
    speak(veiled(answer).words.events.at(-1) ?? "The start of the hand.");
  }

  /** @param {string} text */
  async function move(text) {
    const from = state.version;
    movingFrom = from;
    try {
      await client.move(text, from);
    } catch (error) {
      if (movingFrom === from) movingFrom = -1;
      table.set(visible());
      // A stale move needs no words: the newer position is on its way.
      if (!(error instanceof Refusal && error.code === "stale")) table.say(messageOf(error));
    }
  }

  /** @param {string} attempt */
  function explain(attempt) {
    if (state.view.turn !== state.seat) return Promise.resolve(`Not yet. ${state.words.turn}`);
    return client.check(attempt).then(({ refusal }) => refusal?.message ?? "", messageOf);
  }

  function playForcedMove() {
    clearTimeout(forcedTimer);
    const [only, ...others] = visible().view.legal_moves;
    if (!settings.autoForced || past || !only || others.length || tileOf(only)) return;
    forcedTimer = setTimeout(() => table.play(only), moveTime() * 1.5);
  }
  onSettingsChange(() => state && playForcedMove());

  /** @param {string} name */
  function read(name) {
    table.say(READINGS.get(name)?.(visible()) ?? "");
  }

  return {
    read,
    step: moves.step,
    resume: () => wanted !== null && resume(),

    /** Whatever is the one thing to do that is not laying a tile. */
    proceed() {
      const word = visible().view.legal_moves.find((it) => !tileOf(it));
      if (past) resume();
      else if (isCurtained()) reveal();
      else if (state.view.hand_over) result.mainButton()?.click();
      else if (word) table.play(word);
      else explain("draw").then(table.say);
    },

    /**
     * A typed move, or the name of a reading. Gives false if it was refused.
     * @param {string} text
     */
    async type(text) {
      if (READINGS.has(text.toLowerCase())) {
        read(text.toLowerCase());
        return true;
      }
      if (isCurtained()) reveal();
      if (past) resume();
      const answer = await client.check(text).catch(toastError);
      if (answer?.move) table.play(answer.move);
      else table.say(answer?.refusal?.message ?? "");
      return Boolean(answer?.move);
    },

    /** @param {Dealt} next */
    show(next) {
      const before = state ? visible() : null;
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
