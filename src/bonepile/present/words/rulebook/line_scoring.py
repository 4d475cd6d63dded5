"""How the games that are played on one line are scored and won."""

from __future__ import annotations

from bonepile.engine.rules import Rules
from bonepile.i18n import Message, msg, plural
from bonepile.present.words.rulebook import shared
from bonepile.present.words.rulebook.shared import Paragraphs

_BLOCK_SCORES = {
    "net": msg("The winner scores the opposing pips less their own, and never less than 0."),
    "opponents": msg("The winner scores the opposing pips."),
    "all": msg("The winner scores all the pips still held, their own too."),
}
_TIES = {
    "nobody": msg("If the pips are level, nobody wins or scores."),
    "leader": msg("If the pips are level, the side that laid the first tile wins."),
    "blocker": msg("If the pips are level, the side that laid the last tile wins."),
}


def goal(rules: Rules) -> Paragraphs:
    if rules.scoring == "fives-and-threes":
        yield [msg("Make the open ends add up to a multiple of five or of three.")]
    elif rules.scores_fives:
        yield [msg("Make the open ends add up to a multiple of five, and be the first to go out.")]
    else:
        yield [msg("Be the first to lay all your tiles.")]
    if rules.target is None:
        if rules.scores_fives:
            yield [msg("One hand is played. The highest score wins; if it is shared, nobody does.")]
        else:
            yield [msg("One hand is played, and its winner wins the match.")]
        return
    if rules.scoring == "hands":
        race = plural(
            "The first to score {count} hand wins the match.",
            "The first to score {count} hands wins the match.",
        )
    else:
        race = plural(
            "The first to reach {count} point wins the match.",
            "The first to reach {count} points wins the match.",
        )
    at_once = msg("A play that gets there ends it at once, with no pips counted.")
    yield [race.filled(count=rules.target), *[at_once] * rules.scores_fives]
    if rules.exact_target:
        yield [
            msg(
                "You must get there exactly. A score that would take you past the target is not "
                "added, and play goes on."
            )
        ]
    if rules.six_love:
        yield [
            msg(
                "Six-love: when a win leaves no side on 0, every score is wiped and all start "
                "again. So the match can only be won while somebody has nothing."
            )
        ]


def counting(rules: Rules) -> Paragraphs:
    if not rules.scores_fives:
        return
    if rules.scoring == "fives":
        worth = msg("A multiple of five is scored at once by whoever made it.")
    elif rules.scoring == "fifths":
        worth = msg("A multiple of five scores a point for each five, at once: 15 gives 3.")
    else:
        worth = msg(
            "A multiple of three scores a point for each three, and a multiple of five a point "
            "for each five: 9 gives 3, 10 gives 2, and 15 gives 8."
        )
    yield [
        msg("After every play, the lead and the last tile included, add up the open ends."),
        worth,
    ]
    if rules.scoring == "fives" and rules.first_score:
        yield [
            msg(
                "While your score is 0, a count below {least} scores nothing.",
                least=rules.first_score,
            )
        ]
    yield [
        msg("A double counts both its halves until both its sides are covered, then nothing."),
        *[msg("An empty arm counts nothing.")] * (rules.spinners != "none"),
    ]


def end(rules: Rules) -> Paragraphs:
    if rules.scoring == "fives-and-threes" and rules.teams:
        yield [
            msg(
                "Both partners must go out: the first then only passes. The second one's last "
                "tile wins the hand, and adds 1 to the score of that play."
            )
        ]
    elif rules.scoring == "fives-and-threes":
        yield [
            msg(
                "A player who lays their last tile wins the hand, and adds 1 to the score of that "
                "play."
            )
        ]
    elif rules.scoring == "hands":
        yield [msg("A player who lays their last tile wins the hand for their side.")]
    elif not rules.teams:
        yield [msg("A player who lays their last tile wins the hand and scores the opposing pips.")]
    elif rules.out_score == "all":
        yield [
            msg(
                "When a player lays their last tile, their side wins the hand and scores all the "
                "pips still held, the partner's too."
            )
        ]
    else:
        yield [
            msg(
                "When a player lays their last tile, their side wins the hand and scores the "
                "opposing pips."
            )
        ]
    may_be_left_out = rules.blocked_tie != "nobody" and len(rules.sides) > 2
    counts_pips = rules.scoring not in ("hands", "fives-and-threes")
    yield [
        shared.block(rules),
        _block_winner(rules),
        *[_BLOCK_SCORES[rules.blocked_score]] * counts_pips,
        _TIES[rules.blocked_tie],
        *[msg("If that side is not one of those level, nobody wins.")] * may_be_left_out,
    ]
    if rules.scoring == "fives":
        yield [msg("What the end of the hand is worth is rounded to the nearest five.")]
    elif rules.scoring == "fifths":
        yield [msg("The pips are rounded to the nearest five, and score a point for each five.")]
    elif rules.scoring == "hands":
        yield [msg("Winning a hand scores 1, whatever the pips.")]
    elif rules.scoring == "fives-and-threes":
        yield [msg("Pips that are left in hand score nothing.")]


def _block_winner(rules: Rules) -> Message:
    if rules.blocked_winner == "blocker":
        return msg(
            "Whoever laid the last tile is compared with the next player, and the side of the one "
            "with fewer pips wins the hand."
        )
    if not rules.teams:
        return msg("The player with the fewest pips wins the hand.")
    if rules.blocked_winner == "player":
        return msg("The player with the fewest pips wins the hand for their side.")
    return msg("The side with the fewest pips wins the hand.")


def bonuses(rules: Rules) -> Paragraphs:
    if rules.capicua:
        yield [
            msg(
                "Capicúa: going out with a tile that fits both ends adds {points}. The ends must "
                "show different numbers, so a double never does it.",
                points=rules.capicua,
            )
        ]
    if rules.chuchazo:
        yield [msg("Chuchazo: going out with 0-0 adds {points}.", points=rules.chuchazo)]
    if rules.early_bonus:
        yield [msg("Winning the first, second, third and fourth hand adds 100, 75, 50 and 25.")]
    if rules.pass_bonus:
        yield [
            msg(
                "Pase corrido: if everybody else passes and you lay the next tile too, your side "
                "scores {points} at once.",
                points=rules.pass_bonus,
            )
        ]
    if rules.lead_bonus:
        yield [
            msg(
                "Pase de salida: if the next player passes on your lead, your side scores "
                "{points} at once for a double, and {twice} for any other tile.",
                points=rules.lead_bonus,
                twice=2 * rules.lead_bonus,
            )
        ]
    if rules.target and (rules.pass_bonus or rules.lead_bonus):
        yield [msg("A bonus for a pass is not given if it would reach the target.")]
