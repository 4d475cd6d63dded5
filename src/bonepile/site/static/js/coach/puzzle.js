/** A puzzle: find the move on the table, then see why. */

/** @import { Candidate, Report } from "./types.js" */

import { url } from "../site/addresses.js";
import { fill, find, html, set } from "../site/dom.js";
import { msg, plural } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { percent } from "../site/numbers.js";
import { recall } from "../site/store.js";
import { request } from "../site/transport.js";
import { createStudyBoard } from "./board.js";
import { candidateList, candidateRow } from "./candidates.js";
import { layMove, tellStory } from "./likely-moves.js";
import { orRetry } from "./page-parts.js";
import { puzzlesTried, today, write } from "./saved-progress.js";

/** @typedef {{ guess: string | null, obvious: string, candidates: Candidate[], deals: number }} Answer */

/** @type {{ number: number, count: number, title: string, difficulty: string, theme: string, report: Report }} */
let puzzle;
const board = createStudyBoard(guess);
const verdict = find("#verdict");
let misses = 0;

/** @param {string | null} move Null gives up. */
async function guess(move) {
  /** @type {Answer} */
  const answer = await request(`/api/coach/puzzles/${puzzle.number}`, { body: { move } });
  const [best] = answer.candidates;
  const tried = answer.candidates.find((one) => one.move === answer.guess);
  const noted = note(tried === best);
  if (tried && tried !== best) {
    misses += 1;
    board.restore();
    const values = { move: tried.text, chance: percent(tried.chance) };
    const text = msg("{move} wins {chance} of the time. There is a better move.", values);
    board.say(text);
    fill(verdict, html("strong", {}, msg("Not that one.")), " ", text);
  } else {
    const found = misses ? msg("That’s it.") : msg("Right first time.");
    explain(answer, tried ? found : msg("The answer."));
    await showMove(best);
  }
  await noted;
}

/** @param {boolean} isRight */
async function note(isRight) {
  await write("puzzles", ({ [puzzle.number]: kept }) => ({
    [puzzle.number]: {
      is_solved: isRight || Boolean(kept?.is_solved),
      misses: (kept?.misses ?? 0) + Number(!isRight),
    },
  }));
  await showStanding();
}

/**
 * @param {Answer} answer
 * @param {string} headline
 */
function explain({ candidates, obvious, deals }, headline) {
  const [best, second] = candidates;
  const values = { move: best.text, chance: percent(best.chance), next: percent(second.chance) };
  const lead = msg("{move} wins {chance} of the time, and the next best move {next}.", values);
  fill(verdict, html("strong", {}, headline), " ", lead);
  const rows = candidates.map((one) => {
    const tag = one === best ? msg("Best") : one.move === obvious && msg("The obvious move");
    // The points are from a short search, and too rough to stand beside the chances.
    return candidateRow({ ...one, points: null }, tag, () => showMove(one));
  });
  const basis =
    deals === 1
      ? msg("With the boneyard empty every tile is known, so this is exact.")
      : plural(
          "Each move was played out on {count} deal that fits what you have seen.",
          "Each move was played out on {count} deals that fit what you have seen.",
          { count: deals },
        );
  const theme = msg("Theme: {theme}.", { theme: puzzle.theme });
  const told = [theme, basis, msg("Choose a move to see it.")].join(" ");
  fill(find("#answer"), candidateList(...rows), html("p", { class: "explained" }, told));
  const hadFocus = document.activeElement === find("#give-up");
  find("#give-up").hidden = true;
  find("#next").classList.add("primary");
  if (hadFocus) verdict.focus();
}

/** @param {Candidate} candidate */
function showMove(candidate) {
  const headline = msg("Wins {chance}.", { chance: percent(candidate.chance) });
  return layMove(board, puzzle.report, "puzzle", candidate, headline);
}

/** "Next" is the next unsolved one, of those that the list of puzzles was last showing. */
async function showStanding() {
  const tried = await puzzlesTried();
  const { number, count, difficulty } = puzzle;
  const own = tried[number];
  const state = own?.is_solved ? msg("Solved.") : own && msg("Missed so far.");
  const about = msg("Puzzle {number} of {count}: {difficulty}.", { number, count, difficulty });
  fill(find("#about"), about, " ", state && html("strong", {}, state));
  const solved = Object.values(tried).filter((one) => one.is_solved).length;
  fill(find("#tally"), solved > 0 && msg("You have solved {solved}.", { solved }));
  /** @type {number[]} */
  const listed = recall("puzzles-listed", []);
  const all = listed.includes(number) ? listed : Array.from({ length: count }, (_, at) => at + 1);
  const open = all.filter((one) => one !== number && !tried[one]?.is_solved);
  const next = open.find((one) => one > number) ?? open[0];
  set(find("#next"), { href: url(next ? `/puzzle/${next}` : "/puzzles") });
}

find("#give-up").addEventListener("click", () => guess(null).catch(toastError));
orRetry(async () => {
  const asked = new URLSearchParams(location.search).get("id");
  const number = Number(find("main").dataset.puzzle || asked) || null;
  if (number) {
    fill(find("h1"), msg("Puzzle {number}", { number }));
    document.title = `${find("h1").textContent} · Bonepile`;
  }
  puzzle = await request("/api/coach/puzzle", { body: { number, day: today() } });
  fill(find("#stage"), puzzle.title);
  tellStory(await board.show(puzzle.report, "puzzle"));
  set(find("#give-up"), { disabled: false });
  await showStanding();
});
