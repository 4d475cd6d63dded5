/** Telling and asking, on top of any page. */

import { button, find, html } from "./dom.js";
import { msg } from "./i18n.js";

const TOAST_TIME = 5000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const element = find("#toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), TOAST_TIME);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function toastError(error) {
  toast(messageOf(error));
}

/**
 * Ask before something that cannot be undone.
 * @param {string} question
 * @param {string} detail
 * @param {string} verb What the agreeing button says.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, detail, verb) {
  const dialog = html(
    "dialog",
    { "aria-label": question },
    html("div", { class: "dialog-head" }, html("h2", {}, question)),
    html(
      "div",
      { class: "stack" },
      html("p", {}, detail),
      html(
        "div",
        { class: "row" },
        button(msg("Cancel"), () => dialog.close(), "grow"),
        button(verb, () => dialog.close("yes"), "primary grow"),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** For what a player has entered, and would lose with the page. */
export function toastUnsaved() {
  toast(msg("This could not be saved, so keep this page open. The device may be full."));
}
