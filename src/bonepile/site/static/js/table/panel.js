/** The tabbed panel: always in sight on a wide screen, and a sheet on others. */

import { find, set } from "../site/dom.js";
import { roveWithArrows } from "../widget/roving-focus.js";

const panel = find("#panel");
const tabList = find("#panel .tabs");
const updateTabStop = roveWithArrows(tabList, ":not([hidden])");

/** @type {Array<() => void>} */
const listeners = [];
/** @type {Element | null} */
let opener = null;

/** @param {() => void} listener */
export function onPanelChange(listener) {
  listeners.push(listener);
}

/** @param {string} name */
export function isInSight(name) {
  return panel.dataset.tab === name && panel.offsetParent !== null;
}

/** @param {string} name */
export function selectTab(name) {
  panel.dataset.tab = name;
  for (const tab of tabList.querySelectorAll("button")) {
    set(tab, { "aria-selected": String(tab.dataset.tab === name) });
    find(`#pane-${tab.dataset.tab}`).hidden = tab.dataset.tab !== name;
  }
  updateTabStop(find(`#tab-${name}`));
  for (const listener of listeners) listener();
}

/** @param {string} [name] By default, the tab that was last looked at. */
export function openPanel(name) {
  opener = document.activeElement;
  panel.classList.add("is-open");
  selectTab(name || (panel.dataset.tab ?? "moves"));
  find(`#tab-${panel.dataset.tab}`).focus();
}

export function closePanel() {
  if (!panel.classList.contains("is-open")) return;
  if (panel.contains(document.activeElement) && opener instanceof HTMLElement) opener.focus();
  panel.classList.remove("is-open");
  for (const listener of listeners) listener();
}

for (const tab of tabList.querySelectorAll("button")) {
  const select = () => selectTab(tab.dataset.tab ?? "");
  set(tab, { click: select, focus: () => tab.matches(":focus-visible") && select() });
}

for (const button of document.querySelectorAll("[data-shows]")) {
  const name = button.getAttribute("data-shows") ?? "";
  const isShown = () => isInSight(name || (panel.dataset.tab ?? ""));
  button.addEventListener("click", () => (isShown() ? closePanel() : openPanel(name)));
}

find("#close-panel").addEventListener("click", closePanel);
// The sheet covers the hand, so it makes way for anybody who goes back to the table.
find("#table").addEventListener("focusin", closePanel);
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) closePanel();
});
