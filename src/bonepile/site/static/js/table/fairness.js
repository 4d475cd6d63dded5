/** The player's half of a fair deal: add randomness, then check the deal. See docs/fair-deals.md. */

/** @import { Dealt, Proof, State } from "./types.js" */

import { html, icon } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { hex, randomText, sha256 } from "../site/sha256.js";
import { recall, remember } from "../site/store.js";
import { tileOf } from "../widget/notation.js";

/** How many deals' pledges are kept. */
const KEPT = 60;

/** @typedef {{ commitment: string, entropy: string }} Pledge */

/** @param {string} text */
const digest = (text) => hex(sha256(new TextEncoder().encode(text)));

/** @returns {Record<string, Pledge>} */
const pledges = () => recall("pledges", {});

/**
 * Randomness for the next hand. It is noted down with the commitment that came before it.
 * @param {State} state
 */
export function entropyFor({ id, next_hand: hand, commitment }) {
  const key = `${id} ${hand}`;
  const pledge = pledges()[key] ?? { commitment, entropy: randomText() };
  const recent = Object.entries(pledges()).slice(1 - KEPT);
  remember("pledges", { ...Object.fromEntries(recent), [key]: pledge });
  return pledge.entropy;
}

/**
 * What the check of a finished hand found, as a line for the page.
 * @param {Dealt} state
 */
export function verdict(state) {
  if (!state.fairness) return null;
  const pledge = pledges()[`${state.id} ${state.view.hand_number}`];
  const fault = faultIn(state, state.fairness, pledge);
  if (fault) return html("p", { class: "fair is-broken" }, fault);
  const isMixedIn = pledge && state.fairness.entropy.includes(pledge.entropy);
  const text = isMixedIn
    ? msg("Fair deal, checked by your browser.")
    : msg("The deal follows from its secret, without this browser’s randomness.");
  return html("p", { class: "fair" }, icon("checked"), text);
}

/**
 * @param {Dealt} state
 * @param {Proof} proof
 * @param {Pledge | undefined} pledge
 */
function faultIn({ view, rules }, proof, pledge) {
  if (digest(proof.secret) !== (pledge ?? proof).commitment) {
    return msg(
      "This deal fails its check: the secret is not the one that the server committed to.",
    );
  }
  const key = digest([proof.secret, ...proof.entropy.map(digest)].join("\n"));
  const tiles = tileSet(rules.max_pip).filter((tile) => tile !== view.engine);
  const starter = shuffle(key, tiles, rules.players);
  const hands = proof.deal.hands.map(() => tiles.splice(0, rules.hand_size));
  const text = (/** @type {string[][]} */ all) => all.map((hand) => [...hand].sort()).join(";");
  if (
    text(hands) !== text(proof.deal.hands) ||
    String(tiles) !== String(proof.deal.boneyard) ||
    starter !== proof.deal.starter
  ) {
    return msg(
      "This deal fails its check: the tiles are not those that the secret and the players’ randomness give.",
    );
  }
  for (const { seat, move, drawn } of view.history) {
    if (move === "draw") hands[seat].push(tiles.shift() ?? "");
    const [laid, held] = [tileOf(move), hands[seat]];
    if ((drawn && drawn !== held.at(-1)) || (laid && !held.includes(laid))) return MISPLAYED;
    hands[seat] = held.filter((tile) => tile !== laid);
  }
  return text(hands) === text(view.result?.tiles_left ?? []) ? null : MISPLAYED;
}

const MISPLAYED = msg(
  "This deal fails its check: the tiles that were played are not those that were dealt.",
);

/**
 * In rising order: 0-0, 1-0, 1-1, 2-0 and so on.
 * @param {number} maxPip
 */
function tileSet(maxPip) {
  const upTo = (/** @type {number} */ most) => [...Array(most + 1).keys()];
  return upTo(maxPip).flatMap((high) => upTo(high).map((low) => `${high}-${low}`));
}

/**
 * Shuffle in place, then draw the starter.
 * @param {string} key In hexadecimal.
 * @param {string[]} tiles
 * @param {number} players
 */
function shuffle(key, tiles, players) {
  const bytes = byteStream(key);
  /** @param {number} limit */
  function below(limit) {
    for (;;) {
      const byte = bytes.next().value;
      if (byte < 256 - (256 % limit)) return byte % limit;
    }
  }
  for (let last = tiles.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [tiles[last], tiles[other]] = [tiles[other], tiles[last]];
  }
  return below(players);
}

/**
 * @param {string} key
 * @returns {Generator<number, never>}
 */
function* byteStream(key) {
  for (let block = 0; ; block++) {
    const pairs = (key + block.toString(16).padStart(8, "0")).match(/../g) ?? [];
    yield* sha256(Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16)));
  }
}
