/** How a hand at a real table begins: the game, who leads, the scores, and my tiles. */

/** @import { Chosen } from "./game-form.js" */
/** @import { Report } from "./types.js" */

import { fill, find, html } from "../site/dom.js";
import { dropdown, fieldGroup, labelled, onSubmit } from "../site/fields.js";
import { optionOf } from "../site/game-setup.js";
import { msg, plural } from "../site/i18n.js";
import { messageOf } from "../site/notices.js";
import { createGameForm } from "./game-form.js";
import { createTileField } from "./keypad.js";

/** With a bonus for winning early, the first four hands differ from every later one. */
const HANDS_TOLD_APART = 5;

/** @param {number} seat */
export const nameOf = (seat) => (seat ? msg("Player {n}", { n: seat + 1 }) : msg("Me"));

/**
 * @param {Report | null} last
 * @param {(report: Report) => Promise<unknown>} begin Refuses a hand that cannot be.
 * @param {(game: Chosen) => void} [drawMidHand] For a hand under way, whose lead does not matter.
 */
export function createSetup(last, begin, drawMidHand) {
  const { input: hand, keypad } = createTileField("hand");
  const error = find("#setup-error");
  /** @type {Chosen | undefined} */
  let chosen;
  let [leader, round] = [0, 0];
  /** By side. @type {number[]} */
  let scores = [];
  /** Those that stand, when a hand under way is being corrected. @type {string[]} */
  let moves = [];

  /** @param {Chosen} game */
  const sidesOf = (game) => (optionOf(game, "teams") ? 2 : game.players);

  /**
   * @param {Chosen} game
   * @returns {[number, string][]}
   */
  function stagesOf(game) {
    const [highest, rounds] = [Number(optionOf(game, "max_pip")), Number(optionOf(game, "rounds"))];
    const count = rounds || (optionOf(game, "early_bonus") ? HANDS_TOLD_APART : 2);
    return Array.from({ length: count }, (_, at) => {
      const values = { n: at + 1, engine: `${highest - at}-${highest - at}` };
      if (rounds) return [at, msg("{n}: from {engine}", values)];
      return [at, at < count - 1 ? msg("Hand {n}", values) : msg("A later one")];
    });
  }

  /** @param {Chosen} game */
  function scoreFields(game) {
    const fields = Array.from({ length: sidesOf(game) }, (_, side) => {
      const range = { type: "number", inputmode: "numeric", min: 0, placeholder: 0 };
      const input = html("input", { ...range, value: scores[side] || "" });
      input.addEventListener("input", () => {
        scores[side] = input.valueAsNumber || 0;
      });
      const team = side ? msg("The other side") : msg("My side");
      return labelled(optionOf(game, "teams") ? team : nameOf(side), input);
    });
    return fieldGroup(msg("Scores before this hand"), fields);
  }

  function draw() {
    if (!chosen) return;
    const stages = stagesOf(chosen);
    if (leader >= chosen.players) leader = 0;
    if (round >= stages.length) round = optionOf(chosen, "rounds") ? 0 : stages.length - 1;
    /** @type {[number, string][]} */
    const seats = Array.from({ length: chosen.players }, (_, seat) => [seat, nameOf(seat)]);
    const [who, stage] = [
      msg("Who begins"),
      optionOf(chosen, "rounds") ? msg("Round") : msg("Hand"),
    ];
    const leaders = dropdown(who, seats, leader, (seat) => {
      leader = seat;
    });
    const rounds = dropdown(stage, stages, round, (at) => {
      round = at;
      draw();
    });
    const order = msg("You are Player 1, and the others follow in the order of play.");
    fill(
      find("#opening"),
      html(
        "div",
        { class: "pair" },
        !drawMidHand && labelled(who, leaders),
        labelled(stage, rounds),
      ),
      html("p", { class: "explained" }, order),
      round > 0 && scoreFields(chosen),
    );
    keypad.show(Number(optionOf(chosen, "max_pip")));
    if (drawMidHand) return drawMidHand(chosen);
    const count = Number(optionOf(chosen, "hand_size"));
    fill(
      find("#hand-label"),
      plural("My {count} tile, as dealt", "My {count} tiles, as dealt", { count }),
    );
  }

  createGameForm(find("#game"), last ?? { game: "matador", rules: {} }, (game) => {
    if (chosen && game.game !== chosen.game) [round, scores] = [0, []];
    chosen = game;
    draw();
  });

  onSubmit(find("#setup", HTMLFormElement), async () => {
    if (!chosen) return;
    const { game, rules, players } = chosen;
    const sides = sidesOf(chosen);
    const bySeat = Array.from(
      { length: players },
      (_, seat) => (round && scores[seat % sides]) || 0,
    );
    fill(error);
    const opening = { leader, hand_number: round, scores: bySeat };
    await begin({ game, rules, hand: hand.value, moves, ...opening }).catch((refusal) =>
      fill(error, messageOf(refusal)).scrollIntoView({ block: "nearest" }),
    );
  });

  /**
   * Fill the form from a hand: to put it right and keep its moves, or to go on to the next.
   * @param {Report} report
   * @param {boolean} isNext
   */
  return (report, isNext) => {
    hand.value = isNext ? "" : report.hand;
    moves = isNext ? [] : report.moves;
    leader = report.leader ?? 0;
    round = (report.hand_number ?? 0) + Number(isNext && report.moves.length > 0);
    scores = [...(report.scores ?? [])];
    fill(error);
    if (!drawMidHand)
      fill(find("#begin"), moves.length ? msg("Save the correction") : msg("Begin"));
    draw();
  };
}
