/** What every page has: dialogs, the settings form and the choice of language. */

import { fill, find } from "./dom.js";
import { msg } from "./i18n.js";
import { changeSettings, onSettingsChange, settings } from "./settings.js";

const form = find("#settings form", HTMLFormElement);

function showSettings() {
  for (const [name, value] of Object.entries(settings)) {
    const field = form.elements.namedItem(name);
    if (field instanceof RadioNodeList) field.value = String(value);
    else if (field instanceof HTMLInputElement) field.checked = Boolean(value);
  }
}

showSettings();
onSettingsChange(showSettings);

// Safari has no `vibrate`. Desktop browsers, and Firefox on a phone, have one that does nothing.
const isPhone = matchMedia("(pointer: coarse)").matches;
if ("vibrate" in navigator && isPhone && !navigator.userAgent.includes("Firefox")) {
  fill(find("#settings label:has([name=sound]) span span"), msg("Sound and buzz"));
}

// A browser cannot point to a wrong value that is folded away, so it would say nothing.
document.addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  { capture: true },
);

// The other language's page gets this one's query and fragment, which say what it shows.
for (const link of document.querySelectorAll(".languages a")) {
  if (!(link instanceof HTMLAnchorElement)) continue;
  link.addEventListener("click", () => {
    const query = new URLSearchParams(location.search);
    query.set("language", link.hreflang);
    Object.assign(link, { search: query, hash: location.hash });
  });
}

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  changeSettings({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (opens) find(`#${opens}`, HTMLDialogElement).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog")?.close();
});

document.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  if (!(target instanceof HTMLDialogElement)) return;
  const box = target.getBoundingClientRect();
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
});
