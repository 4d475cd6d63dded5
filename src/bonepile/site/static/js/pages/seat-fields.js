/** Who sits in each seat of a new game. */

/** @import { Bots } from "../site/fields.js" */

import { myName } from "../site/api.js";
import { html, pageData } from "../site/dom.js";
import { dropdown, nameField, segments } from "../site/fields.js";
import { recall, remember } from "../site/store.js";

const MOST_SEATS = 8;

/** @type {Bots} */
const bots = pageData("bots");

/** @type {[string, string][]} */
const PEOPLE = [
  ["human", "A friend, by link"],
  ["local", "Somebody on this device"],
];

/** @type {[string, string][]} */
const SITTERS = [...bots.levels.map(botChoice), ...PEOPLE];

/**
 * @param {Bots["levels"][number]} level
 * @returns {[string, string]}
 */
function botChoice({ name, title }) {
  return [name, `Computer: ${title}`];
}

const isBot = (/** @type {string} */ sitter) => bots.levels.some(({ name }) => name === sitter);

/** The first seat is always the player's own. */
const seating = recall("seating", {
  level: bots.usual,
  sitters: Array(MOST_SEATS).fill(bots.usual),
  names: Array(MOST_SEATS).fill(""),
});
if (!isBot(seating.level)) seating.level = bots.usual;
seating.sitters = seating.sitters.map((sitter) =>
  SITTERS.some(([known]) => known === sitter) ? sitter : seating.level,
);

/** @param {string} sitter A bot's name, `human` or `local`. */
export function seatEverybodyAs(sitter) {
  seating.sitters.fill(sitter);
  if (isBot(sitter)) seating.level = sitter;
  remember("seating", seating);
}

/**
 * The seats and names, as a new table takes them.
 * @param {number} count
 */
export function seatOrder(count) {
  const seats = ["human", ...seating.sitters.slice(1, count)];
  const names = seats.map((sitter, seat) => (sitter === "local" && seating.names[seat]) || null);
  return { seats, names };
}

/**
 * @param {number} count
 * @param {() => void} redraw
 */
export function companyFields(count, redraw) {
  const kinds = new Set(seating.sitters.slice(1, count).map((it) => (isBot(it) ? "bot" : it)));
  const kind = kinds.size === 1 ? [...kinds][0] : "";
  /** @type {[string, string][]} */
  const choices = [
    ["bot", "Computer"],
    ["human", "Friends"],
    ["local", "Pass and play"],
  ];
  return segments("Play with", choices, kind, (chosen) => {
    seatEverybodyAs(chosen === "bot" ? seating.level : chosen);
    redraw();
  });
}

/**
 * @param {number} count
 * @param {boolean} hasTeams
 * @param {() => void} redraw
 */
export function seatFields(count, hasTeams, redraw) {
  const { seats } = seatOrder(count);
  const rows = seats.map((sitter, seat) => {
    const side = hasTeams && seat === 2 && html("small", { class: "muted" }, "partner");
    const title = html("span", {}, seat ? `Seat ${seat + 1}` : "You", side);
    if (!seat) {
      const mine = nameField("Your name", myName(), (name) => remember("name", name));
      return html("div", { class: "seat" }, title, mine);
    }
    const who = dropdown(`Seat ${seat + 1}`, SITTERS, sitter, (chosen) => {
      seating.sitters[seat] = chosen;
      if (isBot(chosen)) seating.level = chosen;
      remember("seating", seating);
      redraw();
    });
    const named = (/** @type {string} */ name) => {
      seating.names[seat] = name;
      remember("seating", seating);
    };
    const name =
      sitter === "local" && nameField(`Name in seat ${seat + 1}`, seating.names[seat], named);
    return html("div", { class: "seat" }, title, who, name);
  });
  const met = bots.levels.filter(({ name }) => seats.includes(name));
  const lines = met.map(({ title, line }) =>
    html("p", { class: "explained" }, `${title}: ${line}`),
  );
  return html("fieldset", {}, html("legend", { class: "spoken" }, "Seats"), ...rows, ...lines);
}
