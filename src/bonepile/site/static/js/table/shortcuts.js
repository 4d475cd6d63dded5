/** Single-key shortcuts, which the settings can turn off. */

import { settings } from "../site/settings.js";

/** @param {Record<string, () => void>} actions By key, in lower case. */
export function watchKeys(actions) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, select");
    // Some layouts need AltGr, which reads as Control and Alt, for the brackets.
    const isChord = event.metaKey || event.ctrlKey !== event.altKey;
    if (!settings.shortcuts || isTyping || isChord || document.querySelector("dialog[open]"))
      return;
    const action = actions[event.key.toLowerCase()];
    if (!action || (event.repeat && /[a-z]/i.test(event.key))) return;
    event.preventDefault();
    action();
  });
}
