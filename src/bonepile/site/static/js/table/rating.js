/** What a rated match did to the player's rating. */

/** @import { State } from "./types.js" */

import { fill, html } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { signed } from "../site/numbers.js";
import { request } from "../site/transport.js";

/** @param {State} state */
export function ratingLine({ you, game }) {
  if (!you?.rating) return null;
  const { rating, change } = you.rating;
  const values = { rating, change: signed(change) };
  const line = html("p", { class: "rating" }, msg("Your rating: {rating} ({change})", values));
  request("/api/me").then(
    ({ ratings }) =>
      ratings[game]?.provisional &&
      fill(line, msg("Your provisional rating: {rating} ({change})", values)),
    () => {},
  );
  return line;
}
