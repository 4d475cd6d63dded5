/** Telling a player who is looking elsewhere that it is their turn: title, icon and notification. */

/** @import { State } from "./types.js" */

import { find } from "../site/dom.js";
import { checkbox } from "../site/fields.js";
import { msg } from "../site/i18n.js";
import { toast } from "../site/notices.js";
import { recall, remember } from "../site/store.js";
import { isMyTurn } from "./state-queries.js";

const iconLink = find("link[rel=icon]", HTMLLinkElement);
const ICONS = { usual: iconLink.href, turn: new URL("../../icon-turn.svg", import.meta.url).href };

/** Over plain HTTP a browser has neither. */
const canNotify = "Notification" in window && "serviceWorker" in navigator;

let title = document.title;
let isOnTurn = false;

/** @param {string} game */
export function nameTab(game) {
  title = `${game} · Bonepile`;
  drawTab();
}

function drawTab() {
  document.title = isOnTurn ? `${msg("Your turn")} · ${title}` : title;
  const wanted = isOnTurn ? ICONS.turn : ICONS.usual;
  if (iconLink.href !== wanted) iconLink.href = wanted;
}

const notifies = () => canNotify && recall("notify", false);

/** Phones show notifications only through a service worker. */
const notifier = () => navigator.serviceWorker.register(new URL("notifier.js", import.meta.url));

/** @param {State} state */
export async function showTurn(state) {
  if (isMyTurn(state) === isOnTurn) return;
  isOnTurn = !isOnTurn;
  drawTab();
  if (!notifies()) return;
  const worker = await notifier();
  const about = { tag: state.id, body: state.words?.events.at(-1), data: location.href };
  for (const old of await worker.getNotifications(about)) old.close();
  if (isOnTurn && !document.hasFocus() && worker.active) {
    // The browser's settings may have withdrawn its permission since.
    await worker.showNotification(document.title, { ...about, icon: ICONS.usual }).catch(() => {});
  }
}

/** The switch for notifications; null where the browser has none. */
export function notificationSwitch() {
  if (!canNotify) return null;
  const checked = notifies() && Notification.permission === "granted";
  const note = msg("While this page stays open in a tab.");
  return checkbox(msg("Notify me of my turn"), note, checked, async (isWanted) => {
    if (isWanted && (await Notification.requestPermission()) !== "granted") {
      toast(msg("This browser blocks notifications from this site. Its settings can allow them."));
      return false;
    }
    remember("notify", isWanted);
    if (isWanted) await notifier();
    return true;
  });
}
