/** Dragging a tile out of the hand, by mouse, pen or finger. */

/** @import { Pose } from "./flight.js" */

import { floatingTile, poseOn, transformOf } from "./flight.js";
import { halvesOf } from "./notation.js";

/** A press that moves fewer pixels than this is a tap. */
const TAP_SLACK = 9;

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} hand
 * @param {{
 *   lift(tile: string): void,
 *   carry(tile: string, pose: Pose): void,
 *   drop(tile: string, pose: Pose | null): void,
 * }} callbacks `drop` is given no pose if the drag was called off.
 */
export function watchDrags(root, hand, callbacks) {
  hand.addEventListener("pointerdown", (press) => {
    const button = press.target instanceof Element && press.target.closest("button");
    if (!button || press.button !== 0 || !press.isPrimary) return;
    const { tile = "", shown = "" } = button.dataset;
    const start = poseOn(button.querySelector("svg") ?? button);
    const listening = new AbortController();
    /** @type {HTMLElement | null} */
    let held = null;

    /** @param {PointerEvent} event */
    const poseOf = (event) => ({ ...start, x: event.clientX, y: event.clientY });

    /** @param {PointerEvent} event */
    const carry = (event) => {
      if (event.pointerId !== press.pointerId) return;
      if (!held) {
        const travel = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
        if (travel < TAP_SLACK) return;
        held = floatingTile(root, halvesOf(shown));
        button.classList.add("is-carried");
        callbacks.lift(tile);
      }
      held.style.transform = transformOf({ ...poseOf(event), scale: start.scale * 1.1 });
      callbacks.carry(tile, poseOf(event));
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      if (event.pointerId !== press.pointerId) return;
      listening.abort();
      if (!held) return;
      held.remove();
      button.classList.remove("is-carried");
      swallowClick(hand);
      callbacks.drop(tile, event.type === "pointerup" ? poseOf(event) : null);
    };

    addEventListener("pointermove", carry, listening);
    addEventListener("pointerup", release, listening);
    addEventListener("pointercancel", release, listening);
  });
}

/**
 * A mouse that is released over the tile it carried clicks it too, and that must not play it.
 * @param {HTMLElement} hand
 */
function swallowClick(hand) {
  const swallow = (/** @type {Event} */ event) => event.stopPropagation();
  hand.addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => hand.removeEventListener("click", swallow, { capture: true }));
}
