/** House rules that are saved under a name, and shared by link. */

/** @import { Setup } from "../site/game-setup.js" */

import { url } from "../site/addresses.js";
import { copyFrom } from "../site/clipboard.js";
import { fill, find, html, iconButton, pageData } from "../site/dom.js";
import { queryOf } from "../site/game-setup.js";
import { language, msg } from "../site/i18n.js";
import { confirmed, toastError } from "../site/notices.js";
import { forget, keysAfter, recall, remember } from "../site/store.js";

/** @typedef {Pick<Setup, "game" | "options">} Saved */

/** Each set has a key of its own, so that two tabs never overwrite each other's. */
const KEY = "house-rules.";

/** @type {Record<string, string>} */
const titles = pageData("titles");
const nameField = find("#rules-name", HTMLInputElement);
const linkField = find("#rules-link", HTMLInputElement);
const status = find("#keeping-status");

/** @type {(name: string) => Saved | null} */
const savedAs = (name) => recall(KEY + name, null);

/**
 * @param {Saved} rules
 * @param {string} name
 */
function linkTo({ game, options }, name) {
  const query = queryOf(game, options);
  // Even an empty name tells the page not to use the rules that its reader last played by.
  query.set("name", name);
  return url(`/new?${query}`);
}

/** @param {(game: string, options: Setup["options"], name: string) => Promise<void>} open */
export function createHouseRules(open) {
  /** @type {Saved} */
  let shown;
  const typedName = () => nameField.value.trim();

  function showLink() {
    linkField.value = linkTo(shown, typedName());
    fill(status);
  }

  async function save() {
    const name = typedName();
    if (!name) {
      fill(status, msg("Give these rules a name first."));
      return nameField.focus();
    }
    const old = savedAs(name);
    if (old && linkTo(old, name) !== linkTo(shown, name)) {
      const question = msg("Replace “{name}”?", { name });
      const detail = msg("You have saved other rules under this name.");
      if (!(await confirmed(question, detail, msg("Replace")))) return;
    }
    const isKept = remember(KEY + name, shown);
    const refused = msg("This browser cannot keep them. Keep the link instead.");
    fill(status, isKept ? msg("Saved as “{name}”.", { name }) : refused);
    list();
  }

  /** @param {string} name */
  async function remove(name) {
    const detail = msg("Links that you have shared go on working.");
    if (!(await confirmed(msg("Remove “{name}”?", { name }), detail, msg("Remove")))) return;
    forget(KEY + name);
    list();
  }

  /** @param {string} name */
  function entry(name) {
    const saved = savedAs(name);
    if (!saved) return null;
    const click = (/** @type {Event} */ event) => {
      event.preventDefault();
      open(saved.game, saved.options, name).catch(toastError);
    };
    const game = html("span", { class: "muted small" }, titles[saved.game]);
    const words = html("span", { class: "grow" }, html("strong", {}, name), game);
    return html(
      "li",
      {},
      html("a", { class: "card grow", href: linkTo(saved, name), click }, words),
      iconButton("close", msg("Remove “{name}”", { name }), () => remove(name)),
    );
  }

  function list() {
    const names = keysAfter(KEY).sort(new Intl.Collator(language).compare);
    find("#saved").hidden = !names.length;
    fill(find("#saved ul"), ...names.map(entry));
  }

  nameField.addEventListener("input", showLink);
  nameField.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    save();
  });
  find("#save-rules").addEventListener("click", save);
  find("#copy-rules").addEventListener("click", async () => {
    const isCopied = await copyFrom(linkField);
    fill(status, isCopied ? msg("Link copied.") : msg("Copy the selected link."));
  });
  addEventListener("storage", list);
  list();

  return {
    /** @param {Saved} rules */
    show({ game, options }) {
      shown = { game, options };
      showLink();
    },

    /** Rules that came by link under a new name are one tap from being saved. @param {string} name */
    call(name) {
      nameField.value = name.slice(0, nameField.maxLength);
      find("#keeping", HTMLDetailsElement).open = Boolean(name) && !savedAs(typedName());
      showLink();
    },
  };
}
