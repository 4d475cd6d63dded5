/** The player's own mistakes, one at a time: the one that the address names, then those due. */

/** @import { Choice, Drill } from "./types.js" */

import { fill, find, html, set } from "../site/dom.js";
import { language, msg, plural } from "../site/i18n.js";
import { toastError } from "../site/notices.js";
import { request } from "../site/transport.js";
import { createStudyBoard } from "./board.js";
import { candidateList, candidateRow } from "./candidates.js";
import { layMove, tellStory } from "./likely-moves.js";
import { orRetry } from "./page-parts.js";
import { dueDrills, read, today, write } from "./saved-progress.js";

/** @type {Drill} */
let drill;
/** Only the first try at a drill counts. */
let hasTried = false;
const board = createStudyBoard(attempt);
const verdict = find("#verdict");

/** @param {string} day */
const dayName = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(language, { dateStyle: "long" });

/** @param {string | null} [wanted] */
async function pose(wanted) {
  const book = await read("drills");
  const due = dueDrills(book);
  const next = (wanted && book[wanted]) || due[0];
  find("#study").hidden = !next;
  find("#rest").hidden = Boolean(next);
  if (!next) {
    const [day] = Object.values(book)
      .flatMap((one) => (one.is_learned ? [] : one.due))
      .sort();
    const note = day
      ? msg("No drill is due. The next is on {day}.", { day: dayName(day) })
      : msg("You have no drills. Review a game to find some.");
    fill(find("#rest-note"), note).focus();
    return;
  }
  [drill, hasTried] = [next, false];
  fill(verdict, msg("You went wrong here once. Find a better move, and play it on the table."));
  for (const part of ["#answer", "#line"]) fill(find(part));
  [find("#give-up").hidden, find("#next").hidden] = [false, true];
  const count = due.length;
  fill(find("#tally"), plural("{count} drill is due.", "{count} drills are due.", { count }));
  tellStory(await board.show(drill.report, drill.id));
  set(find("#give-up"), { disabled: false });
}

/** @param {string | null} move Null gives up. */
async function attempt(move) {
  const posed = drill;
  /** @type {{ is_right: boolean, choice: Choice, drill: Drill }} */
  const answer = await request("/api/coach/drill", { body: { drill, move, today: today() } });
  if (posed !== drill) return;
  if (!hasTried) {
    hasTried = true;
    await write("drills", () => ({ [posed.id]: answer.drill }));
    const { is_learned: isLearned, due } = answer.drill;
    const back = msg("This one comes back on {day}.", { day: dayName(due) });
    fill(find("#tally"), isLearned ? msg("You have learned this one.") : back);
  }
  const { played, best } = answer.choice;
  if (move && !answer.is_right) {
    board.restore();
    fill(verdict, html("strong", {}, msg("Not that one.")), " ", played.reasons[0]);
    return;
  }
  const shown = move ? [played] : [best, played];
  const tags = move ? [msg("Your try")] : [msg("Better"), msg("Played")];
  const lay = (/** @type {number} */ at) =>
    layMove(board, posed.report, posed.id, shown[at], tags[at]);
  fill(verdict, html("strong", {}, move ? msg("Well found.") : msg("The answer.")));
  fill(
    find("#answer"),
    candidateList(...shown.map((one, at) => candidateRow(one, tags[at], () => lay(at)))),
  );
  [find("#give-up").hidden, find("#next").hidden] = [true, false];
  if (!move) verdict.focus();
  await lay(0);
}

find("#give-up").addEventListener("click", () => attempt(null).catch(toastError));
find("#next").addEventListener("click", async () => {
  await orRetry(() => pose());
  if (!find("#study").hidden) verdict.focus({ preventScroll: true });
  scrollTo(0, 0);
});
orRetry(() => pose(new URLSearchParams(location.search).get("id")));
