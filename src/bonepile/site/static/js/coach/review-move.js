/** One move of a review: on the table as its maker saw it, beside the better one, to try again. */

/** @import { Choice, HandReview, Recorded, Report } from "./types.js" */

import { button, fill, find, html } from "../site/dom.js";
import { toastError } from "../site/notices.js";
import { request } from "../site/transport.js";
import { createStudyBoard, readOnly } from "./board.js";
import { candidateList, candidateRow, percent } from "./candidates.js";
import { MARKS } from "./graph.js";

const VERDICTS = {
  best: "The best move.",
  good: "A good move: any difference is small, or within the noise.",
  inaccuracy: "An inaccuracy.",
  mistake: "A mistake.",
  blunder: "A blunder.",
};

/** @param {Choice} choice */
function costOf({ loss: { chance, points } }) {
  const costs = [
    chance >= 0.005 && `${percent(chance)} of a win`,
    points >= 0.05 && `${points.toFixed(1)} points`,
  ];
  return ` It gave away ${costs.filter(Boolean).join(" and ")}.`;
}

export function createMoveStudy() {
  const board = createStudyBoard((move) => attempt(move).catch(refused));
  const [verdict, detail, actions] = ["#verdict", "#detail", "#actions"].map((name) => find(name));
  /** @type {{ before: Report, id: string, title: string, move: string, choice: Choice | null }} */
  let shown;

  /** @param {unknown} error */
  function refused(error) {
    board.restore();
    toastError(error);
  }

  /**
   * @param {string} move
   * @param {string} headline
   */
  function lay(move, headline) {
    const { before, id } = shown;
    // A draw that was not made has no tile to name.
    const moves = move === "draw" ? before.moves : [...before.moves, move];
    const dress = readOnly(move === "draw" ? `${headline} A draw.` : headline);
    return board.show({ ...before, moves }, id, { dress }).catch(toastError);
  }

  /**
   * @param {Choice} choice
   * @param {string} tag For the move that was made.
   */
  function compare({ played, best, grade }, tag) {
    const rows = [candidateRow(played, tag, () => lay(played.move, `${tag}.`))];
    const better = grade in MARKS ? "Better" : "The coach’s move";
    if (grade !== "best") rows.push(candidateRow(best, better, () => lay(best.move, `${better}.`)));
    fill(detail, candidateList(...rows));
  }

  function explain() {
    const { title, choice, move } = shown;
    const isFault = choice !== null && choice.grade in MARKS;
    const cost = isFault && costOf(choice);
    fill(
      verdict,
      html("strong", {}, title),
      " ",
      choice ? VERDICTS[choice.grade] : "There was no choice.",
      cost,
    );
    if (choice) compare(choice, "Played");
    else fill(detail);
    const better = isFault && button("Better move", () => lay(choice.best.move, "Better."));
    fill(actions, isFault && button("Try again", tryAgain, "primary"), better);
    lay(move, "Played.");
  }

  function tryAgain() {
    fill(verdict, html("strong", {}, "Try again."), " Make a better move on the table.");
    fill(detail);
    fill(actions, button("Back to the review", explain));
    actions.querySelector("button")?.focus({ preventScroll: true });
    board.show(shown.before, shown.id).catch(toastError);
    find("#table").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} move */
  async function attempt(move) {
    const asked = shown;
    fill(verdict, "Thinking…");
    const known = asked.choice;
    /** @type {Choice} */
    const choice =
      move === known?.played.move
        ? known
        : await request("/api/coach/verdict", { body: { ...asked.before, entry: move } });
    if (asked !== shown) return;
    if (choice.grade in MARKS) {
      board.restore();
      fill(
        verdict,
        html("strong", {}, VERDICTS[choice.grade]),
        ` There is better than ${choice.played.text}.`,
      );
      return;
    }
    fill(verdict, html("strong", {}, "Well found."), " ", VERDICTS[choice.grade]);
    compare(choice, "Your try");
    await lay(move, "Your try.");
  }

  /**
   * @param {Recorded} record
   * @param {number} number Which hand.
   * @param {HandReview} review
   * @param {number} at Which move.
   */
  return ({ game, hands }, number, { steps, seen }, at) => {
    const { seat, choice } = steps[at];
    const { hand_number, leader, scores } = hands[number];
    const { hand, moves } = seen[seat];
    const before = { ...game, hand_number, leader, scores, seat, hand, moves: moves.slice(0, at) };
    const title = `Move ${at + 1}, by ${game.names[seat]}.`;
    shown = { before, id: `review ${hand}`, title, move: moves[at], choice };
    explain();
  };
}
