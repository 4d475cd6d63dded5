/** Who is at the table: their tiles, their scores and whose turn it is. And the boneyard. */

/** @import { Position, View } from "./types.js" */

import { html, icon, refill, unseen } from "../site/dom.js";
import { msg, plural } from "../site/i18n.js";
import { fitted } from "./names.js";

/** Where three or four players sit, in clockwise order from the one at the foot of the table. */
const PLACES = new Map([
  [3, ["near", "left", "right"]],
  [4, ["near", "left", "across", "right"]],
]);

/** With more players than this, a phone gives each one line. */
const MOST_IN_FULL = 4;

export function createPlayers() {
  const element = html("ul", { class: "players", "aria-label": msg("Players") });

  return {
    element,

    /** @param {number | "boneyard"} seat */
    chipOf: (seat) => element.querySelector(`[data-seat="${seat}"]`) ?? element,

    /** @param {Position} position */
    show(position) {
      const { view, seats } = position;
      const hasPile = view.rules.drawing !== "none" || view.boneyard_count > 0;
      const places = view.trains.length ? undefined : PLACES.get(seats.length);
      element.dataset.count = String(seats.length);
      element.classList.toggle("has-no-pile", !hasPile);
      element.classList.toggle("is-round", Boolean(places));
      element.classList.toggle("is-many", seats.length > MOST_IN_FULL);
      element.classList.toggle("is-mid-round", Boolean(view.rules.rounds) && !view.hand_over);
      element.classList.toggle("is-anticlockwise", view.anticlockwise === true);
      const figures = [view.tile_counts, view.scores, view.boneyard_count];
      refill(element, [seats, view.seat, view.turn, figures], () => {
        // In the order of play, from this player on.
        const chips = seats.map((_, step) => {
          const place = places?.at(view.anticlockwise ? -step : step);
          return chip(position, ((view.seat ?? 0) + step) % seats.length, place);
        });
        if (hasPile) chips.splice(seats.length === 2 ? 1 : seats.length, 0, boneyard(view));
        return chips;
      });
    },
  };
}

/**
 * @param {Position} position
 * @param {number} seat
 * @param {string} [place]
 */
function chip({ view, seats }, seat, place) {
  const { name, kind, connected, person, stand_in: hasStandIn } = seats[seat];
  const isMine = seat === view.seat;
  const isPartner = view.rules.teams && place === "across";
  const isAbsent = kind !== "bot" && !connected && !isMine;
  const sharesDevice = seats.filter((other) => other.person === person).length > 1;
  const looks = [
    "player",
    seat === view.turn && "is-on-turn",
    isAbsent && "is-absent",
    kind === "bot" && !hasStandIn && !isPartner && "is-bot",
  ];
  const partner =
    view.seat === null
      ? msg("partner of {name}", { name: seats[0].name ?? "" })
      : msg("your partner");
  const notes = [
    isPartner && partner,
    hasStandIn && msg("the computer stands in"),
    isAbsent && msg("not connected"),
    seat === view.turn && msg("on turn"),
  ].filter(Boolean);
  const sign = isAbsent
    ? "offline"
    : isPartner && !hasStandIn
      ? "partner"
      : kind === "bot" && "bot";
  const count = view.scores[seat];
  return html(
    "li",
    { class: looks.filter(Boolean).join(" "), "data-seat": seat, "data-place": place },
    html(
      "span",
      { class: "who" },
      sign && icon(sign),
      fitted(isMine && !sharesDevice ? msg("You") : (name ?? msg("Open seat"))),
      ...notes.map((note) => unseen(` ${note},`)),
    ),
    holds(view.tile_counts[seat]),
    figure("score", count, plural("{count} point", "{count} points", { count })),
  );
}

/** @param {View} view */
function boneyard({ rules, boneyard_count: count }) {
  const name = rules.drawing === "none" ? msg("Not dealt") : msg("Boneyard");
  return html(
    "li",
    { class: "boneyard", "data-seat": "boneyard" },
    html("span", { class: "who" }, name),
    holds(count),
  );
}

/** @param {number} count */
const holds = (count) => figure("holds", count, plural("{count} tile", "{count} tiles", { count }));

/**
 * A bare number for the eye, and the same in words for a screen reader.
 * @param {string} look
 * @param {number} number
 * @param {string} words
 */
function figure(look, number, words) {
  return html(
    "span",
    { class: look },
    html("span", { "aria-hidden": "true" }, number),
    unseen(words),
  );
}
