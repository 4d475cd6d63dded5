/** The end of a hand: everybody's tiles, the sums, and the way on. */

/** @import { Client, Dealt } from "./types.js" */

import { url } from "../site/addresses.js";
import { button, html, refill, set } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { confirmed, toastError } from "../site/notices.js";
import { leftWith } from "../widget/leftover-tiles.js";
import { verdict } from "./fairness.js";
import { bill } from "./itemised-score.js";
import { ratingLine } from "./rating.js";
import { isAlone, isShared, may, nameOf, waitingFor } from "./state-queries.js";

/** @param {Client} client */
export function createResult(client) {
  const head = html("header");
  const about = { role: "group", "aria-label": msg("How it was scored"), tabindex: 0 };
  const workings = html("div", { class: "workings stack", ...about });
  const asides = html("div", { class: "asides" });
  const foot = html("footer", { class: "row" });
  const element = html("section", { class: "result" }, head, workings, asides, foot);

  /** @param {Dealt} state */
  async function swapSeats({ phase }) {
    const detail = msg(
      "That opens a practice table. This match stays among your games, to be finished later.",
    );
    const question = msg("Replay this deal from the other seat?");
    if (phase === "over" || (await confirmed(question, detail, msg("Replay it"))))
      client.rematch(true);
  }

  /** @param {Dealt} state */
  function waysOn(state) {
    const { seat, phase, rematch, view } = state;
    const other = html(
      "a",
      { class: "button", href: url(`/new?game=${state.game}`) },
      msg("New game"),
    );
    if (seat === null) {
      if (phase !== "over") return [html("p", {}, waitingFor(state))];
      return [
        rematch &&
          html(
            "a",
            { class: "button brass", href: url(`/t/${rematch}`) },
            msg("Watch the rematch"),
          ),
        other,
      ];
    }
    const replays = isAlone(state) && !isShared(state) && view.result !== null;
    const replay = replays && button(msg("Swap seats"), () => swapSeats(state));
    if (replay) set(replay, { title: msg("Replay the same deal from the other seat") });
    if (phase === "over") {
      const label = isAlone(state)
        ? msg("Play again")
        : rematch
          ? msg("Join the rematch")
          : msg("Rematch");
      return [
        may(state, "rematch") && button(label, () => client.rematch(false), "brass"),
        replay,
        other,
      ];
    }
    if (state.seats[seat].ready) return [html("p", { role: "status" }, waitingFor(state))];
    const deal = () => client.ready(state).catch(toastError);
    return [
      button(view.rules.rounds ? msg("Next round") : msg("Next hand"), deal, "brass"),
      replay,
    ];
  }

  return {
    element,

    /** The button that most players will want next. */
    mainButton: () => /** @type {HTMLElement | null} */ (foot.querySelector(".brass")),

    /** @param {Dealt} state */
    show(state) {
      const { view, words } = state;
      const reason = state.ended_early ? null : words.result?.headline;
      refill(head, [words.match_result, reason, state.you?.rating], () => [
        html("h2", {}, words.match_result ?? reason),
        words.match_result && reason && html("p", {}, reason),
        ratingLine(state),
      ]);
      const names = state.seats.map((_, seat) => nameOf(state, seat));
      refill(workings, [view.result, words.result, names, state.fairness?.secret], () => [
        bill(words),
        words.result &&
          html(
            "p",
            { class: "scoring" },
            ...words.result.scoring.flatMap((sentence) => [html("span", {}, sentence), " "]),
          ),
        view.result && leftWith(view.result, words, names),
      ]);
      // A match that was stopped in mid-hand has only the hands before that one to show.
      const finished = view.hand_number + (view.result ? 1 : 0);
      const href = url(`/review?table=${state.id}&hand=${finished}`);
      const save = { type: "button", click: () => client.saveRecord(state) };
      refill(asides, [href, state.fairness?.secret], () => [
        verdict(state),
        html(
          "div",
          { class: "links" },
          html("a", { href }, msg("Review the play")),
          html("button", save, msg("Save the record")),
        ),
      ]);
      [workings.hidden, asides.hidden] = [!view.result, !finished];
      const data = [
        state.seat,
        state.phase,
        state.rematch,
        state.seats,
        state.commitment,
        state.you?.may,
      ];
      refill(foot, data, () => waysOn(state));
    },
  };
}
