/** A move laid on the study board, with the moves that are likely to follow it. */

/** @import { createStudyBoard } from "./board.js" */
/** @import { Candidate, Report } from "./types.js" */

import { button, fill, find, html } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { readOnly } from "./board.js";

/**
 * @param {ReturnType<typeof createStudyBoard>} board
 * @param {Report} before
 * @param {string} id
 * @param {Pick<Candidate, "move"> & Partial<Candidate>} candidate
 * @param {string} headline
 */
export function layMove(board, before, id, { move, line = [], line_text: text }, headline) {
  // A draw that was not made has no tile to name.
  const after = move === "draw" ? before : { ...before, moves: [...before.moves, move] };
  const follow = () => {
    find("#table").scrollIntoView({ block: "nearest" });
    board.follow(after, line, id, readOnly(msg("A likely line."))).catch(toastError);
  };
  fill(
    find("#line"),
    text && html("p", { class: "small" }, html("strong", {}, msg("Likely next:")), " ", text),
    line.length > 0 && button(msg("Show the likely moves"), follow),
  );
  return board.show(after, id, { dress: readOnly(headline) }).catch(toastError);
}

/** @param {{ words: { events: string[] } } | null} seen */
export function tellStory(seen) {
  fill(find("#story"), ...(seen?.words.events ?? []).map((text) => html("li", {}, text)));
}
