/** Help at a real table: the moves are entered as they happen, and this browser keeps them. */

/** @import { Report, Seen } from "./types.js" */

import { button, find } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { confirmed, toastUnsaved } from "../site/notices.js";
import { recall, remember } from "../site/store.js";
import { createSetup } from "./advise-setup.js";
import { createEntering } from "./move-entry.js";
import { orRetry, showPart } from "./page-parts.js";

/** @type {Report | null} */
let report = recall("real-table", null);
/** @type {Seen | undefined} */
let seen;

const entering = createEntering({
  nextHand,
  changed(...position) {
    [report, seen] = position;
    if (!remember("real-table", report)) toastUnsaved();
    showPart("#play");
  },
});
const refillSetup = createSetup(report, (begun) => entering.goTo(begun));

/**
 * The hand in play is replaced only when the form is sent.
 * @param {boolean} isNext
 */
function showSetup(isNext) {
  if (report) refillSetup(report, isNext);
  find("#resume").hidden = !seen;
  showPart("#setup");
  entering.clear();
}

async function nextHand() {
  const isUnderWay = seen?.moves.length && !seen.view.hand_over;
  const detail = msg("Its moves are forgotten once you begin the next.");
  if (!isUnderWay || (await confirmed(msg("Leave this hand?"), detail, msg("Leave it")))) {
    showSetup(true);
  }
}

find("#again").addEventListener("click", nextHand);
find("#correct").addEventListener("click", () => showSetup(false));
find("#resume").addEventListener("click", () => showPart("#play"));

const stored = report;
if (stored) {
  orRetry(
    () => entering.goTo(stored),
    () => button(msg("Correct my tiles"), () => showSetup(false)),
  );
} else showPart("#setup");
