/** Showing a move as it is made. */

/** @import { Position, TableEvent } from "./types.js" */
/** @import { Pose } from "./flight.js" */

import { msgIn } from "../site/i18n.js";
import { animationTime } from "../site/settings.js";
import { flourish, fly, poseOn } from "./flight.js";
import { halvesOf, placeOf, tileOf } from "./notation.js";

/** Pixels to half a tile, for one that is in another player's hand or in the boneyard. */
const FAR_SCALE = 12;

/** Milliseconds for reading the shortest gain, whatever the speed of play. */
const GAIN_TIME = 1500;

/**
 * @typedef {object} Parts
 * @property {HTMLElement} root
 * @property {ReturnType<typeof import("./board.js").createBoard>} board
 * @property {ReturnType<typeof import("./hand.js").createHand>} hand
 * @property {ReturnType<typeof import("./players.js").createPlayers>} players
 */

/**
 * Call once the position after the event is drawn.
 * @param {Parts} parts
 * @param {Position} position
 * @param {TableEvent} event
 * @param {Pose} [from] Where the tile was, if it was in sight.
 */
export function animateEvent({ root, board, hand, players }, position, event, from) {
  if (!animationTime()) return;
  const chip = players.chipOf(event.seat);
  if (event.move === "pass") flourish(root, chip, msgIn("move", "Pass"), animationTime() * 4);
  if (event.move === "draw") {
    const pile = poseOn(players.chipOf("boneyard"), FAR_SCALE);
    const button = hand.buttonOf(event.drawn ?? null);
    const picture = button?.querySelector("svg");
    if (picture?.getBoundingClientRect().width) {
      fly(root, halvesOf(button?.dataset.shown ?? ""), pile, poseOn(picture), button);
    } else fly(root, null, pile, poseOn(chip, FAR_SCALE));
  }
  const landing = tileOf(event.move) && board.landing(position.layout);
  if (landing) {
    fly(root, landing.halves, from ?? poseOn(chip, FAR_SCALE), landing.pose, landing.element);
    landing.mark?.animate({ opacity: [0, 0] }, animationTime());
  }
}

/**
 * Points or a bonus that the latest move has brought, beside the player who gets them.
 * @param {Parts} parts
 * @param {Position} position
 * @param {TableEvent} event
 */
export function showGain({ root, players }, { words }, { seat, items = [] }) {
  if (!words.flash) return;
  const [{ side } = { side: [seat] }] = items;
  const chip = players.chipOf(side.includes(seat) ? seat : side[0]);
  flourish(root, chip, words.flash, Math.max(GAIN_TIME, 90 * words.flash.length));
}

/** @param {HTMLElement} hand */
export function animateDeal(hand) {
  const duration = animationTime();
  if (!duration) return;
  for (const [index, tile] of [...hand.children].entries()) {
    const delay = (duration * index) / hand.children.length;
    const frames = { opacity: [0, 1], translate: ["0 14px", "0 0"] };
    tile.animate(frames, { duration, delay, easing: "ease-out", fill: "backwards" });
  }
}

/**
 * What can be shown of a move before the server has answered: the tile in its place, and no more.
 * @param {Position} position
 * @param {string} move
 * @returns {Position}
 */
export function anticipate(position, move) {
  // Draws come in runs, and the hand and the button would blink at each.
  if (move === "draw") return position;
  const { view, layout, words } = position;
  const waiting = { ...position, view: { ...view, legal_moves: [] } };
  const place = tileOf(move) && placeOf(layout, move);
  if (!place) return waiting;
  const ends = Object.entries(layout.ends).filter(([name]) => !move.endsWith(`@${name}`));
  return {
    ...position,
    view: { ...waiting.view, hand: view.hand.filter((tile) => tile !== tileOf(move)) },
    layout: {
      ...layout,
      tiles: [...layout.tiles, [...place, ...halvesOf(move), view.history.length]],
      ends: Object.fromEntries(ends),
      lead: null,
    },
    words: { ...words, duty: null },
  };
}
