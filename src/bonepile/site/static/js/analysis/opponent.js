/** The computer, when it plays the other seats on the analysis board. */

/** @import { Report } from "../coach/types.js" */
/** @import { Bots } from "../site/fields.js" */

import { fill, find, pageData } from "../site/dom.js";
import { dropdown } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { request } from "../site/transport.js";

/** @param {() => void} changed Told when the computer is called or sent away. */
export function createOpponent(changed) {
  /** @type {Bots} */
  const { levels } = pageData("bots");
  let bot = "";
  /** @type {[string, string][]} */
  const choices = levels.map(({ name, title }) => [name, msg("Play {bot}", { bot: title })]);
  const field = dropdown(
    msg("Who moves for the others"),
    [["", msg("Enter all moves")], ...choices],
    bot,
    choose,
  );
  fill(find("#opponent"), field);

  /** @param {string} name */
  function choose(name) {
    bot = name;
    field.selectedIndex = levels.findIndex((level) => level.name === name) + 1;
    find("main").classList.toggle("is-playing", bot !== "");
    changed();
  }

  return {
    isPlaying: () => bot !== "",
    dismiss: () => choose(""),

    /**
     * All the moves until it is my turn again.
     * @param {Report} report
     * @param {string} [entry] A move of my own to make first.
     * @returns {Promise<{ moves: string[] }>}
     */
    reply: (report, entry) => request("/api/coach/reply", { body: { ...report, bot, entry } }),
  };
}
