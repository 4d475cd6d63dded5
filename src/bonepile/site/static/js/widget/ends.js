/** The strip of open ends: always in sight, and each can be played on. */

/** @import { End, Pick, Position, View } from "./types.js" */

import { html, icon, set, unseen } from "../site/dom.js";
import { msg, msgIn } from "../site/i18n.js";
import { usesNumerals } from "../site/settings.js";
import { shortened } from "./names.js";
import { endOf, movesWith, spoken, trainName } from "./notation.js";
import { keptChildren } from "./reused-children.js";
import { roveWithArrows } from "./roving-focus.js";
import { halfPicture } from "./tile.js";

/** With more ends than this, a phone has no room for words beside each. */
const MOST_IN_FULL = 2;
const MOST_IN_SIGHT = 6;

/** @param {{ tap(end: string, byKeyboard: boolean): void, aim(end: string | null): void }} callbacks */
export function createEnds(callbacks) {
  const element = html("div", { class: "ends", role: "toolbar", "aria-label": msg("Open ends") });
  /** @type {string | null} */
  let scrolledFor = null;
  const drawChips = keptChildren(element);
  const updateTabStop = roveWithArrows(element, ".is-target, .ends:not(.has-targets) > *");

  /**
   * @param {Position} position
   * @param {End} end
   * @param {boolean} isBrief
   */
  function chip(position, end, isBrief) {
    const { place, needs } = position.words.ends[end.name];
    const train = position.view.trains.find(({ name }) => name === end.name);
    const room = end.openings > 1 && html("span", { class: "room" }, `×${end.openings}`);
    const brief =
      end.needs === null ? msgIn("end", "locked") : msg("needs {what}", { what: end.needs });
    const notes = [
      train && msg("needs {what}", { what: needs }),
      end.openings > 1 && msg("room for {count}", { count: end.openings }),
      train?.has_marker && msg("has a marker"),
      !end.is_available && msgIn("end", "closed"),
    ].filter(Boolean);
    const button = html(
      "button",
      {
        type: "button",
        class: !end.is_available && "is-closed",
        "data-end": end.name,
        pointerenter: () => callbacks.aim(end.name),
        pointerleave: () => callbacks.aim(null),
        focus: () => callbacks.aim(end.name),
      },
      !train && unseen(spoken(place)),
      html(
        "span",
        { class: "shows", "aria-hidden": "true" },
        halfPicture(end.number, usesNumerals(position.view.rules.max_pip)),
        end.needs === null && icon("lock"),
        train?.has_marker && html("span", { class: "flag" }, icon("flag")),
        room,
      ),
      isBrief
        ? html(
            "span",
            { class: "brief" },
            train ? shortened(trainName(position, train.owner)) : brief,
          )
        : html("span", { class: "full" }, html("small", {}, msgIn("end", "needs")), " ", needs),
      notes.length > 0 && unseen(notes.join(", ")),
    );
    button.addEventListener("click", (event) => callbacks.tap(end.name, event.detail === 0));
    return button;
  }

  return {
    element,

    focus() {
      const first = element.querySelector(".is-target");
      if (first instanceof HTMLElement) first.focus();
    },

    /**
     * @param {Position} position
     * @param {Pick} pick
     */
    show(position, pick) {
      const { view, words } = position;
      const considered = pick.offers.length ? pick.offers : movesWith(position, pick.tile);
      const targets = new Set(considered.map(endOf));
      const ends = view.trains.length
        ? trainsInUsefulOrder(view)
        : inUsefulOrder(position, pick.tile);
      const owners = view.trains.map(({ owner }) => trainName(position, owner));
      const isBrief = ends.length > MOST_IN_FULL;
      const inNumerals = usesNumerals(view.rules.max_pip);
      drawChips(
        ends,
        (end) => [end, view.trains, owners, words.ends[end.name], isBrief, inNumerals],
        (end) => chip(position, end, isBrief),
      );
      for (const [index, { name }] of ends.entries()) {
        const button = set(element.children[index], { "aria-pressed": String(name === pick.end) });
        button.classList.toggle("is-target", targets.has(name));
      }
      element.classList.toggle("is-brief", isBrief);
      element.classList.toggle("has-targets", targets.size > 0);
      element.toggleAttribute("inert", !ends.length);
      const target = element.querySelector(".is-target");
      if (pick.tile !== scrolledFor && target instanceof HTMLElement) {
        const hiddenBy = target.offsetLeft + 2 * target.offsetWidth - element.clientWidth;
        element.scrollLeft = Math.max(0, hiddenBy);
      }
      scrolledFor = pick.tile;
      updateTabStop(target);
    },
  };
}

/**
 * A few trains go in the order of their rows. Of many, those that are open to this player come first.
 * @param {View} view
 */
function trainsInUsefulOrder({ ends, trains, seat }) {
  if (ends.length <= MOST_IN_SIGHT) return ends;
  /** @param {End} end */
  function rank(end) {
    const train = trains.find(({ name }) => name === end.name);
    return [train?.owner === seat, train?.owner === null, train?.has_marker, true].indexOf(true);
  }
  return [...ends].sort((one, other) => rank(one) - rank(other));
}

/**
 * A few ends go left to right as on the table. Of many, those that look alike are shown once,
 * unless the chosen tile tells them apart, and those that can be used come first.
 * @param {Position} position
 * @param {string | null} tile
 */
function inUsefulOrder({ view, layout, words }, tile) {
  if (view.ends.length <= MOST_IN_SIGHT) {
    const across = (/** @type {End} */ end) => layout.ends[end.name]?.label[0] ?? 0;
    return [...view.ends].sort((one, other) => across(one) - across(other));
  }
  const choices = new Set((words.choices[tile ?? ""] ?? []).map(endOf));
  const rank = (/** @type {End} */ end) =>
    (choices.has(end.name) ? 0 : end.is_available ? 100 : 200) + end.number;
  const looks = (/** @type {End} */ end) => `${end.number} ${end.openings} ${end.is_available}`;
  return [...view.ends]
    .sort((one, other) => rank(one) - rank(other))
    .filter((end, at, all) => choices.has(end.name) || all.map(looks).indexOf(looks(end)) === at);
}
