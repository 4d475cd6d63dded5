"""The rules of the games that are played on one line, with or without branches."""

from __future__ import annotations

from bonepile.engine.rules import Rules
from bonepile.game.phrases import any_half, number_word
from bonepile.game.tile import Tile
from bonepile.i18n import all_of, msg
from bonepile.present.words.rulebook import line_scoring, shared
from bonepile.present.words.rulebook.shared import Paragraphs, Parts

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
    "winner-or-same": msg(
        "From the second hand on, the winner of the last hand leads any tile. If nobody won, the "
        "lead is found as in the first hand."
    ),
    "out-or-same": msg(
        "From the second hand on, whoever went out leads any tile. After a block, the lead is "
        "found as in the first hand."
    ),
}


def _lead(rules: Rules) -> Paragraphs:
    no_double = msg(
        "If no double was dealt, whoever holds the heaviest tile leads any tile; "
        "of two that weigh the same, the one with the higher half counts as heavier."
    )
    may_have_no_double = rules.lead != "lot" and shared.boneyard_size(rules) > rules.max_pip
    yield [_FIRST_LEADS[rules.lead], *[no_double] * may_have_no_double]
    if rules.target is None:
        return
    later = rules.later_leads
    after_a_wipe = msg("So it is after the scores are wiped, too.")
    yield [_LATER_LEADS[later], *[after_a_wipe] * (rules.six_love and later.endswith("or-same"))]
    if not rules.teams or later in ("same", "rotate"):
        return
    if later != "out-or-same" and rules.blocked_winner == "blocker":
        yield [
            msg(
                "Of partners, the winner is the one who went out or, after a block, the one whose "
                "pips were compared."
            )
        ]
    elif later != "out-or-same":
        yield [
            msg(
                "Of partners, the winner is the one who went out or, after a block, the one with "
                "fewer pips (the earlier seat if they are level)."
            )
        ]
    if rules.partner_may_lead:
        yield [msg("A winner may pass the lead to their partner, who then leads any tile.")]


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


PARTS: Parts = (
    ("goal", msg("The goal"), line_scoring.goal),
    ("deal", msg("The deal"), shared.deal),
    ("lead", msg("The lead"), _lead),
    ("joining", msg("Joining tiles"), _joining),
    ("turn", msg("A turn"), shared.turn),
    ("counting", msg("Counting the ends"), line_scoring.counting),
    ("end", msg("The end of a hand"), line_scoring.end),
    ("bonuses", msg("Bonuses"), line_scoring.bonuses),
)
