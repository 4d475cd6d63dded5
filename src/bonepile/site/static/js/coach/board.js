/** The table widget, for studying a position outside any game. */

/** @import { Report, Seen } from "./types.js" */

import { find } from "../site/dom.js";
import { messageOf, toastError } from "../site/notices.js";
import { facesFor } from "../site/settings.js";
import { request } from "../site/transport.js";
import { createTable, shapeQuery, wantedShape } from "../widget/table.js";

const PAUSE = 700;

/**
 * The position after a report and any further entry; or else the entry's several meanings.
 * @param {Report} report
 * @param {string} [entry]
 * @returns {Promise<Seen & { choices?: Record<string, string> }>}
 */
export function positionOf(report, entry) {
  return request("/api/coach/position", { body: { ...report, entry, layout: wantedShape() } });
}

/** @param {(move: string) => unknown} tell Hears of a move on the widget. If it fails, the tile goes back. */
export function createStudyBoard(tell) {
  const table = createTable(find("#table"), { move, explain });
  /** The latest request. @type {{ report: Report, id: string, dress: (seen: Seen) => Seen }} */
  let wanted;
  /** @type {Seen} */
  let shown;

  const restore = () => shown && table.set(shown);

  /** @param {string} made */
  async function move(made) {
    try {
      await tell(made);
    } catch (refusal) {
      restore();
      toastError(refusal);
    }
  }

  /** @param {string} attempt */
  async function explain(attempt) {
    if (!shown.view.legal_moves.length) return "";
    return positionOf(wanted.report, attempt).then(() => "", messageOf);
  }

  /**
   * Gives null if another position has been asked for since.
   * @param {Report} report
   * @param {string} id Positions with one id are of one hand, as one seat saw it.
   * @param {{ dress?: (seen: Seen) => Seen, known?: Seen }} [options]
   */
  async function show(report, id, { dress = (seen) => seen, known } = {}) {
    const asked = { report, id, dress };
    wanted = asked;
    const seen = known ?? (await positionOf(report));
    if (wanted !== asked) return null;
    shown = dress({ ...seen, id });
    find("main").dataset.faces = facesFor(seen.view.rules.max_pip);
    table.set(shown);
    return seen;
  }

  /**
   * Lay some moves one by one, until another position is asked for.
   * @param {Report} report
   * @param {string[]} line
   * @param {string} id
   * @param {(seen: Seen) => Seen} dress
   */
  async function follow(report, line, id, dress) {
    for (let count = 0; count <= line.length; count++) {
      const step = { ...report, moves: [...report.moves, ...line.slice(0, count)] };
      await show(step, id, { dress });
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
      if (wanted.report !== step) return;
    }
  }

  shapeQuery.addEventListener("change", () => {
    if (wanted) show(wanted.report, wanted.id, { dress: wanted.dress }).catch(toastError);
  });

  return {
    show,
    follow,
    say: table.say,
    /** Take back a move that the widget is showing. */
    restore,
  };
}

/**
 * To look at and not to play on, with a sentence of the page's own.
 * @param {string} headline
 * @returns {(seen: Seen) => Seen}
 */
export const readOnly = (headline) => (seen) => ({
  ...seen,
  view: { ...seen.view, legal_moves: [] },
  words: { ...seen.words, turn: headline, duty: null, choices: {} },
});
