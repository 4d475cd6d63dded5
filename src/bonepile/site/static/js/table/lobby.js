/** The waiting room, and the door for somebody who has followed an invitation. */

/** @import { Client, State } from "./types.js" */

import { myName } from "../site/api.js";
import { button, fill, find, html, refill } from "../site/dom.js";
import { form, labelled, nameField } from "../site/fields.js";
import { toastError } from "../site/notices.js";
import { remember } from "../site/store.js";
import { hasOpenSeat, waitingFor } from "./facts.js";
import { invitationCard } from "./invitation.js";
import { seatList } from "./seat-list.js";

/** @param {Client} client */
export function createLobby(client) {
  const [top, seats, foot] = [0, 1, 2].map(() => html("div", { class: "stack" }));
  const card = html("section", { class: "card" }, html("h2", {}, "Seats"), seats);
  foot.classList.add("next-step");
  fill(find("#lobby"), html("div", { class: "stack" }, top, card, foot));

  /** @param {State} state */
  function door(state) {
    const host = state.seats[state.host ?? 0].name;
    const name = nameField("Your name", myName(), (text) => remember("name", text));
    const join = (/** @type {boolean} */ watch) => client.join({ watch }).catch(toastError);
    const isOpen = hasOpenSeat(state);
    return form(
      () => join(!isOpen),
      "card stack",
      html("h2", {}, isOpen ? `${host} has a seat for you` : "Every seat is taken"),
      labelled("Your name", name),
      html("button", { class: "button primary large" }, isOpen ? "Take a seat" : "Watch"),
      isOpen && button("Just watch", () => join(true)),
    );
  }

  /** @param {State} state */
  function nextStep(state) {
    const { you, seat } = state;
    if (!you) return [];
    const isReady = seat !== null && state.seats[seat].ready;
    const waiting = html("p", { class: "muted", role: "status" }, waitingFor(state));
    const sit = () => client.join({}).catch(toastError);
    if (seat === null)
      return [waiting, hasOpenSeat(state) && button("Take a seat", sit, "primary")];
    const start = async () => {
      if (hasOpenSeat(state) && !(await client.act("fill"))) return;
      client.ready(state).catch(toastError);
    };
    if (you.is_host && hasOpenSeat(state)) {
      return [button("Fill with the computer and start", start)];
    }
    return [isReady || !you.is_host ? waiting : button("Start the game", start, "primary large")];
  }

  /** @param {State} state */
  return (state) => {
    const { you } = state;
    const data = [state.seats, you, state.spectators, state.host, state.commitment];
    refill(top, you ? "invitation" : hasOpenSeat(state), () => [
      you ? invitationCard(client) : door(state),
    ]);
    refill(seats, data, () => [seatList(state, client)]);
    refill(foot, data, () => nextStep(state));
  };
}
