"""The sections that the line games and the round games share."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from bonepile.engine.rules import Rules
from bonepile.engine.tiles import set_size
from bonepile.game.phrases import set_name
from bonepile.i18n import Message, msg, plural

Paragraphs = Iterator[list[Message]]
"""Each paragraph is a list of whole sentences."""
Parts = tuple[tuple[str, Message, Callable[[Rules], Paragraphs]], ...]
"""Each section's name, its title and what writes it."""


def can_draw(rules: Rules) -> bool:
    return rules.drawing != "none" and boneyard_size(rules) > rules.reserve


def boneyard_size(rules: Rules) -> int:
    return set_size(rules.max_pip) - rules.is_round_game - rules.players * rules.hand_size


def deal(rules: Rules) -> Paragraphs:
    rest = boneyard_size(rules)
    if not rest:
        fate = msg("None is left over.")
    elif can_draw(rules):
        fate = plural(
            "The {count} tile left over stays face down as the boneyard.",
            "The other {count} stay face down as the boneyard.",
        )
    else:
        fate = plural(
            "The {count} tile left over stays face down, out of play.",
            "The other {count} stay face down, out of play.",
        )
    yield [
        msg(
            "The {players} players use the {set} set of {tiles} tiles.",
            players=rules.players,
            set=set_name(rules.max_pip),
            tiles=set_size(rules.max_pip),
        ),
        *[msg("One double is set aside as the engine.")] * rules.is_round_game,
        plural(
            "Each player is dealt {count} tile.",
            "Each player is dealt {count} tiles.",
            count=rules.hand_size,
        ),
        fate.filled(count=rest),
    ]
    if rules.teams:
        yield [msg("Partners sit opposite each other, play as one side and share a score.")]
    if rules.anticlockwise:
        yield [msg("Play goes anticlockwise.")]


def turn(rules: Rules) -> Paragraphs:
    must, once = msg("Lay one tile if you can: you must."), rules.drawing == "one"
    if not can_draw(rules):
        yield [must, msg("If you cannot, pass. There is no drawing.")]
        return
    if not rules.voluntary_draw:
        yield [must]
    elif once:
        yield [msg("Lay one tile. You may draw one tile first, even if you hold one that fits.")]
    else:
        yield [msg("Lay one tile. You may draw first as often as you like, even if one fits.")]
    if once:
        yield [msg("If nothing fits, draw one tile. Lay it if it fits, and otherwise pass.")]
    else:
        yield [msg("If nothing fits, draw until a tile does.")]
    if rules.reserve:
        yield [
            plural(
                "Nobody may draw the boneyard's last {count} tile.",
                "Nobody may draw the boneyard's last {count} tiles.",
                count=rules.reserve,
            ),
            msg("With nothing to lay and nothing you may draw, pass."),
        ]
    else:
        yield [msg("With nothing to lay and the boneyard empty, pass.")]


def block(rules: Rules) -> Message:
    if can_draw(rules):
        return msg("Play is blocked when everybody has passed in a row with nothing left to draw.")
    return msg("Play is blocked when everybody has passed in a row.")
