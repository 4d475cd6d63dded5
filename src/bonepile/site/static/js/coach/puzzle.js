/** A puzzle: find the move on the table, then see why. */

/** @import { Candidate, Report } from "./types.js" */

import { fill, find, html, pageData } from "../site/dom.js";
import { toastError } from "../site/notices.js";
import { recall, remember } from "../site/store.js";
import { request } from "../site/transport.js";
import { createStudyBoard, readOnly } from "./board.js";
import { candidateList, candidateRow, percent } from "./candidates.js";

/** @typedef {{ guess: string | null, obvious: string, candidates: Candidate[], deals: number }} Answer */

/** @type {Report} */
const report = pageData("report");
const number = Number(find("main").dataset.puzzle);
const board = createStudyBoard((move) => guess(move).catch(refused));
const verdict = find("#verdict");
let misses = 0;

/** @param {unknown} error */
function refused(error) {
  board.restore();
  toastError(error);
}

/** @param {string | null} move Null gives up. */
async function guess(move) {
  /** @type {Answer} */
  const answer = await request(`/api/coach/puzzles/${number}`, { body: { move } });
  const [best] = answer.candidates;
  const tried = answer.candidates.find((one) => one.move === answer.guess);
  if (tried && tried !== best) {
    misses += 1;
    board.restore();
    const text = `${tried.text} wins ${percent(tried.chance)} of the time. There is a better move.`;
    board.say(text);
    fill(verdict, html("strong", {}, "Not that one. "), text);
    return;
  }
  if (tried) remember("puzzles", [...new Set([...recall("puzzles", []), number])]);
  explain(answer, !tried ? "The answer" : misses ? "That’s it" : "Right first time");
  await showMove(best);
}

/**
 * @param {Answer} answer
 * @param {string} headline
 */
function explain({ candidates, obvious, deals }, headline) {
  const [best, second] = candidates;
  const lead = `${best.text} wins ${percent(best.chance)} of the time, and the next best move ${percent(second.chance)}.`;
  fill(verdict, html("strong", {}, `${headline}. `), lead);
  const rows = candidates.map((one) =>
    candidateRow(one, one === best ? "Best" : one.move === obvious && "The obvious move", () =>
      showMove(one).catch(toastError),
    ),
  );
  const basis =
    deals === 1
      ? "With the boneyard empty every tile is known, so this is exact."
      : `Each move was played out on ${deals.toLocaleString("en")} deals that fit what you have seen.`;
  fill(
    find("#answer"),
    candidateList(...rows),
    html("p", { class: "explained" }, `${basis} Choose a move to see it.`),
  );
  const hadFocus = document.activeElement === find("#give-up");
  find("#give-up").hidden = true;
  find("#next").classList.add("primary");
  if (hadFocus) verdict.focus();
  showTally();
}

/** @param {Candidate} candidate */
function showMove({ move, chance }) {
  const after = { ...report, moves: [...report.moves, move] };
  return board.show(after, "puzzle", { dress: readOnly(`Wins ${percent(chance)}.`) });
}

function showTally() {
  const solved = recall("puzzles", []).length;
  fill(find("#tally"), solved > 0 && `You have solved ${solved}.`);
}

find("#give-up").addEventListener("click", () => guess(null).catch(toastError));
showTally();
board
  .show(report, "puzzle")
  .then((seen) => {
    fill(find("#story"), ...(seen?.words.events ?? []).map((text) => html("li", {}, text)));
  })
  .catch(toastError);
