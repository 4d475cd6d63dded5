/** Who sits in each seat of a new game. */

/** @import { Bots } from "../site/fields.js" */

import { isStatic, url } from "../site/addresses.js";
import { myName } from "../site/api.js";
import { html, pageData } from "../site/dom.js";
import { dropdown, nameField, segments } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { recall, remember } from "../site/store.js";

/** @type {Bots} */
const bots = pageData("bots");

/** @type {[string, string][]} */
const PEOPLE = [["local", msg("Somebody on this device")]];
if (!isStatic) PEOPLE.unshift(["human", msg("A friend, by link")]);

/** @type {[string, string][]} */
const SITTERS = [...bots.levels.map(botChoice), ...PEOPLE];

/**
 * @param {Bots["levels"][number]} level
 * @returns {[string, string]}
 */
function botChoice({ name, title }) {
  return [name, msg("Computer: {level}", { level: title })];
}

const isBot = (/** @type {string} */ sitter) => bots.levels.some(({ name }) => name === sitter);

/** The first seat is always the player's own. */
const seating = recall("seating", {
  level: bots.usual,
  sitters: [bots.usual],
  names: [""],
});
if (!isBot(seating.level)) seating.level = bots.usual;
seating.sitters = seating.sitters.map((sitter) =>
  SITTERS.some(([known]) => known === sitter) ? sitter : seating.level,
);

/** @param {string} sitter A bot's name, `human` or `local`. */
export function seatEverybodyAs(sitter) {
  seating.sitters.fill(sitter);
  if (isBot(sitter)) seating.level = sitter;
}

/** Only a game that is really started sets the seats for the next. */
export const rememberSeats = () => remember("seating", seating);

/**
 * Who is in each seat but the first. A seat that is new is filled like the one before it.
 * @param {number} count
 */
function othersOf(count) {
  const { sitters, level } = seating;
  while (sitters.length < count) sitters.push(sitters.at(-1) ?? level);
  return sitters.slice(1, count);
}

/**
 * The seats and names, as a new table takes them.
 * @param {number} count
 */
export function seatOrder(count) {
  const seats = ["human", ...othersOf(count)];
  const names = seats.map((sitter, seat) => (sitter === "local" && seating.names[seat]) || null);
  return { seats, names };
}

/**
 * @param {number} count
 * @param {() => void} redraw
 */
export function companyFields(count, redraw) {
  const kinds = new Set(othersOf(count).map((it) => (isBot(it) ? "bot" : it)));
  const kind = kinds.size === 1 ? [...kinds][0] : "";
  /** @type {[string, string][]} */
  const choices = [
    ["bot", msg("Computer")],
    ["human", msg("Friends")],
    ["local", msg("Pass and play")],
  ];
  return segments(msg("Play with"), choices, kind, (chosen) => {
    if (chosen === "human" && isStatic) location.assign(url("/join"));
    else seatEverybodyAs(chosen === "bot" ? seating.level : chosen);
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
    const number = seat + 1;
    const place = msg("Seat {number}", { number });
    const side = hasTeams && seat === 2 && html("small", { class: "muted" }, msg("partner"));
    const title = html("span", {}, seat ? place : msg("You"), side);
    if (!seat) {
      const mine = nameField(msg("Your name"), myName(), (name) => remember("name", name));
      return html("div", { class: "seat" }, title, mine);
    }
    const who = dropdown(place, SITTERS, sitter, (chosen) => {
      seating.sitters[seat] = chosen;
      if (isBot(chosen)) seating.level = chosen;
      redraw();
    });
    const named = (/** @type {string} */ name) => {
      seating.names[seat] = name;
    };
    const name =
      sitter === "local" &&
      nameField(msg("Name in seat {number}", { number }), seating.names[seat] ?? "", named);
    return html("div", { class: "seat" }, title, who, name);
  });
  const met = bots.levels.filter(({ name }) => seats.includes(name));
  const lines = met.map(({ title, line }) =>
    html(
      "p",
      { class: "explained" },
      msg("{level}: {description}", { level: title, description: line }),
    ),
  );
  return html("fieldset", {}, html("legend", { class: "spoken" }, msg("Seats")), ...rows, ...lines);
}
