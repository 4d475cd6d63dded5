/** Who is at the table: their tiles, their scores and whose turn it is. And the boneyard. */

/** @import { Position, View } from "./types.js" */

import { html, icon, refill, unseen } from "../site/dom.js";

export function createPlayers() {
  const element = html("ul", { class: "players", "aria-label": "Players" });

  return {
    element,

    /** @param {number | "boneyard"} seat */
    chipOf: (seat) => element.querySelector(`[data-seat="${seat}"]`) ?? element,

    /** @param {Position} position */
    show(position) {
      const { view, seats } = position;
      const data = [
        seats,
        view.seat,
        view.turn,
        view.tile_counts,
        view.scores,
        view.boneyard_count,
      ];
      element.dataset.count = String(seats.length);
      const hasPile = view.rules.drawing !== "none" || view.boneyard_count > 0;
      element.classList.toggle("has-no-pile", !hasPile);
      refill(element, data, () => {
        // In the order of play, from this player on.
        const chips = seats.map((_, step) =>
          chip(position, ((view.seat ?? 0) + step) % seats.length),
        );
        if (hasPile) chips.splice(seats.length === 2 ? 1 : seats.length, 0, boneyard(view));
        return chips;
      });
    },
  };
}

/**
 * @param {Position} position
 * @param {number} seat
 */
function chip({ view, seats }, seat) {
  const { name, kind, connected, person } = seats[seat];
  const isMine = seat === view.seat;
  const isPartner = view.rules.teams && seat === ((view.seat ?? 0) + 2) % 4;
  const isAbsent = kind !== "bot" && !connected && !isMine;
  const sharesDevice = seats.filter((other) => other.person === person).length > 1;
  const looks = [
    "player",
    seat === view.turn && "is-on-turn",
    isAbsent && "is-absent",
    kind === "bot" && !isPartner && "is-bot",
  ];
  const partnerNote = view.seat === null ? ` partner of ${seats[0].name},` : " your partner,";
  return html(
    "li",
    { class: looks.filter(Boolean).join(" "), "data-seat": seat },
    html(
      "span",
      { class: "who" },
      isAbsent ? icon("offline") : isPartner ? icon("partner") : kind === "bot" && icon("bot"),
      html("bdi", {}, isMine && !sharesDevice ? "You" : (name ?? "Open seat")),
      isPartner && unseen(partnerNote),
      isAbsent && unseen(" not connected,"),
      seat === view.turn && unseen(" on turn,"),
    ),
    html("span", { class: "holds" }, view.tile_counts[seat], unseen(" tiles,")),
    html("span", { class: "score" }, view.scores[seat], unseen(" points")),
  );
}

/** @param {View} view */
function boneyard({ rules, boneyard_count: count }) {
  return html(
    "li",
    { class: "boneyard", "data-seat": "boneyard" },
    html("span", { class: "who" }, rules.drawing === "none" ? "Not dealt" : "Boneyard"),
    html("span", { class: "holds" }, count, unseen(" tiles")),
  );
}
