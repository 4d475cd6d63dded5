/** The table's chat. */

/** @import { ChatLine, Client, State } from "./types.js" */

import { isStatic } from "../site/addresses.js";
import { find, html, iconButton, refill } from "../site/dom.js";
import { onSubmit } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { toast, toastError } from "../site/notices.js";
import { speak } from "./announcer.js";
import { isMuted, toggleMute } from "./mutes.js";
import { isInSight, onPanelChange } from "./panel.js";
import { isAlone } from "./state-queries.js";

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
    const { you } = state;
    const chat = state.chat.filter(({ person }) => !isMuted(state, person));
    hasToken = you !== null;
    const isPointless = isAlone(state) && !state.spectators.length && !state.chat.length;
    for (const button of buttons) button.hidden = isPointless || isStatic;
    const hasChanged = refill(log, [chat, you?.id], () => chat.map((it) => line(state, it)));
    for (const said of chat) {
      if (told === null || said.number <= told || said.person === you?.id) continue;
      const tell = isInSight("chat") ? speak : toast;
      tell(inWords(said));
      mark(true);
    }
    told = state.chat.at(-1)?.number ?? 0;
    if (hasChanged) catchUp();
  };
}

/**
 * @param {State} state
 * @param {ChatLine} line
 */
function line(state, { person, name, text, spectator }) {
  if (person === null) return html("p", { class: "muted small" }, text);
  const mute = () => {
    toggleMute(state, person);
    toast(msg("You have muted {name}. Undo it under Table.", { name: name ?? "" }));
  };
  const mark = spectator ? [html("span", { class: "tag" }, msg("spectator")), " "] : [];
  return html(
    "div",
    { class: "said" },
    html("p", {}, html("bdi", {}, name), " ", ...mark, text),
    person !== state.you?.id && iconButton("mute", msg("Mute {name}", { name: name ?? "" }), mute),
  );
}

/** @param {ChatLine} line */
function inWords({ person, name, text, spectator }) {
  if (person === null) return text;
  return spectator
    ? msg("{name} (spectator): {text}", { name: name ?? "", text })
    : `${name}: ${text}`;
}
