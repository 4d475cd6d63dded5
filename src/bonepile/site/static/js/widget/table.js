/**
 * The table widget. It is handed positions and reports moves; it knows no rules and no server.
 *
 *     const table = createTable(element, { move, explain });
 *     table.set(state);
 *
 * The page needs the sprite of the base template, and the style sheets board, widget, players, tray
 * and hand.
 */

/** @import { Callbacks, Pick, Position, Shape } from "./types.js" */
/** @import { Pose } from "./flight.js" */

import { fill, html } from "../site/dom.js";
import { msgIn } from "../site/i18n.js";
import { facesFor, moveTime, onSettingsChange, settings } from "../site/settings.js";
import { createBoard } from "./board.js";
import { ghostMoves, NOTHING, narrow } from "./choosing.js";
import { watchDrags } from "./drag.js";
import { createEnds } from "./ends.js";
import { poseOn, shake } from "./flight.js";
import { createHand } from "./hand.js";
import { animateDeal, animateEvent, anticipate, showGain } from "./motion.js";
import { createOffers } from "./offers.js";
import { createPlayers } from "./players.js";
import { createPrompt } from "./prompt.js";
import { createTrack } from "./track.js";

/** Changes when the table wants its tiles in the other arrangement. */
export const shapeQuery = matchMedia("(min-aspect-ratio: 9/10)");

/** @returns {Shape} */
export const wantedShape = () => (shapeQuery.matches ? "wide" : "tall");

/**
 * @param {HTMLElement} root
 * @param {Callbacks} callbacks
 */
export function createTable(root, callbacks) {
  /** @type {Position} */
  let position;
  /** @type {Pick} */
  let pick = NOTHING;
  /** @type {string | null} */
  let aimedAt = null;
  /** A move that is on show, but that no position has confirmed yet. */
  let anticipated = "";
  let isArranging = false;
  let followsKeyboard = false;

  const players = createPlayers();
  const track = createTrack();
  const board = createBoard({ tap: tapEnd });
  const ends = createEnds({ tap: tapEnd, aim });
  const offers = createOffers({ choose: play, cancel });
  const hand = createHand({ tap: tapTile, glance });
  const prompt = createPrompt({ play, arrange, sort: hand.sort });
  const count = html("p", { class: "count" });
  const hint = html("p", { class: "hint", role: "status" });
  const tray = html(
    "div",
    { class: "tray" },
    ends.element,
    offers.element,
    prompt.element,
    hand.element,
  );
  const cover = html("div", { class: "cover", hidden: true });
  const stage = html("div", { class: "stage" }, count, board.element, hint);
  const parts = { root, board, hand, players };
  root.classList.add("table", "felt");
  fill(root, players.element, track.element, stage, tray, cover);

  /** @param {Partial<Pick>} [changes] */
  function drawPick(changes) {
    pick = { ...pick, ...changes };
    hand.show(position, pick);
    prompt.show(position, pick, isArranging);
    offers.show(position, pick.offers);
    ends.show(position, pick);
    aim(aimedAt);
  }

  /** @param {boolean} continues */
  function draw(continues) {
    root.dataset.faces = facesFor(position.view.rules.max_pip);
    const sum = position.words.count;
    fill(count, ...(sum ? [msgIn("sum of the ends", "Count"), " ", html("strong", {}, sum)] : []));
    players.show(position);
    track.show(position);
    board.show(position, continues);
    drawPick();
  }

  /** @param {string | null} end */
  function aim(end) {
    aimedAt = end;
    board.showGhosts(position.layout, ghostMoves(position, pick), end);
  }

  /** @param {string | null} tile */
  function glance(tile) {
    pick = { ...pick, glance: isArranging ? null : tile };
    aim(null);
  }

  /** @param {boolean} wanted */
  function arrange(wanted) {
    isArranging = wanted;
    root.classList.toggle("is-arranging", wanted);
    drawPick(NOTHING);
  }

  function cancel() {
    const { tile } = pick;
    fill(hint);
    drawPick(NOTHING);
    if (tile && followsKeyboard) hand.focus(tile);
  }

  /**
   * @param {string} tile
   * @param {boolean} byKeyboard
   */
  function tapTile(tile, byKeyboard) {
    followsKeyboard = byKeyboard;
    if (isArranging) hand.flip(tile);
    else if (tile === pick.tile) cancel();
    else attempt(tile, pick.end, byKeyboard);
  }

  /** @param {string | null} end */
  function tapEnd(end, byKeyboard = false) {
    if (end === null || end === pick.end) cancel();
    else if (pick.offers.length === 1 && pick.offers[0].endsWith(`@${end}`)) play(pick.offers[0]);
    else if (pick.tile) attempt(pick.tile, end, byKeyboard);
    else {
      const takesTile = position.view.legal_moves.some((move) => move.endsWith(`@${end}`));
      fill(hint, !takesTile && position.words.ends[end]?.text);
      drawPick({ end: takesTile ? end : null });
      if (takesTile && byKeyboard) hand.focus();
    }
  }

  /**
   * @param {string} tile
   * @param {string | null} end
   * @param {boolean} byKeyboard
   * @param {Pose} [from]
   */
  function attempt(tile, end, byKeyboard, from) {
    if (anticipated) return;
    const next = narrow(position, tile, end, settings.confirm);
    fill(hint);
    if (next.move) play(next.move, from);
    else if (next.pick) {
      drawPick(next.pick);
      if (byKeyboard) (pick.offers.length ? offers : ends).focus();
    } else refuse(tile, end);
  }

  /**
   * @param {string} tile
   * @param {string | null} end
   */
  async function refuse(tile, end) {
    const asked = position.view.history.length;
    if (tile !== pick.tile) drawPick(NOTHING);
    shake(hand.buttonOf(tile) ?? hand.element);
    const reason = await callbacks.explain(end ? `${tile}@${end}` : tile);
    if (position.view.history.length === asked && !anticipated) fill(hint, reason);
  }

  /**
   * Make a move as if it had been tapped. One that is not legal is ignored.
   * @param {string} move
   * @param {Pose} [dropped]
   */
  function play(move, dropped) {
    const { legal_moves: legal, seat } = position.view;
    if (!legal.includes(move) || seat === null || anticipated) return;
    const before = position;
    position = anticipate(position, move);
    const tile = before.view.hand.find((held) => !position.view.hand.includes(held));
    const picture = hand.buttonOf(tile ?? null)?.querySelector("svg");
    const from = dropped ?? (picture ? poseOn(picture) : undefined);
    [anticipated, pick] = [move, NOTHING];
    fill(hint);
    draw(true);
    if (tile) animateEvent(parts, position, { seat, move }, from);
    else prompt.wait();
    callbacks.move(move);
  }

  /** A keyboard player's focus goes with the tile that they lay, so give it a new home. */
  function restoreFocus() {
    if (!followsKeyboard || tray.hidden || !position.view.legal_moves.length) return;
    const focused = document.activeElement;
    if (focused !== document.body && !(tray.contains(focused) && !isArranging)) return;
    if (position.view.legal_moves.length > 1 || !prompt.focus()) hand.focus();
  }

  watchDrags(root, hand.element, {
    lift(tile) {
      fill(hint);
      drawPick({ ...NOTHING, tile: !isArranging && tile in position.words.choices ? tile : null });
    },
    carry(tile, { x, y }) {
      const other = document.elementFromPoint(x, y)?.closest("[data-tile]");
      if (other && hand.buttonOf(tile)) hand.moveOnto(tile, other.getAttribute("data-tile") ?? "");
      const end = endUnder(x, y);
      if (end !== aimedAt) aim(end);
    },
    drop(tile, pose) {
      const isOnTable = pose && pose.y < prompt.element.getBoundingClientRect().top;
      const isBeside = pose && pose.x < tray.getBoundingClientRect().left;
      if (pose && (isOnTable || isBeside) && !isArranging) {
        attempt(tile, endUnder(pose.x, pose.y), false, pose);
      } else drawPick(NOTHING);
    },
  });

  /**
   * @param {number} x
   * @param {number} y
   */
  function endUnder(x, y) {
    const chip = document.elementFromPoint(x, y)?.closest(".ends [data-end]");
    return chip?.getAttribute("data-end") ?? board.endAt(x, y);
  }

  addEventListener("pointerdown", () => {
    followsKeyboard = false;
  });
  addEventListener("keydown", (event) => {
    followsKeyboard = true;
    if (event.key === "Escape" && (pick.tile || pick.end)) cancel();
  });
  onSettingsChange(() => position && draw(true));

  return {
    play,

    /**
     * Show a position. If it is one move on from the last, that move is animated.
     * @param {Position} next
     */
    set(next) {
      const before = position?.view;
      const continues = position?.id === next.id && before.hand_number === next.view.hand_number;
      const added = continues ? next.view.history.length - before.history.length : Number.NaN;
      const event = added === 1 ? next.view.history.at(-1) : undefined;
      const wasShown = event && event.move === anticipated && /^\d/.test(anticipated);
      const isSame = added === 0 && String(before.legal_moves) === String(next.view.legal_moves);
      const keepsPick = isSame && before.seat === next.view.seat;
      if (!keepsPick) {
        pick = NOTHING;
        fill(hint);
      }
      [position, anticipated] = [next, ""];
      root.style.setProperty("--move-time", `${moveTime()}ms`);
      draw(continues);
      if (!continues) animateDeal(hand.element);
      if (event && !wasShown) animateEvent(parts, next, event);
      if (event) showGain(parts, next, event);
      if (!keepsPick) restoreFocus();
    },

    /**
     * Put something in the place of the ends and the hand, such as a result; null brings them back.
     * @param {HTMLElement | null} content
     */
    cover(content) {
      if (cover.firstChild === content) return;
      fill(cover, content);
      [cover.hidden, tray.hidden] = [!content, Boolean(content)];
      if (position && !content) restoreFocus();
    },

    /**
     * Show a sentence over the table until the next tap or move.
     * @param {string} text
     */
    say(text) {
      fill(hint, text);
    },
  };
}
