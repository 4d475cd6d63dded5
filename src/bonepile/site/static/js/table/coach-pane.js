/** The table's "Coach" tab: a hint, the tile tracker, and the way to a review. */

/** @import { Client, State } from "./types.js" */

import { hintParts, trainPart } from "../coach/candidates.js";
import { createTracker } from "../coach/tracker.js";
import { url } from "../site/addresses.js";
import { button, fill, find, html, set, unseen } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { confirmed, messageOf } from "../site/notices.js";
import { facesFor } from "../site/settings.js";
import { closePanel, isInSight, openPanel } from "./panel.js";
import { isAlone, isShared } from "./state-queries.js";

/**
 * @param {Client} client
 * @param {(move: string) => unknown} play
 */
export function createCoachPane(client, play) {
  const tracker = createTracker();
  const status = html("p", { class: "muted small", role: "status" });
  const answer = html("div", { class: "stack" });
  const review = html("a", {}, msg("Review the finished hands"));
  const hint = button(msg("Hint"), () => ask("hint"), "grow");
  const track = button(msg("Tile tracker"), () => ask("tracker"), "grow");
  const pane = fill(
    find("#pane-coach"),
    html("div", { class: "row" }, hint, track),
    status,
    answer,
    review,
  );
  const shortcut = find("#open-coach");

  /** @type {State} */
  let state;
  /** What was asked last. An answer to an earlier question is dropped. */
  let question = { ask: "" };

  const isPrivate = () => isAlone(state) && !isShared(state) && !state.rated;

  function terms() {
    if (state.rated) return msg("A rated game has no hints. It can be reviewed afterwards.");
    if (state.you?.hint_makes_practice) {
      return msg("A hint marks this game as practice. The tracker does not.");
    }
    if (isPrivate()) return "";
    if (state.allows_hints) return msg("Everybody at the table is told when you ask.");
    return msg("Hints are off at this table. Its host can allow them, under Table.");
  }

  /** @param {{ ask: string }} asked */
  function pose(asked) {
    question = asked;
    set(hint, { "aria-current": asked.ask === "hint" && "true" });
    set(track, { "aria-current": asked.ask === "tracker" && "true" });
  }

  /** @param {"hint" | "tracker"} what */
  async function ask(what) {
    // Behind the curtain of a shared device are the next player's tiles.
    if (isShared(state) && find("#table .tray").hidden) {
      fill(status, msg("Show your tiles first."));
      return;
    }
    if (what === "hint" && state.you?.hint_makes_practice && !(await acceptsPractice())) return;
    const asked = { ask: what };
    const keepsGrid = what === "tracker" && question.ask === what;
    pose(asked);
    if (!keepsGrid) {
      fill(answer);
      fill(status, msg("Thinking…"));
    }
    try {
      const found = await client.coach(what);
      if (question !== asked) return;
      const names = state.seats.map(({ name }) => name ?? msg("Open seat"));
      fill(
        status,
        found.hint && unseen(msg("Best: {move}.", { move: found.hint.candidates[0].text })),
      );
      if (found.hint) fill(answer, ...hintParts(found.hint, choose), trainPart(found.train));
      else fill(answer, tracker.show(found.tracker, names));
    } catch (error) {
      if (question !== asked) return;
      pose({ ask: "" });
      fill(status, messageOf(error));
    }
  }

  /** @param {string} move */
  function choose(move) {
    closePanel();
    play(move);
  }

  // An answer that is on its way will not come, and a complaint about the connection ends with it.
  client.onConnection((isOnline) => {
    if (!state || (question.ask && answer.firstChild)) return;
    pose({ ask: "" });
    fill(status, isOnline ? terms() : msg("The server cannot be reached. Check your connection."));
  });

  shortcut.addEventListener("click", () => {
    openPanel("coach");
    if (state.view?.legal_moves.length) ask("hint");
  });

  /** @param {State} next */
  return (next) => {
    const hasMoved = next.version !== state?.version || next.allows_hints !== state.allows_hints;
    state = next;
    const isSeated = state.seat !== null && state.view !== null;
    const mayAsk = isSeated && state.phase === "playing" && (isPrivate() || state.allows_hints);
    find("#tab-coach").hidden = state.view === null;
    shortcut.hidden = !isSeated || !(isPrivate() || state.allows_hints);
    hint.disabled = !mayAsk || !state.view?.legal_moves.length;
    track.disabled = !mayAsk;
    set(review, {
      href: url(`/review?table=${state.id}`),
      hidden: !state.words?.score_sheet.rows.length,
    });
    pane.dataset.faces = facesFor(state.rules.max_pip);
    if (!hasMoved) return;
    if (question.ask === "tracker" && mayAsk && isPrivate() && isInSight("coach")) {
      ask("tracker");
      return;
    }
    pose({ ask: "" });
    fill(answer);
    fill(status, terms());
  };
}

const acceptsPractice = () =>
  confirmed(
    msg("Make this a practice game?"),
    msg("A game with a hint is left out of your results."),
    msg("Show the hint"),
  );
