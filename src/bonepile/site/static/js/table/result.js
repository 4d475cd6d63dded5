/** The end of a hand: everybody's tiles, the sums, and the way on. */

/** @import { Client, Dealt } from "./types.js" */

import { url } from "../site/addresses.js";
import { button, html, refill, set } from "../site/dom.js";
import { toastError } from "../site/notices.js";
import { leftWith } from "../widget/left-with.js";
import { isAlone, isShared, nameOf, waitingFor } from "./facts.js";
import { verdict } from "./fairness.js";

/** @param {Client} client */
export function createResult(client) {
  const head = html("header");
  const about = { role: "group", "aria-label": "How it was scored", tabindex: 0 };
  const workings = html("div", { class: "workings stack", ...about });
  const asides = html("div", { class: "asides" });
  const foot = html("footer", { class: "row" });
  const element = html("section", { class: "result" }, head, workings, asides, foot);

  /** @param {Dealt} state */
  function waysOn(state) {
    const { seat, phase, rematch, view } = state;
    const other = html("a", { class: "button", href: url(`/new?game=${state.game}`) }, "New game");
    if (seat === null) {
      if (phase !== "over") return [html("p", {}, waitingFor(state))];
      return [
        rematch &&
          html("a", { class: "button brass", href: url(`/t/${rematch}`) }, "Watch the rematch"),
        other,
      ];
    }
    const replays = isAlone(state) && !isShared(state) && view.result !== null;
    const replay = replays && button("Swap seats", () => client.rematch(true));
    if (replay) set(replay, { title: "Replay the same deal from the other seat" });
    if (phase === "over") {
      const label = isAlone(state) ? "Play again" : rematch ? "Join the rematch" : "Rematch";
      return [button(label, () => client.rematch(false), "brass"), replay, other];
    }
    if (state.seats[seat].ready) return [html("p", { role: "status" }, waitingFor(state))];
    const deal = () => client.ready(state).catch(toastError);
    return [button(view.rules.rounds ? "Next round" : "Next hand", deal, "brass"), replay];
  }

  return {
    element,

    /** The button that most players will want next. */
    mainButton: () => /** @type {HTMLElement | null} */ (foot.querySelector(".brass")),

    /** @param {Dealt} state */
    show(state) {
      const { view, words } = state;
      const reason = state.ended_early ? words.turn : words.result?.headline;
      refill(head, [words.match_result, reason], () => [
        html("h2", {}, words.match_result ?? reason),
        words.match_result && html("p", {}, reason),
      ]);
      const names = state.seats.map((_, seat) => nameOf(state, seat));
      refill(workings, [view.result, words.result, names, state.fairness?.secret], () => [
        words.result &&
          html(
            "p",
            { class: "scoring" },
            ...words.result.scoring.flatMap((sentence) => [html("span", {}, sentence), " "]),
          ),
        view.result && leftWith(view.result, words, names),
      ]);
      const href = url(`/review?table=${state.id}&hand=${view.hand_number + 1}`);
      refill(asides, [href, state.fairness?.secret], () => [
        verdict(state),
        html("a", { href }, "Review the play"),
      ]);
      workings.hidden = asides.hidden = !view.result;
      const data = [state.seat, state.phase, state.rematch, state.seats, state.commitment];
      refill(foot, data, () => waysOn(state));
    },
  };
}
