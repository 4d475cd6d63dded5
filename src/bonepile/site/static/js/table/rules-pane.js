/** The game's name in the bar, and this table's rules in the panel. */

/** @import { State } from "./types.js" */

import { url } from "../site/addresses.js";
import { button, fill, find, html } from "../site/dom.js";
import { loadRules } from "../site/game-setup.js";
import { msg } from "../site/i18n.js";
import { messageOf } from "../site/notices.js";
import { nameTab } from "./turn-alerts.js";

const pane = find("#pane-rules");
let isAsked = false;

/**
 * Asks once, or again after a failure.
 * @param {State} state
 */
export async function showRules(state) {
  if (isAsked) return;
  isAsked = true;
  try {
    const { title, sections } = await loadRules(state.game, state.rules);
    const guide = { href: url(`/learn/${state.game}`), target: "_blank" };
    fill(find(".title-bar h1"), title);
    nameTab(title);
    fill(
      pane,
      html("h2", {}, msg("Our rules")),
      ...sections.map(section),
      html(
        "p",
        {},
        html("a", guide, msg("Diagrams and tips for {title} (opens a new tab)", { title })),
      ),
    );
  } catch (error) {
    isAsked = false;
    fill(
      pane,
      html("p", {}, messageOf(error)),
      button(msg("Try again"), () => showRules(state)),
    );
  }
}

/** @param {{ title: string, paragraphs: string[] }} section */
function section({ title, paragraphs }) {
  const texts = paragraphs.map((text) => html("p", {}, text));
  return html("section", { class: "stack" }, html("h3", {}, title), ...texts);
}
