/** When a page cannot load what it shows, it says why and offers to try again. */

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
