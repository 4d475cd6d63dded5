/** Which part of a coach's page is on show: its form, its content, or why that failed to load. */

import { button, fill, find, html } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { messageOf } from "../site/notices.js";

/**
 * @param {() => Promise<unknown>} work
 * @param {(refusal: unknown) => HTMLElement | false} [otherWay] A further button.
 */
export async function orRetry(work, otherWay) {
  const card = find("#failure");
  card.hidden = true;
  try {
    await work();
  } catch (refusal) {
    const again = button(msg("Try again"), () => orRetry(work, otherWay), "primary");
    const ways = html("div", { class: "row" }, again, otherWay?.(refusal));
    fill(card, html("p", { class: "error" }, messageOf(refusal)), ways).hidden = false;
  }
}

/**
 * Show the form, or else what it sets up, in place of the other and of any failure.
 * @param {"#setup" | "#play"} part
 */
export function showPart(part) {
  if (find(part).hidden) scrollTo(0, 0);
  for (const name of ["#failure", "#setup", "#play"]) find(name).hidden = name !== part;
}
