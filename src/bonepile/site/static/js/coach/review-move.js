/** One move of a review: on the table as its maker saw it, beside the better one, to try again. */

/** @import { Candidate, Choice, HandReview, Report, Source } from "./types.js" */

import { url } from "../site/addresses.js";
import { button, fill, find, html } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { messageOf, toastError } from "../site/notices.js";
import { request } from "../site/transport.js";
import { createStudyBoard } from "./board.js";
import { candidateList, candidateRow } from "./candidates.js";
import { MARKS } from "./graph.js";
import { layMove } from "./likely-moves.js";

const VERDICTS = {
  best: msg("The best move."),
  good: msg("A good move: any difference is small, or within the noise."),
  inaccuracy: msg("An inaccuracy."),
  mistake: msg("A mistake."),
  blunder: msg("A blunder."),
};

export function createMoveStudy() {
  const board = createStudyBoard(attempt);
  const [verdict, detail, actions] = ["#verdict", "#detail", "#actions"].map((name) => find(name));
  /** @type {{ before: Report, id: string, title: string, move: string, choice: Choice | null }} */
  let shown;

  /**
   * @param {Pick<Candidate, "move">} candidate
   * @param {string} tag
   */
  const lay = (candidate, tag) => layMove(board, shown.before, shown.id, candidate, tag);

  /**
   * @param {Choice} choice
   * @param {string} tag For the move that was made.
   */
  function compare({ played, best, grade }, tag) {
    const rows = [candidateRow(played, tag, () => lay(played, tag))];
    const better = grade in MARKS ? msg("Better") : msg("The coach’s move");
    if (grade !== "best") rows.push(candidateRow(best, better, () => lay(best, better)));
    fill(detail, candidateList(...rows));
  }

  function explain() {
    const { title, choice, move } = shown;
    const isFault = choice !== null && choice.grade in MARKS;
    const told = choice ? VERDICTS[choice.grade] : msg("There was no choice.");
    fill(verdict, html("strong", {}, title), " ", told, " ", choice?.cost_text);
    if (choice) compare(choice, msg("Played"));
    else fill(detail);
    const link = encodeURIComponent(JSON.stringify(shown.before));
    fill(
      actions,
      isFault && button(msg("Try again"), tryAgain, "primary"),
      isFault && button(msg("Better move"), () => lay(choice.best, msg("Better"))),
      html("a", { class: "button", href: url(`/analysis#${link}`) }, msg("Analyse")),
    );
    lay({ ...choice?.played, move }, msg("Played"));
  }

  function tryAgain() {
    fill(verdict, msg("Make a better move on the table."));
    fill(detail);
    fill(find("#line"));
    fill(actions, button(msg("Back to the review"), explain));
    actions.querySelector("button")?.focus({ preventScroll: true });
    board.show(shown.before, shown.id).catch(toastError);
    find("#table").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} move */
  async function attempt(move) {
    const asked = shown;
    fill(verdict, msg("Thinking…"));
    /** @type {Choice | null} */
    let choice = asked.choice;
    try {
      const body = { ...asked.before, entry: move };
      if (move !== choice?.played.move) choice = await request("/api/coach/verdict", { body });
    } catch (refusal) {
      if (asked === shown) refuse(html("span", { class: "error" }, messageOf(refusal)));
      return;
    }
    if (asked !== shown || !choice) return;
    const told = VERDICTS[choice.grade];
    if (choice.grade in MARKS) {
      const better = msg("There is better than {move}.", { move: choice.played.text });
      return refuse(html("strong", {}, told), ` ${better}`);
    }
    fill(verdict, html("strong", {}, msg("Well found.")), " ", told);
    compare(choice, msg("Your try"));
    await lay(choice.played, msg("Your try"));
  }

  /** Take the tile back, for another try. @param {...(Node | string)} words */
  function refuse(...words) {
    board.restore();
    fill(verdict, ...words);
  }

  /**
   * @param {Source} source
   * @param {number} number Which hand.
   * @param {HandReview} review
   * @param {number} at Which move.
   */
  return ({ record: { game, hands }, you }, number, { steps, seen }, at) => {
    const { seat, choice, made_by } = steps[at];
    const { deal: _deal, made_by: _madeBy, ...opening } = hands[number];
    const { hand, moves } = seen[seat];
    const is_mine = seat === you;
    const before = { ...game, ...opening, seat, is_mine, hand, moves: moves.slice(0, at) };
    const values = { n: at + 1, name: made_by ?? game.names[seat] };
    const title =
      is_mine && !made_by ? msg("Move {n}, yours.", values) : msg("Move {n}, by {name}.", values);
    shown = { before, id: `review ${hand}`, title, move: moves[at], choice };
    explain();
  };
}
