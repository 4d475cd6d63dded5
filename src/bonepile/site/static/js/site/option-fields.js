/** A field for each of a game's options, drawn from the server's description of it. */

/** @import { Card, Value } from "./game-setup.js" */

import { html } from "./dom.js";
import { dropdown, labelled, segments } from "./fields.js";
import { msg, msgIn } from "./i18n.js";

/** @typedef {(name: string, value: Value) => void} Change */

/** @type {[Value, string][]} */
const ONE_HAND = [[null, msg("One hand")]];
const COMMON_TARGETS = [50, 100, 150];

/**
 * @param {Card} card
 * @param {Change} change
 */
export function optionField(card, change) {
  const { name, label, choices, value } = card;
  if (!choices.length) return labelled(label, numberInput(card, change), card.sentence);
  /** @type {[Value, string][]} */
  const pairs = choices.map((choice) => [choice.value, choice.label]);
  const meaning = choices.find((choice) => choice.value === value)?.sentence;
  const field = dropdown(label, pairs, value, (chosen) => change(name, chosen));
  return labelled(label, field, `${card.sentence} ${meaning}`);
}

/**
 * @param {Card} card
 * @param {Change} change
 */
export function setField({ name, label, choices, value }, change) {
  /** @type {[Value, string][]} */
  const pairs = choices.map((choice) => [choice.value, choice.label.replace("-", " ")]);
  const field = segments(label, pairs, value, (chosen) => change(name, chosen));
  const meaning = choices.find((choice) => choice.value === value)?.sentence;
  field.append(html("p", { class: "explained" }, meaning));
  return field;
}

/**
 * @param {Card} card
 * @param {Change} change
 */
export function targetField(card, change) {
  const usual = Number(card.default ?? COMMON_TARGETS[0]);
  const numbers = COMMON_TARGETS.includes(usual) ? COMMON_TARGETS : [usual];
  /** @type {[Value, string][]} */
  const targets = numbers.map((target) => [target, String(target)]);
  const isUsual = card.value === null || numbers.includes(Number(card.value));
  const other = isUsual ? 2 * numbers[numbers.length >> 1] : card.value;
  const choose = (/** @type {Value} */ target) => change(card.name, target);
  return html(
    "div",
    { class: "stack" },
    segments(
      card.label,
      [...ONE_HAND, ...targets, [other, msgIn("number of points", "Other")]],
      card.value,
      choose,
    ),
    !isUsual && labelled(msg("Points to win"), numberInput(card, change)),
  );
}

/**
 * @param {Card} card
 * @param {Change} change
 */
function numberInput({ name, value, least, most }, change) {
  const range = { min: least, max: most, required: true, inputmode: "numeric" };
  const input = html("input", { type: "number", name, "data-key": name, value, ...range });
  input.addEventListener("change", () => {
    if (input.reportValidity()) change(name, input.valueAsNumber);
  });
  return input;
}
