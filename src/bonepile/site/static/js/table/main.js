/** The table page. */

/** @import { State } from "./types.js" */

import { url } from "../site/addresses.js";
import { fill, find, html } from "../site/dom.js";
import { isEcho } from "../site/double-tap.js";
import { onSubmit } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { showAbsence, showTrouble } from "./banner.js";
import { createChat } from "./chat.js";
import { createClient } from "./client.js";
import { showClock } from "./clock.js";
import { createCoachPane } from "./coach-pane.js";
import { createGame } from "./game.js";
import { createLobby } from "./lobby.js";
import { onMuteChange } from "./mutes.js";
import { showNextGame } from "./next-game.js";
import { createPacer } from "./pacing.js";
import { isInSight, onPanelChange, openPanel, selectTab } from "./panel.js";
import { createPeople } from "./people.js";
import { showRules } from "./rules-pane.js";
import { watchKeys } from "./shortcuts.js";
import { hasOpenSeat, isAlone, isDealt, isShared, isUnhurried, may } from "./state-queries.js";
import { showTurn } from "./turn-alerts.js";
import { keepAwake } from "./wake-lock.js";

const link = new URLSearchParams(location.hash.slice(1));
// A claim is as good as a token, so it must not stay in the address bar or the history.
history.replaceState(null, "", location.pathname + location.search);

// The site of plain files has one page for all tables.
const id = find("main").dataset.table || new URLSearchParams(location.search).get("id");
const client = createClient(encodeURIComponent(id ?? ""), {
  state: receive,
  trouble: showTrouble,
  shutOut,
});
const game = createGame(client);
const pace = createPacer(show);
const showChat = createChat(client);
const showPeople = createPeople(client);
const showCoach = createCoachPane(client, game.type);
const showLobby = createLobby(client);
const takeBack = find("#take-back", HTMLButtonElement);
const typed = find("#typed input", HTMLInputElement);

/** @type {State} */
let latest;
let startsUnasked = link.has("rematch");
let isAsking = false;

/**
 * People and chat are shown at once; the game follows at the player's pace.
 * @param {State} state
 */
function receive(state) {
  if (!latest) {
    startsUnasked ||= isAlone(state);
    selectTab(isDealt(state) || startsUnasked ? "moves" : "rules");
  }
  latest = state;
  pace(state);
  showChat(state);
  showPeople(state);
  showClock(state);
  showAbsence(state, client);
  showRules(state);
  showTurn(state);
  showNextGame(state);
  keepAwake(state);
  askForFirstHand(state);
}

/** @param {State} state */
function show(state) {
  const isAtDoor = !state.you && hasOpenSeat(state) && state.phase !== "over";
  const isStarting = state.phase === "waiting" && startsUnasked && isAlone(state);
  const isInLobby = (isAtDoor || state.phase === "waiting") && !isStarting;
  if (find("#table").hidden && !isInLobby && isInSight("rules")) selectTab("moves");
  find("#lobby").hidden = !isInLobby;
  find("#table").hidden = isInLobby;
  const stage = state.words?.stage ?? (isInLobby ? msg("Waiting room") : msg("Dealing…"));
  const kind = state.practice ? msg("Practice") : state.rated && msg("Rated");
  fill(find("#stage"), kind && html("b", {}, kind), " ", html("span", {}, stage));
  takeBack.hidden = !isAlone(state) || isShared(state) || state.rated;
  takeBack.disabled = !may(state, "take-back");
  if (isInLobby) showLobby(state);
  else if (isDealt(state)) game.show(state);
  else if (state.phase === "over") shutOut(msg("This table was closed before the first deal."));
  showCoach(state);
}

/**
 * Guests are ready as soon as they sit, so that the host's Start is all that it takes.
 * @param {State} state
 */
function askForFirstHand(state) {
  const { phase, seat, seats, you } = state;
  if (phase !== "waiting" || seat === null || seats[seat].ready || isAsking) return;
  // A stranger, or a friend in another time zone, should not have to wait for the host.
  const isSettled = state.open || (isUnhurried(state) && seats.length === 2);
  if (you?.is_host && !startsUnasked && !isSettled) return;
  isAsking = true;
  client
    .ready(state)
    .catch(toastError)
    .finally(() => {
      isAsking = false;
    });
}

/** @param {string} reason */
function shutOut(reason) {
  const home = html("a", { class: "button primary", href: url("/") }, msg("Back to Bonepile"));
  const card = html("div", { class: "card stack" }, html("p", { role: "alert" }, reason), home);
  fill(find("#lobby"), html("div", {}, card));
  find("#lobby").hidden = false;
  for (const part of document.querySelectorAll("#table, #panel, [data-shows], #take-back")) {
    part.toggleAttribute("hidden", true);
  }
}

/** @param {() => void} action */
const onceDealt = (action) => () => latest?.view && action();

takeBack.addEventListener("click", (event) => {
  if (!isEcho(event)) client.act("take-back", { version: latest.version });
});

onSubmit(
  find("#typed", HTMLFormElement),
  onceDealt(async () => {
    const text = typed.value.trim();
    typed.value = "";
    if (!text || (await game.type(text)) || typed.value) return;
    typed.value = text;
    typed.select();
  }),
);

onMuteChange(() => {
  showChat(latest);
  showPeople(latest);
});
onPanelChange(onceDealt(() => !isInSight("moves") && game.resume()));

watchKeys({
  e: onceDealt(() => game.read("ends")),
  h: onceDealt(() => game.read("hand")),
  c: onceDealt(() => game.read("counts")),
  s: onceDealt(() => game.read("score")),
  l: onceDealt(() => game.read("last")),
  d: onceDealt(game.proceed),
  "[": onceDealt(() => game.step("back")),
  "]": onceDealt(() => game.step("forward")),
  "?": () => find("#keys", HTMLDialogElement).showModal(),
  t() {
    openPanel("moves");
    typed.focus();
  },
});

// Following a seat's link in a tab that is already at this table changes only the fragment.
addEventListener("hashchange", () => location.reload());
client.start(link.get("claim"));
