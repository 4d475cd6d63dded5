/** Export and import of all that the site keeps in this browser. */

import { fill, find } from "../site/dom.js";
import { saveJson } from "../site/files.js";
import { msg, plural } from "../site/i18n.js";
import { messageOf } from "../site/notices.js";
import { keysAfter, recall, remember } from "../site/store.js";
import { list } from "./database.js";

const LARGEST_FILE = 100_000_000;

const status = find("#backup-status");
const chooser = find("#backup-file", HTMLInputElement);

async function save() {
  const rows = JSON.parse(await list(""));
  const remembered = Object.fromEntries(keysAfter("").map((key) => [key, recall(key, null)]));
  const backup = { format: "bonepile-backup", version: 1, rows, remembered };
  saveJson(`bonepile-${new Date().toISOString().slice(0, 10)}.json`, backup);
}

/** Nothing that this browser has is replaced, but by a later state of it. @param {File} file */
async function restore(file) {
  if (file.size > LARGEST_FILE) throw new Error(msg("The file is over 100 MB."));
  fill(status, msg("Reading the file…"));
  const { request } = await import("../site/transport.js");
  const text = await file.text();
  const { games, damaged } = await request("/api/me/import", { body: text });
  const known = new Set(keysAfter(""));
  const { mergeCopy } = await import("../coach/saved-progress.js");
  let isWhole = true;
  for (const [key, value] of Object.entries(JSON.parse(text).remembered ?? {})) {
    if (key.startsWith("notebook.")) isWhole = mergeCopy(key, value) && isWhole;
    else if (!known.has(key)) isWhole = remember(key, value) && isWhole;
  }
  if (!isWhole)
    throw new Error(msg("Some of the file could not be saved. The device may be full."));
  const added = plural("{count} game was added.", "{count} games were added.", { count: games });
  const skipped = plural(
    "{count} damaged entry was left out.",
    "{count} damaged entries were left out.",
    { count: damaged },
  );
  fill(status, added, damaged > 0 && ` ${skipped}`);
  // The page shows what was added once the dialog is out of the way.
  status.closest("dialog")?.addEventListener("close", () => location.reload());
}

/** @param {unknown} error */
const complain = (error) => fill(status, messageOf(error));

find("#export").addEventListener("click", () => save().catch(complain));
find("#import").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  if (file) restore(file).catch(complain);
  chooser.value = "";
});

// A page cannot tell a private window from any other whose storage the browser has not promised.
Promise.resolve(navigator.storage?.persisted()).then((isPromised) => {
  for (const note of document.querySelectorAll(".if-not-persistent")) {
    note.toggleAttribute("hidden", Boolean(isPromised));
  }
});
