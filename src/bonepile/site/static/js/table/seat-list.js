/** The seats and spectators, with what the player may do about each. */

/** @import { Bots } from "../site/fields.js" */
/** @import { Client, Seat, State } from "./types.js" */

import { button, html, iconButton, pageData } from "../site/dom.js";
import { dropdown } from "../site/fields.js";
import { msg, msgIn } from "../site/i18n.js";
import { confirmed, toast, toastError } from "../site/notices.js";
import { request } from "../site/transport.js";
import { isMuted, toggleMute } from "./mutes.js";
import { may } from "./state-queries.js";

/** @type {Bots} */
const bots = pageData("bots");

export const usualBot = bots.usual;

/**
 * All that the lists are drawn from.
 * @param {State} state
 */
export function peopleData(state) {
  const { seats, spectators, you, host, phase, coached } = state;
  const people = [...seats.map(({ person }) => person), ...spectators.map(({ id }) => id)];
  const muted = people.filter((person) => isMuted(state, person));
  return [seats, spectators, you?.id, you?.seats, you?.may, host, phase, coached, muted];
}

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
function presence({ kind, connected, away, bot, stand_in: hasStandIn, left, resigned }) {
  if (resigned) return msg("Has resigned");
  if (left) return msg("Has left");
  if (hasStandIn) return msg("{bot} stands in", { bot: bots.titles[bot ?? ""] });
  if (kind !== "human") return kind === "bot" && msg("Computer");
  return connected ? msg("Connected") : away ? msg("Away") : msg("Not connected");
}

/**
 * @param {State} state
 * @param {number | null} person
 */
function unmuter(state, person) {
  return isMuted(state, person) && button(msg("Unmute"), () => toggleMute(state, person));
}

/**
 * Only players can be blocked, and only by players: a program that holds a token is not one.
 * @param {State} state
 * @param {Seat} seat
 */
function blocker(state, { player, person, name }) {
  const me = state.seats[state.seat ?? -1]?.player;
  if (!me || !player || player === me || !name) return null;
  const block = async () => {
    const detail = msg("They will not be able to sit or chat at your tables. This match goes on.");
    if (!(await confirmed(msg("Block {name}?", { name }), detail, msgIn("a player", "Block"))))
      return;
    await request(`/api/me/blocked/${player}`, { method: "PUT" });
    if (!isMuted(state, person)) toggleMute(state, person);
    toast(msg("You have blocked {name}.", { name }));
  };
  return iconButton("block", msg("Block {name}", { name }), () => block().catch(toastError));
}

/**
 * @param {State} state
 * @param {Client} client
 */
export function seatList(state, client) {
  const { seats, you, rules } = state;
  /** @param {number} at */
  function moveUp(at) {
    const order = [...seats.keys()];
    const above = (at + seats.length - 1) % seats.length;
    [order[above], order[at]] = [at, above];
    client.act("arrange", { order });
  }
  const entries = seats.map((seat, at) =>
    entry(
      seat.name ?? msg("Open seat"),
      [
        rules.teams && msg("Team {letter}", { letter: at % 2 ? "B" : "A" }),
        you?.seats.includes(at) && seat.kind === "human" ? msg("You") : presence(seat),
        at === state.host && msg("Host"),
        state.coached.includes(at) && msg("Has asked the coach"),
      ],
      unmuter(state, seat.person),
      blocker(state, seat),
      seatChanger(state, at, client),
      may(state, "arrange") &&
        iconButton("up", msg("Move seat {number} up", { number: at + 1 }), () => moveUp(at)),
    ),
  );
  return html("ol", { class: "people", "aria-label": msg("Seats") }, ...entries);
}

/**
 * @param {State} state
 * @param {number} at
 * @param {Client} client
 */
function seatChanger({ seats, phase, spectators }, at, client) {
  const { kind, bot, name, offers } = seats[at];
  if (!offers.length) return null;
  const callsStandIn = phase !== "waiting" && (kind === "human" || seats[at].stand_in);
  /** @type {[string | number, string][]} */
  const heirs = [["", callsStandIn ? msg("Stand-in…") : msg("Give to…")]];
  if (offers.includes("human") && kind !== "open") heirs.push(["human", msg("The next to join")]);
  for (const level of offers.includes("bot") ? bots.levels : []) {
    if (level.name !== bot) heirs.push([level.name, msg("Computer: {bot}", { bot: level.title })]);
  }
  for (const watcher of offers.includes("spectator") ? spectators : []) {
    if (watcher.name) heirs.push([watcher.id, watcher.name]);
  }
  const field = dropdown(
    msg("Give seat {number} to", { number: at + 1 }),
    heirs,
    "",
    async (to) => {
      field.selectedIndex = 0;
      const detail = msg("{name} will no longer be able to play at this table.", {
        name: name ?? "",
      });
      const unseats = kind === "human" && !callsStandIn;
      if (!unseats || (await confirmed(msg("Give this seat away?"), detail, msg("Give it away")))) {
        client.act("seat", { seat: at, to });
      }
    },
  );
  return field;
}

/**
 * @param {State} state
 * @param {Client} client
 */
export function spectatorList(state, client) {
  const { spectators, you } = state;
  if (!spectators.length) return null;
  const entries = spectators.map(({ id, name, connected }) =>
    entry(
      name ?? msg("A visitor"),
      [id === you?.id ? msg("You") : connected ? msg("Watching") : msg("Not connected")],
      unmuter(state, id),
      may(state, "settings") &&
        button(msgIn("a spectator", "Remove"), () => client.act("remove", { spectator: id })),
    ),
  );
  const heading = html("h3", {}, msg("Spectators"));
  return html("div", {}, heading, html("ul", { class: "people" }, ...entries));
}
