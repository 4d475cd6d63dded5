/** The seats and spectators, with the host's controls beside each. */

/** @import { Bots } from "../site/fields.js" */
/** @import { Client, Seat, State } from "./types.js" */

import { button, html, iconButton, pageData } from "../site/dom.js";
import { dropdown } from "../site/fields.js";
import { confirmed } from "../site/notices.js";

/** @type {Bots} */
const bots = pageData("bots");

/**
 * @param {string} name
 * @param {(string | false | undefined)[]} facts
 * @param {...import("../site/dom.js").Child} controls
 */
function entry(name, facts, ...controls) {
  const about = html("span", { class: "muted small" }, facts.filter(Boolean).join(" · "));
  return html(
    "li",
    {},
    html("span", { class: "grow" }, html("strong", {}, name), about),
    ...controls,
  );
}

/** @param {Seat} seat */
function presence({ kind, connected, away }) {
  if (kind !== "human") return kind === "bot" && "Computer";
  return connected ? "Connected" : away ? "Away" : "Not connected";
}

/**
 * @param {State} state
 * @param {Client} client
 */
export function seatList(state, client) {
  const { seats, you, phase, rules } = state;
  const arranges = you?.is_host && phase === "waiting";
  /** @param {number} at */
  function moveUp(at) {
    const order = [...seats.keys()];
    const above = (at + seats.length - 1) % seats.length;
    [order[above], order[at]] = [at, above];
    client.act("arrange", { order });
  }
  const entries = seats.map((seat, at) =>
    entry(
      seat.name ?? "Open seat",
      [
        rules.teams && `Team ${at % 2 ? "B" : "A"}`,
        you?.seats.includes(at) ? "You" : presence(seat),
        at === state.host && "Host",
      ],
      seatChanger(state, at, client),
      arranges && iconButton("up", `Move seat ${at + 1} up`, () => moveUp(at)),
    ),
  );
  return html("ol", { class: "people", "aria-label": "Seats" }, ...entries);
}

/**
 * @param {State} state
 * @param {number} at
 * @param {Client} client
 */
function seatChanger({ seats, you, phase, spectators }, at, client) {
  const { kind, away, bot, name } = seats[at];
  const isHeld = kind === "human" && phase !== "waiting" && !away;
  if (!you?.is_host || you.seats.includes(at) || isHeld || phase === "over") return null;
  /** @type {[string | number, string][]} */
  const heirs = [["", "Give to…"]];
  if (kind !== "open") heirs.push(["human", "The next to join"]);
  for (const level of bots.levels) {
    if (level.name !== bot) heirs.push([level.name, `Computer: ${level.title}`]);
  }
  for (const watcher of spectators) if (watcher.name) heirs.push([watcher.id, watcher.name]);
  const field = dropdown(`Give seat ${at + 1} to`, heirs, "", async (to) => {
    field.selectedIndex = 0;
    const detail = `${name} will no longer be able to play at this table.`;
    if (kind !== "human" || (await confirmed("Give this seat away?", detail, "Give it away"))) {
      client.act("seat", { seat: at, to });
    }
  });
  return field;
}

/**
 * @param {State} state
 * @param {Client} client
 */
export function spectatorList({ spectators, you }, client) {
  if (!spectators.length) return null;
  const entries = spectators.map(({ id, name, connected }) =>
    entry(
      name ?? "A visitor",
      [id === you?.id ? "You" : connected ? "Watching" : "Not connected"],
      you?.is_host && button("Remove", () => client.act("remove", { spectator: id })),
    ),
  );
  return html("div", {}, html("h3", {}, "Spectators"), html("ul", { class: "people" }, ...entries));
}
