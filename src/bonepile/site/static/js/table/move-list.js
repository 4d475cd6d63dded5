/** This hand's moves, and the buttons that step through them. */

import { find, html, set } from "../site/dom.js";
import { roveWithArrows } from "../widget/roving-focus.js";
import { isInSight, onPanelChange } from "./panel.js";

/** @param {(moves: number) => void} lookAt Asks for the position after so many moves. */
export function createMoveList(lookAt) {
  const list = find("#moves");
  const updateTabStop = roveWithArrows(list);
  /** @type {string[]} */
  let listed = [];
  let at = 0;

  /** @type {Record<string, () => number>} */
  const steps = {
    first: () => 0,
    back: () => Math.max(0, at - 1),
    forward: () => Math.min(listed.length, at + 1),
    last: () => listed.length,
  };
  for (const [name, step] of Object.entries(steps)) {
    find(`#step-${name}`).addEventListener("click", () => lookAt(step()));
  }

  const current = () => list.children[at - 1]?.firstElementChild;

  // Scrolling measures the page, so it waits for the frame that measures it anyway.
  function reveal() {
    requestAnimationFrame(
      () => isInSight("moves") && current()?.scrollIntoView({ block: "nearest" }),
    );
  }
  onPanelChange(reveal);

  return {
    /** @param {string} name `first`, `back`, `forward` or `last`. */
    step: (name) => lookAt(steps[name]()),

    /**
     * @param {string[]} events
     * @param {number} shown How many of them the table shows.
     */
    show(events, shown) {
      const differs = listed.findIndex((event, index) => event !== events[index]);
      const kept = differs < 0 ? listed.length : differs;
      if (kept === events.length && kept === listed.length && at === shown && kept) return;
      current()?.removeAttribute("aria-current");
      while (list.children.length > kept) list.lastChild?.remove();
      for (const [offset, event] of events.slice(kept).entries()) {
        const click = () => lookAt(kept + offset + 1);
        list.append(html("li", {}, html("button", { type: "button", click }, event)));
      }
      [listed, at] = [events, shown];
      current()?.setAttribute("aria-current", "step");
      for (const [name, step] of Object.entries(steps)) {
        set(find(`#step-${name}`), { "aria-disabled": String(step() === at) });
      }
      updateTabStop(current());
      reveal();
    },
  };
}
