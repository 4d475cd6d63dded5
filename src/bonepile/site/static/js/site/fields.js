/** Form fields that scripts build. */

import { html } from "./dom.js";

/** @typedef {{ usual: string, levels: { name: string, title: string, line: string }[], titles: Record<string, string> }} Bots */

/**
 * A bar of radio buttons.
 * @template T
 * @param {string} legend
 * @param {[T, string][]} choices Each value with its label.
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function segments(legend, choices, chosen, choose) {
  const radios = choices.map(([value, label]) => {
    const key = { name: legend, "data-key": `${legend} ${label}` };
    const state = { checked: value === chosen, change: () => choose(value) };
    return html(
      "label",
      {},
      html("input", { type: "radio", ...key, ...state }),
      html("span", {}, label),
    );
  });
  return html(
    "fieldset",
    {},
    html("legend", {}, legend),
    html("div", { class: "segments" }, ...radios),
  );
}

/**
 * @template T
 * @param {string} name
 * @param {[T, string][]} choices Each value with its label.
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function dropdown(name, choices, chosen, choose) {
  const options = choices.map(([value, label]) =>
    html("option", { selected: value === chosen }, label),
  );
  const select = html("select", { "aria-label": name, "data-key": name }, ...options);
  select.addEventListener("change", () => choose(choices[select.selectedIndex][0]));
  return select;
}

/**
 * @param {string} name
 * @param {string} value
 * @param {(value: string) => void} [typed]
 */
export function nameField(name, value, typed) {
  const about = { "aria-label": name, "data-key": name, placeholder: name };
  const input = html("input", { ...about, value, maxlength: 40, autocomplete: "off" });
  input.addEventListener("input", () => typed?.(input.value.trim()));
  return input;
}

/**
 * @param {string} label
 * @param {HTMLElement} field
 * @param {string} [sentence]
 */
export function labelled(label, field, sentence) {
  return html(
    "div",
    {},
    html("label", {}, html("span", { class: "label" }, label), field),
    sentence && html("p", { class: "explained" }, sentence),
  );
}

/**
 * @param {() => void} submit
 * @param {string} look
 * @param {...import("./dom.js").Child} children
 */
export function form(submit, look, ...children) {
  const element = html("form", { class: look }, ...children);
  return onSubmit(element, submit);
}

/**
 * @param {HTMLFormElement} element
 * @param {() => void} submit
 */
export function onSubmit(element, submit) {
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/**
 * @param {string} label
 * @param {string} sentence
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} choose Gives false, now or later, to refuse the change.
 */
export function checkbox(label, sentence, checked, choose) {
  const box = html("input", { type: "checkbox", checked, "data-key": label });
  box.addEventListener("change", async () => {
    const wanted = box.checked;
    if ((await choose(wanted)) === false) box.checked = !wanted;
  });
  const words = html("span", {}, html("span", {}, label), html("small", {}, sentence));
  return html("label", { class: "check" }, words, box);
}

/**
 * Fields side by side, under one heading.
 * @param {string} legend
 * @param {HTMLElement[]} fields
 */
export function fieldGroup(legend, fields) {
  const pair = html("div", { class: "pair" }, ...fields);
  return html("fieldset", {}, html("legend", { class: "muted" }, legend), pair);
}
