/** The tables that anybody may join, kept up to date, and "Find an opponent". */

import { url } from "../site/addresses.js";
import { myName, openTable } from "../site/api.js";
import { CLOCKS, clockName } from "../site/clocks.js";
import { fill, find, html, pageData, refill } from "../site/dom.js";
import { checkbox, dropdown, labelled, nameField, onSubmit } from "../site/fields.js";
import { allOf, msg, plural } from "../site/i18n.js";
import { messageOf, toastError } from "../site/notices.js";
import { recall, remember } from "../site/store.js";
import { request } from "../site/transport.js";

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} game
 * @property {string[]} house_rules
 * @property {number | null} clock
 * @property {boolean} rated
 * @property {(string | null)[]} names
 * @property {boolean} is_mine
 */

const REFRESH_TIME = 2000;

/** @type {Record<string, string>} */
const titles = pageData("titles");
const wanted = recall("opponent", { game: "matador", clock: 60, rated: false });
const start = find("#find button", HTMLButtonElement);

/** @type {[number, string][]} */
const clocks = CLOCKS.map((seconds) => [seconds, clockName(seconds)]);
const choose = (/** @type {Partial<typeof wanted>} */ change) => Object.assign(wanted, change);
fill(
  find("#wanted"),
  labelled(
    msg("Game"),
    dropdown(msg("Game"), Object.entries(titles), wanted.game, (game) => choose({ game })),
  ),
  labelled(
    msg("Clock"),
    dropdown(msg("Clock"), clocks, wanted.clock, (clock) => choose({ clock })),
  ),
  labelled(
    msg("Your name"),
    nameField(msg("Your name"), myName(), (name) => remember("name", name)),
  ),
  checkbox(
    msg("Rated"),
    msg("No hints or take-backs, and leaving is a loss."),
    wanted.rated,
    (rated) => choose({ rated }),
  ),
);

onSubmit(find("#find", HTMLFormElement), async () => {
  start.disabled = true;
  try {
    remember("opponent", wanted);
    location.assign(url(`/t/${await openTable(wanted, "/api/open-tables")}`));
  } catch (error) {
    start.disabled = false;
    toastError(error);
  }
});
addEventListener("pageshow", () => {
  start.disabled = false;
});

keepListed();

async function keepListed() {
  try {
    if (!document.hidden) {
      /** @type {{ tables: Listed[] }} */
      const { tables } = await request("/api/open-tables");
      refill(find("#listed"), tables, () => tables.map(entry));
      refill(find("#list-status"), !tables.length, () => [
        !tables.length &&
          msg("Nobody is waiting just now. Find an opponent, and your table is listed here."),
      ]);
    }
  } catch (error) {
    refill(find("#list-status"), messageOf(error), () => [messageOf(error)]);
  }
  setTimeout(keepListed, REFRESH_TIME);
}

/** @param {Listed} table */
function entry({ id, game, house_rules, clock, rated, names, is_mine }) {
  const waiting = names.filter((name) => name !== null);
  const count = names.length - waiting.length;
  const facts = [allOf(waiting), clockName(clock), rated && msg("Rated")];
  return html(
    "li",
    {},
    html(
      "a",
      { class: "card", href: url(`/t/${id}`) },
      html(
        "span",
        { class: "grow" },
        html("strong", {}, titles[game] ?? game),
        html("span", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
        house_rules.length > 0 && html("span", { class: "small" }, house_rules.join(" · ")),
      ),
      is_mine
        ? html("span", { class: "tag" }, msg("Your table"))
        : html(
            "span",
            { class: "tag brass" },
            plural("{count} seat free", "{count} seats free", { count }),
          ),
    ),
  );
}
