/** The table's chat. */

/** @import { Client, State } from "./types.js" */

import { find, html, refill } from "../site/dom.js";
import { onSubmit } from "../site/fields.js";
import { toast, toastError } from "../site/notices.js";
import { speak } from "./announcer.js";
import { isAlone } from "./facts.js";
import { isInSight, onPanelChange } from "./panel.js";

/** @param {Client} client */
export function createChat(client) {
  const log = find("#chat");
  const input = find("#say input", HTMLInputElement);
  const buttons = [find("#open-chat"), find("#tab-chat")];
  /** The number of the newest line that has been told; null before the first state. @type {number | null} */
  let told = null;
  let hasToken = false;

  /** @param {boolean} hasNews */
  function mark(hasNews) {
    for (const button of buttons) button.classList.toggle("has-news", hasNews);
  }

  function catchUp() {
    if (!isInSight("chat")) return;
    mark(false);
    log.scrollTop = log.scrollHeight;
  }
  onPanelChange(catchUp);

  onSubmit(find("#say", HTMLFormElement), async () => {
    const text = input.value;
    input.value = "";
    if (!hasToken) await client.join({ watch: true }).catch(toastError);
    if (!(await client.act("chat", { text }))) input.value ||= text;
  });

  /** @param {State} state */
  return (state) => {
    const { chat, you } = state;
    hasToken = you !== null;
    const isPointless = isAlone(state) && !state.spectators.length && !chat.length;
    for (const button of buttons) button.hidden = isPointless;
    const hasChanged = refill(log, chat, () =>
      chat.map(({ person, name, text }) =>
        person === null
          ? html("p", { class: "muted small" }, text)
          : html("p", {}, html("bdi", {}, name), " ", text),
      ),
    );
    for (const { number, person, name, text } of chat) {
      if (told === null || number <= told || person === you?.id) continue;
      const tell = isInSight("chat") ? speak : toast;
      tell(person === null ? text : `${name}: ${text}`);
      mark(true);
    }
    told = chat.at(-1)?.number ?? 0;
    if (hasChanged) catchUp();
  };
}
