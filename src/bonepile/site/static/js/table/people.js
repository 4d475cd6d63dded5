/** The panel's "Table" tab: who is here, and what can be done besides moving. */

/** @import { Client, State } from "./types.js" */

import { button, fill, find, html, refill, set } from "../site/dom.js";
import { form, labelled, nameField } from "../site/fields.js";
import { confirmed, toastError } from "../site/notices.js";
import { remember } from "../site/store.js";
import { isAlone } from "./facts.js";
import { hostSettings } from "./host-settings.js";
import { showInvitation, showTransfer } from "./invitation.js";
import { seatList, spectatorList } from "./seat-list.js";

/** @param {Client} client */
export function createPeople(client) {
  const [seats, naming, settings, actions] = [0, 1, 2, 3].map(() =>
    html("div", { class: "stack" }),
  );
  fill(find("#pane-people"), seats, naming, settings, actions);

  /** @param {State["you"]} you */
  function nameForm(you) {
    const field = nameField("Your name", you?.name ?? "");
    const save = () => {
      const name = field.value.trim();
      remember("name", name);
      if (you) client.act("rename", { name });
      else client.join({ watch: true }).catch(toastError);
    };
    const label = set(labelled("Your name", field), { class: "grow" });
    return form(save, "row naming", label, html("button", { class: "button" }, "Save"));
  }

  async function endEarly() {
    const detail = "The scores so far decide it. This cannot be undone.";
    if (await confirmed("End the match now?", detail, "End the match")) client.act("end");
  }

  /** @param {string} name */
  async function download(name) {
    const text = JSON.stringify(await client.record(), null, 1);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {State} state */
  return (state) => {
    const { id, game, you, phase, seat } = state;
    const hosts = you?.is_host && phase !== "over";
    const hasRecord = (state.words?.score_sheet.rows.length ?? 0) > 0;
    refill(seats, [state.seats, you?.seats, hosts, state.spectators, state.host, phase], () => [
      html("h2", {}, "At this table"),
      phase !== "waiting" && seatList(state, client),
      spectatorList(state, client),
    ]);
    refill(naming, [you?.name], () => [nameForm(you)]);
    refill(
      settings,
      [hosts, state.clock?.seconds, state.allows_spectators, state.allows_hints],
      () => (hosts ? hostSettings(state, client) : []),
    );
    refill(actions, [hosts, seat === null, hasRecord, isAlone(state)], () => [
      button("Share this table", () => showInvitation(client)),
      seat !== null && button("Move to another device", () => showTransfer(client)),
      hasRecord &&
        button("Save the record", () => download(`${game}-${id}.json`).catch(toastError)),
      button("Keys", () => find("#keys", HTMLDialogElement).showModal()),
      hosts && button("End the match early", endEarly, "danger"),
    ]);
  };
}
