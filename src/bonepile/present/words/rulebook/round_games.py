"""The rules of Mexican Train and Chicken Foot."""

from __future__ import annotations

from bonepile.engine.rules import Rules
from bonepile.game.tile import Tile
from bonepile.i18n import msg, plural
from bonepile.present.words.rulebook import shared
from bonepile.present.words.rulebook.shared import Paragraphs, Parts


def _goal(rules: Rules) -> Paragraphs:
    yield [
        msg("Get rid of your tiles: the pips you are left with count against you."),
        plural(
            "The lowest score after {count} round wins, and a tie is shared.",
            "The lowest score after {count} rounds wins, and a tie is shared.",
            count=rules.rounds,
        ),
    ]


def _start(rules: Rules) -> Paragraphs:
    top, bottom = rules.max_pip, rules.max_pip + 1 - rules.rounds
    if rules.rounds == 1:
        text = msg("The engine is {first}. A player chosen by lot begins.")
    else:
        text = msg(
            "The engine is {first} in the first round, then the next lower double each "
            "round, down to {last}. A player chosen by lot begins the first round, and "
            "the start then passes round the table."
        )
    yield [text.filled(first=Tile(top, top), last=Tile(bottom, bottom))]
    yield [msg("The engine lies on the table before play begins. Touching halves must match.")]


def _trains(rules: Rules) -> Paragraphs:
    if rules.family != "trains":
        return
    yield [
        msg(
            "Every player has a train, and the Mexican train belongs to all. Each starts at the "
            "engine. Play on your own train, the Mexican train, or any train with a marker."
        )
    ]
    yield [
        msg("Passing puts a marker on your train. It comes off only when you play on that train.")
    ]
    if rules.own_train_first:
        yield [
            msg("While your own train is empty you may play nowhere else, and no double binds you.")
        ]
    if rules.after_double == "cover":
        extra_tile = msg("Lay one, and you stay on turn to cover it.")
    else:
        extra_tile = msg(
            "But if you lay one, you stay on turn for one more tile, which may go on it or on any "
            "train that is open to you. Doubles that you leave open bind the next players, oldest "
            "first."
        )
    yield [
        msg(
            "A double at the end of a train must be covered before any other play, whoever's "
            "train it is on."
        ),
        extra_tile,
        *[msg("You have a fresh right to draw for that.")] * shared.can_draw(rules),
        msg(
            "A double binds nobody, and gives no extra move, once every tile with its number "
            "is on the table."
        ),
    ]
    if rules.first_turn == "chain":
        yield [
            msg(
                "Your first turn is different: play only on your own train, as many tiles as you "
                "like, and then stop. Doubles bind nobody until all have had that turn, and are "
                "then covered oldest first. If somebody goes out in it, the others still get "
                "theirs."
            )
        ]


def _feet(rules: Rules) -> Paragraphs:
    if rules.family != "feet":
        return
    yield [
        msg(
            "The engine needs {toes} tiles, and every later double 3: the toes of its foot. "
            "Until a foot has all its toes, the only play is another toe. Then its toes are open "
            "ends, beside all those that were open before. A double gives no extra move.",
            toes=rules.opening_toes,
        )
    ]
    if rules.dead_foot == "ends-round":
        yield [
            msg(
                "If a foot lacks toes and every tile with its number is on the table, "
                "the round ends there."
            )
        ]
    else:
        yield [
            msg(
                "If a foot lacks toes and every tile with its number is on the table, "
                "it counts as finished and play goes on."
            )
        ]


def _end(rules: Rules) -> Paragraphs:
    if rules.last_double == "must-cover" and shared.can_draw(rules):
        out = msg(
            "A round ends when a player goes out, or in a block. While there is a boneyard, "
            "nobody goes out on an open double after the first turn: they draw for the extra "
            "tile."
        )
    else:
        out = msg("A round ends when a player lays their last tile, even a double, or in a block.")
    yield [out, shared.block(rules)]
    if rules.family == "trains":
        yield [
            msg("A pass that puts out a new marker starts that row of passes afresh."),
            *[msg("Passes in the first turn do not count.")] * (rules.first_turn == "chain"),
        ]
    price = msg("0-0 costs {price}.") if rules.double_blank else msg("0-0 costs nothing.")
    yield [
        msg("Everybody then adds the pips they hold to their own score."),
        price.filled(price=rules.double_blank),
    ]


PARTS: Parts = (
    ("goal", msg("The goal"), _goal),
    ("deal", msg("The deal"), shared.deal),
    ("start", msg("The start"), _start),
    ("trains", msg("The trains"), _trains),
    ("feet", msg("The feet"), _feet),
    ("turn", msg("A turn"), shared.turn),
    ("end", msg("The end of a round"), _end),
)
