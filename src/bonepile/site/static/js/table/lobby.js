/** The waiting room, and the door for somebody who has followed an invitation. */

/** @import { Client, State } from "./types.js" */

import { myName } from "../site/api.js";
import { clockName } from "../site/clocks.js";
import { button, fill, find, html, refill } from "../site/dom.js";
import { form, labelled, nameField } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { remember } from "../site/store.js";
import { invitationCard } from "./invitation.js";
import { peopleData, seatList } from "./seat-list.js";
import { hasOpenSeat, may, waitingFor } from "./state-queries.js";

/** @param {Client} client */
export function createLobby(client) {
  const [top, seats, foot] = [0, 1, 2].map(() => html("div", { class: "stack" }));
  const card = html("section", { class: "card" }, html("h2", {}, msg("Seats")), seats);
  foot.classList.add("next-step");
  fill(find("#lobby"), html("div", { class: "stack" }, top, card, foot));

  /** @param {State} state */
  function door(state) {
    const host = state.seats[state.host ?? 0].name ?? "";
    const name = nameField(msg("Your name"), myName(), (text) => remember("name", text));
    const join = (/** @type {boolean} */ watch) => client.join({ watch }).catch(toastError);
    const isOpen = hasOpenSeat(state);
    const terms = [
      state.rated && msg("Rated: leaving is a loss"),
      state.clock && clockName(state.clock.seconds),
    ].filter(Boolean);
    return form(
      () => join(!isOpen),
      "card stack",
      html(
        "h2",
        {},
        isOpen ? msg("{name} has a seat for you", { name: host }) : msg("Every seat is taken"),
      ),
      terms.length > 0 && html("p", { class: "muted" }, terms.join(" · ")),
      labelled(msg("Your name"), name),
      html("button", { class: "button primary large" }, isOpen ? msg("Take a seat") : msg("Watch")),
      isOpen && state.allows_spectators && button(msg("Just watch"), () => join(true)),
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
      return [waiting, hasOpenSeat(state) && button(msg("Take a seat"), sit, "primary")];
    const start = async () => {
      if (hasOpenSeat(state) && !(await client.act("fill"))) return;
      client.ready(state).catch(toastError);
    };
    if (may(state, "fill") && hasOpenSeat(state)) {
      if (!state.open) return [button(msg("Fill with the computer and start"), start)];
      const listed = msg(
        "This table is in the list of open tables. The game starts when it is full.",
      );
      return [
        html("p", { class: "muted", role: "status" }, listed),
        button(msg("Play the computer instead"), start),
      ];
    }
    return [
      isReady || !you.is_host ? waiting : button(msg("Start the game"), start, "primary large"),
    ];
  }

  /** @param {State} state */
  return (state) => {
    const { you } = state;
    const data = [peopleData(state), state.commitment];
    refill(
      top,
      you ? "invitation" : [hasOpenSeat(state), state.allows_spectators, state.clock?.seconds],
      () => [you ? invitationCard(client) : door(state)],
    );
    refill(seats, data, () => [seatList(state, client)]);
    refill(foot, data, () => nextStep(state));
  };
}
