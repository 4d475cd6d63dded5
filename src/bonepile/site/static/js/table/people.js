/** The panel's "Table" tab: who is here, and what can be done besides moving. */

/** @import { Client, State } from "./types.js" */

import { isStatic } from "../site/addresses.js";
import { clockName, clockNote } from "../site/clocks.js";
import { button, fill, find, html, refill, set } from "../site/dom.js";
import { form, labelled, nameField } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { remember } from "../site/store.js";
import { hostSettings } from "./host-settings.js";
import { showInvitation, showTransfer } from "./invitation.js";
import { waysOut } from "./leaving.js";
import { peopleData, seatList, spectatorList } from "./seat-list.js";
import { isAlone, may } from "./state-queries.js";
import { notificationSwitch } from "./turn-alerts.js";

/** @param {Client} client */
export function createPeople(client) {
  const [seats, naming, settings, actions] = [0, 1, 2, 3].map(() =>
    html("div", { class: "stack" }),
  );
  fill(find("#pane-people"), seats, naming, settings, actions);

  /** @param {State["you"]} you */
  function nameForm(you) {
    const field = nameField(msg("Your name"), you?.name ?? "");
    const save = () => {
      const name = field.value.trim();
      remember("name", name);
      if (you) client.act("rename", { name });
      else client.join({ watch: true }).catch(toastError);
    };
    const label = set(labelled(msg("Your name"), field), { class: "grow" });
    return form(save, "row naming", label, html("button", { class: "button" }, msg("Save")));
  }

  /** @param {State} state */
  return (state) => {
    const { you, phase, seat, clock } = state;
    const hasRecord = (state.words?.score_sheet.rows.length ?? 0) > 0;
    const waitsForPeople = seat !== null && phase !== "over" && !isAlone(state);
    refill(seats, peopleData(state), () => [
      html("h2", {}, msg("At this table")),
      phase !== "waiting" && seatList(state, client),
      spectatorList(state, client),
    ]);
    refill(naming, [you?.name], () => [nameForm(you)]);
    const sets = may(state, "settings");
    const terms = [clock?.seconds, state.allows_spectators, state.allows_hints];
    refill(settings, [sets, terms, waitsForPeople], () => [
      ...(sets ? hostSettings(state, client) : []),
      (!sets || state.rated) &&
        clock &&
        labelled(
          msg("Turn clock"),
          html("p", {}, clockName(clock.seconds)),
          clockNote(clock.seconds),
        ),
      waitsForPeople && notificationSwitch(),
    ]);
    refill(actions, [you?.may, seat === null, hasRecord, isAlone(state), phase], () => [
      !isStatic && button(msg("Share this table"), () => showInvitation(client)),
      !isStatic &&
        seat !== null &&
        button(msg("Move to another device"), () => showTransfer(client)),
      hasRecord && button(msg("Save the record"), () => client.saveRecord(state)),
      button(msg("Keys"), () => find("#keys", HTMLDialogElement).showModal()),
      ...waysOut(state, client),
    ]);
  };
}
