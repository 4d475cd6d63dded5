/** The home page: a quick start, and the player's latest games. */

import { myTables } from "../site/api.js";
import { fill, find, html } from "../site/dom.js";
import { toastError } from "../site/notices.js";
import { startsTable } from "../site/start-button.js";
import { gameCard, unfinishedOf } from "./game-cards.js";

const MOST_IN_SIGHT = 6;
const FEWEST_IN_SIGHT = 3;

startsTable(find("#play", HTMLButtonElement), { game: "matador" });

// The back button brings a page back as it was left, so the list is made on every showing.
addEventListener("pageshow", () => listMyGames().catch(toastError));

async function listMyGames() {
  const { tables } = await myTables({ limit: String(FEWEST_IN_SIGHT) });
  const unfinished = unfinishedOf(tables).slice(0, MOST_IN_SIGHT);
  const finished = tables.filter(({ phase }) => phase === "over");
  const shown = [...unfinished, ...finished].slice(0, Math.max(unfinished.length, FEWEST_IN_SIGHT));
  find("#mine").hidden = !tables.length;
  fill(find("#latest"), ...shown.map((table) => html("li", {}, gameCard(table))));
}
