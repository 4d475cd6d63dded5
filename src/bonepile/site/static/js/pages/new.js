/** The new-game page: choose a game, then its seats and rules. */

/** @import { Setup, Value } from "../site/game-setup.js" */

import { isStatic, url } from "../site/addresses.js";
import { openTable } from "../site/api.js";
import { fill, find, html } from "../site/dom.js";
import { onSubmit, segments } from "../site/fields.js";
import { loadSetup, optionOf, withOption } from "../site/game-setup.js";
import { msg, plural } from "../site/i18n.js";
import { messageOf, toastError } from "../site/notices.js";
import { optionField, setField, targetField } from "../site/option-fields.js";
import { recall, remember } from "../site/store.js";
import { createHouseRules } from "./house-rules.js";
import {
  companyFields,
  rememberSeats,
  seatEverybodyAs,
  seatFields,
  seatOrder,
} from "./seat-fields.js";
import { tableFields, tableOrder } from "./table-fields.js";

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
/** Pressing Start can be what sends a typed value. If that is refused, the press does not count. */
let isJustRefused = false;
/** Each game's options as they were left on this page. @type {Map<string, Setup["options"]>} */
const drafts = new Map();

const houseRules = createHouseRules(open);

/**
 * @param {string} game
 * @param {Record<string, Value>} options
 */
async function load(game, options) {
  setup = await loadSetup(game, options);
  drafts.set(setup.game, setup.options);
  fill(problem);
  draw();
}

/**
 * @param {string} game
 * @param {Setup["options"]} [given] With none, those last chosen for this game.
 * @param {string} [name] What the given rules are called.
 */
async function open(game, given, name = "") {
  try {
    await load(game, given ?? drafts.get(game) ?? recall(`options.${game}`, {}));
    houseRules.call(name);
  } catch (error) {
    await load(game, {});
    houseRules.call("");
    if (given) fill(problem, messageOf(error), " ", msg("These are the usual rules instead."));
  }
  if (!dialog.open) dialog.showModal();
}

/** @param {() => Record<string, Value>} options */
function reload(options) {
  changes = changes
    .then(() => load(setup.game, options()))
    .catch((error) => {
      draw();
      fill(problem, messageOf(error));
      isJustRefused = true;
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
  const count = house.filter((card) => card.value !== card.default).length;
  /** @type {[number, string][]} */
  const counts = setup.player_counts.map((many) => [many, String(many)]);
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
    counts.length > 1 &&
      segments(msg("Players"), counts, players, (many) => change("players", many)),
    seatFields(players, optionOf(setup, "teams") === true, draw),
    ...setup.cards.map((card) => BASICS.get(card.name)?.(card, change)),
    ...tableFields(seatOrder(players).seats, draw),
  );
  fill(
    find("#house-summary"),
    count
      ? plural("House rules ({count} changed)", "House rules ({count} changed)", { count })
      : msg("House rules"),
  );
  fill(
    find("#house"),
    ...house.map((card) => optionField(card, change)),
    count > 0 &&
      html(
        "button",
        { type: "button", class: "button", click: reset },
        msg("Back to the usual rules"),
      ),
  );
  houseRules.show(setup);
}

onSubmit(find("#setup form", HTMLFormElement), async () => {
  start.disabled = true;
  try {
    await changes;
    if (isJustRefused) return enableStart();
    const seating = seatOrder(Number(optionOf(setup, "players")));
    const id = await openTable({
      game: setup.game,
      rules: setup.options,
      ...seating,
      ...tableOrder(seating.seats),
    });
    remember("last-game", setup.game);
    remember(`options.${setup.game}`, setup.options);
    rememberSeats();
    location.assign(url(`/t/${id}`));
  } catch (error) {
    enableStart();
    fill(problem, messageOf(error));
  }
});

function enableStart() {
  start.disabled = false;
  isJustRefused = false;
}

addEventListener("pageshow", enableStart);
for (const type of ["pointerdown", "keydown"]) {
  dialog.addEventListener(type, () => {
    isJustRefused = false;
  });
}

for (const link of document.querySelectorAll("[data-game]")) {
  const game = link.getAttribute("data-game") ?? "";
  if (game === recall("last-game", "")) {
    link.querySelector("strong")?.before(html("span", { class: "tag brass" }, msg("Last played")));
  }
  link.addEventListener("click", (event) => {
    event.preventDefault();
    open(game).catch(toastError);
  });
}

const asked = new URLSearchParams(location.search);
if (asked.get("with") === "local") seatEverybodyAs("local");
if (asked.get("with") === "friends") seatEverybodyAs(isStatic ? "local" : "human");
if (asked.has("game")) {
  const rules = asked.getAll("rule").map((rule) => rule.split("="));
  const name = asked.get("name");
  const given = rules.length || name !== null ? Object.fromEntries(rules) : undefined;
  open(asked.get("game") ?? "", given, name ?? "").catch(toastError);
}
