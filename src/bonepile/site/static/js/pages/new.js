/** The new-game page: choose a game, then its seats and rules. */

/** @import { Setup, Value } from "../site/game-setup.js" */

import { url } from "../site/addresses.js";
import { openTable } from "../site/api.js";
import { fill, find, html } from "../site/dom.js";
import { onSubmit, segments } from "../site/fields.js";
import { loadSetup, optionOf, withOption } from "../site/game-setup.js";
import { messageOf, toastError } from "../site/notices.js";
import { optionField, setField, targetField } from "../site/option-fields.js";
import { recall, remember } from "../site/store.js";
import { companyFields, seatEverybodyAs, seatFields, seatOrder } from "./seat-fields.js";

/** The options that are in plain sight. The others are folded away as house rules. */
const BASICS = new Map(
  Object.entries({ max_pip: setField, target: targetField, rounds: optionField }),
);

const dialog = find("#setup", HTMLDialogElement);
const problem = find("#setup-error");
const start = find("#start", HTMLButtonElement);

/** @type {Setup} */
let setup;
/** Changes are made one after another, and Start waits for them. */
let changes = Promise.resolve();

/**
 * @param {string} game
 * @param {Record<string, Value>} options
 */
async function load(game, options) {
  setup = await loadSetup(game, options);
  remember(`options.${setup.game}`, setup.options);
  fill(problem);
  draw();
}

/**
 * @param {string} game
 * @param {string[]} [rules] Each is `name=value`. With none, those last chosen for this game.
 */
async function open(game, rules = []) {
  const given = Object.fromEntries(rules.map((rule) => rule.split("=")));
  await load(game, rules.length ? given : recall(`options.${game}`, {})).catch(() =>
    load(game, {}),
  );
  if (!dialog.open) dialog.showModal();
}

/** @param {() => Record<string, Value>} options */
function reload(options) {
  changes = changes
    .then(() => load(setup.game, options()))
    .catch((error) => {
      draw();
      fill(problem, messageOf(error));
    });
}

/**
 * @param {string} name
 * @param {Value} value
 */
function change(name, value) {
  reload(() => withOption(setup, name, value));
}

function draw() {
  const players = Number(optionOf(setup, "players"));
  const house = setup.cards.filter(
    ({ name, choices }) => name !== "players" && !BASICS.has(name) && choices.length !== 1,
  );
  const changed = house.filter((card) => card.value !== card.default);
  /** @type {[number, string][]} */
  const counts = setup.player_counts.map((count) => [count, String(count)]);
  const reset = () =>
    reload(() => {
      const entries = Object.entries(setup.options);
      return Object.fromEntries(entries.filter(([name]) => house.every((it) => it.name !== name)));
    });
  fill(find("#setup-title"), setup.title);
  fill(find("#setup-line"), setup.line);
  fill(
    find("#basics"),
    companyFields(players, draw),
    counts.length > 1 && segments("Players", counts, players, (count) => change("players", count)),
    seatFields(players, optionOf(setup, "teams") === true, draw),
    ...setup.cards.map((card) => BASICS.get(card.name)?.(card, change)),
  );
  fill(find("#house-summary"), "House rules", changed.length > 0 && ` (${changed.length} changed)`);
  fill(
    find("#house"),
    ...house.map((card) => optionField(card, change)),
    changed.length > 0 &&
      html("button", { type: "button", class: "button", click: reset }, "Back to the usual rules"),
  );
}

onSubmit(find("#setup form", HTMLFormElement), async () => {
  start.disabled = true;
  try {
    await changes;
    const seating = seatOrder(Number(optionOf(setup, "players")));
    const id = await openTable({ game: setup.game, rules: setup.options, ...seating });
    remember("last-game", setup.game);
    location.assign(url(`/t/${id}`));
  } catch (error) {
    start.disabled = false;
    fill(problem, messageOf(error));
  }
});

addEventListener("pageshow", () => {
  start.disabled = false;
});

for (const link of document.querySelectorAll("[data-game]")) {
  const game = link.getAttribute("data-game") ?? "";
  if (game === recall("last-game", "")) {
    link.firstElementChild?.append(html("span", { class: "tag brass" }, "Last played"));
  }
  link.addEventListener("click", (event) => {
    event.preventDefault();
    open(game).catch(toastError);
  });
}

const asked = new URLSearchParams(location.search);
if (asked.get("with") === "friends") seatEverybodyAs("human");
if (asked.has("game")) open(asked.get("game") ?? "", asked.getAll("rule")).catch(toastError);
