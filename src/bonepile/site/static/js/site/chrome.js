/** What every page has: dialogs and the settings form. */

import { find } from "./dom.js";
import { changeSettings, settings } from "./settings.js";

const form = find("#settings form", HTMLFormElement);

for (const [name, value] of Object.entries(settings)) {
  const field = form.elements.namedItem(name);
  if (field instanceof RadioNodeList) field.value = String(value);
  else if (field instanceof HTMLInputElement) field.checked = Boolean(value);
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
