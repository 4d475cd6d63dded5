/** How a hand at a real table begins: the game, who leads, and my tiles. */

/** @import { Chosen } from "./game-form.js" */
/** @import { Report } from "./types.js" */

import { fill, find, html } from "../site/dom.js";
import { dropdown, labelled, onSubmit } from "../site/fields.js";
import { optionOf } from "../site/game-setup.js";
import { messageOf } from "../site/notices.js";
import { createGameForm } from "./game-form.js";
import { createKeypad } from "./keypad.js";

/**
 * @param {Report | null} last
 * @param {(report: Report) => Promise<unknown>} begin Refuses a hand that cannot be.
 */
export function createSetup(last, begin) {
  const hand = find("#hand", HTMLInputElement);
  const error = find("#setup-error");
  const keypad = createKeypad((tile) => {
    hand.value = `${hand.value.trim()} ${tile}`.trim();
    hand.scrollLeft = hand.scrollWidth;
  });
  fill(find("#hand-keys"), keypad.element);
  /** @type {Chosen | undefined} */
  let chosen;
  let [leader, round] = [0, 0];

  const names = () =>
    Array.from({ length: chosen?.players ?? 0 }, (_, seat) => `Player ${seat + 1}`);

  function draw() {
    if (!chosen) return;
    const highest = Number(optionOf(chosen, "max_pip"));
    const rounds = Number(optionOf(chosen, "rounds") ?? 0);
    if (leader >= chosen.players) leader = 0;
    if (round >= Math.max(rounds, 2)) round = 0;
    /** @type {[number, string][]} */
    const seats = names().map((name, seat) => [seat, seat ? name : "Me"]);
    /** @type {[number, string][]} */
    const stages = rounds
      ? Array.from({ length: rounds }, (_, at) => [
          at,
          `${at + 1}: from ${highest - at}-${highest - at}`,
        ])
      : [
          [0, "The first"],
          [1, "A later one"],
        ];
    const stage = rounds ? "Round" : "Hand";
    fill(
      find("#opening"),
      html(
        "div",
        { class: "pair" },
        labelled(
          "Who begins",
          dropdown("Who begins", seats, leader, (seat) => {
            leader = seat;
          }),
        ),
        labelled(
          stage,
          dropdown(stage, stages, round, (at) => {
            round = at;
          }),
        ),
      ),
      html(
        "p",
        { class: "explained" },
        "You are Player 1, and the others follow in the order of play.",
      ),
    );
    fill(find("#hand-label"), `My ${optionOf(chosen, "hand_size")} tiles, as dealt`);
    keypad.show(highest);
  }

  createGameForm(find("#game"), last ?? { game: "matador", rules: {} }, (game) => {
    chosen = game;
    draw();
  });

  find("#unpick").addEventListener("click", () => {
    if (!keypad.clear()) hand.value = hand.value.replace(/\s*\S+\s*$/, "");
  });

  onSubmit(find("#setup", HTMLFormElement), async () => {
    if (!chosen) return;
    const { game, rules } = chosen;
    fill(error);
    try {
      await begin({
        game,
        rules,
        names: names(),
        hand: hand.value,
        moves: [],
        leader,
        hand_number: round,
      });
    } catch (refusal) {
      fill(error, messageOf(refusal));
    }
  });

  /**
   * Fill the form from a hand: to put it right, or to go on to the next.
   * @param {Report} report
   * @param {boolean} isNext
   */
  return (report, isNext) => {
    hand.value = isNext ? "" : report.hand;
    leader = report.leader ?? 0;
    round = (report.hand_number ?? 0) + Number(isNext);
    if (chosen && !optionOf(chosen, "rounds")) round = Math.min(round, 1);
    draw();
  };
}
