"""The rules of the games that are played on one line, with or without branches."""

from __future__ import annotations

from bonepile.engine.rules import Rules
from bonepile.game.phrases import any_half, number_word
from bonepile.game.tile import Tile
from bonepile.i18n import all_of, msg, plural
from bonepile.present.words.rulebook import shared
from bonepile.present.words.rulebook.shared import Paragraphs, Parts


def _goal(rules: Rules) -> Paragraphs:
    fives = rules.scoring == "fives"
    if fives:
        yield [msg("Make the open ends add up to a multiple of five, and be the first to go out.")]
    else:
        yield [msg("Be the first to lay all your tiles.")]
    if rules.target is not None:
        yield [
            plural(
                "The first to reach {count} point wins the match.",
                "The first to reach {count} points wins the match.",
                count=rules.target,
            ),
            *[msg("A play that gets there ends it at once, with no pips counted.")] * fives,
        ]
    elif fives:
        yield [msg("One hand is played. The highest score wins; if it is shared, nobody does.")]
    else:
        yield [msg("One hand is played, and its winner wins the match.")]


_FIRST_LEADS = {
    "lot": msg("A player chosen by lot leads any tile."),
    "highest": msg("Whoever holds the highest double must lead it."),
    "holder": msg("Whoever holds the highest double leads, with any tile."),
}
_LATER_LEADS = {
    "same": msg("Every hand begins in that way."),
    "rotate": msg("From the second hand on, the player next after the last leader leads any tile."),
    "winner": msg(
        "From the second hand on, the winner of the last hand leads any tile. "
        "If nobody won, the player next after the last leader does."
    ),
}


def _lead(rules: Rules) -> Paragraphs:
    no_double = msg(
        "If no double was dealt, whoever holds the heaviest tile leads any tile; "
        "of two that weigh the same, the one with the higher half counts as heavier."
    )
    yield [_FIRST_LEADS[rules.lead], *[no_double] * (rules.lead != "lot")]
    if rules.target is None:
        return
    yield [_LATER_LEADS[rules.later_leads]]
    if rules.teams and rules.later_leads == "winner":
        yield [
            msg(
                "Of partners, the winner is the one who went out or, after a block, the one with "
                "fewer pips (the earlier seat if they are level)."
            )
        ]


def _joining(rules: Rules) -> Paragraphs:
    if total := rules.join_sum:
        matadors = [*(Tile(total - low, low) for low in range(1, total // 2 + 1)), Tile(0, 0)]
        yield [
            msg(
                "Touching halves must add up to {total}: {on_1} goes on a 1, {on_2} on a 2, "
                "and so on. No ordinary tile goes on a blank.",
                total=number_word(total),
                on_1=any_half(total - 1),
                on_2=any_half(total - 2),
            )
        ]
        yield [
            msg(
                "The matadors are {tiles}. A matador goes on any open end, even a blank, "
                "with either half facing out. That half is the new end.",
                tiles=all_of(matadors),
            )
        ]
    else:
        yield [msg("Touching halves must match. The tile's other half is the new end.")]
    if rules.spinners == "none":
        doubles = msg("Doubles lie in line.") if total else msg("Doubles lie crosswise.")
        yield [msg("The line has two ends."), doubles]
        return
    if rules.spinners == "all":
        which, others = msg("Every double is a spinner."), []
    else:
        which = msg("The first double laid in a hand is a spinner.")
        in_line = msg("Other doubles lie in line, and have no arms.")
        others = [in_line if total else msg("Other doubles lie crosswise, and have no arms.")]
    yield [
        msg("The line starts with two ends."),
        which,
        msg(
            "It lies crosswise, and once both its sides are covered its two arms open as ends too."
        ),
        *others,
    ]


def _counting(rules: Rules) -> Paragraphs:
    if rules.scoring != "fives":
        return
    yield [
        msg("After every play, the lead and the last tile included, add up the open ends."),
        msg("A multiple of five is scored at once by whoever made it."),
    ]
    yield [
        msg("A double counts both its halves until both its sides are covered, then nothing."),
        *[msg("An empty arm counts nothing.")] * (rules.spinners != "none"),
    ]


_BLOCK_SCORES = {
    "net": msg("The winner scores the opposing pips less their own."),
    "opponents": msg("The winner scores the opposing pips."),
    "all": msg("The winner scores all the pips still held, their own too."),
}


def _end(rules: Rules) -> Paragraphs:
    if not rules.teams:
        yield [msg("A player who lays their last tile wins the hand and scores the opposing pips.")]
    elif rules.out_score == "all":
        yield [
            msg(
                "When a player lays their last tile, their side wins the hand and scores "
                "all the pips still held, the partner's too."
            )
        ]
    else:
        yield [
            msg(
                "When a player lays their last tile, their side wins the hand and scores "
                "the opposing pips."
            )
        ]
    yield [
        shared.block(rules),
        msg("The side with the fewest pips wins the hand.")
        if rules.teams
        else msg("The player with the fewest pips wins the hand."),
        _BLOCK_SCORES[rules.blocked_score],
        msg("If the pips are level, nobody wins or scores."),
    ]
    if rules.scoring == "fives":
        yield [msg("What the end of the hand is worth is rounded to the nearest five.")]


PARTS: Parts = (
    ("goal", msg("The goal"), _goal),
    ("deal", msg("The deal"), shared.deal),
    ("lead", msg("The lead"), _lead),
    ("joining", msg("Joining tiles"), _joining),
    ("turn", msg("A turn"), shared.turn),
    ("counting", msg("Counting the ends"), _counting),
    ("end", msg("The end of a hand"), _end),
)
