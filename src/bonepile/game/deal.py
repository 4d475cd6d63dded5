"""A hand's tiles: shuffled from a key, or fixed by the caller."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from bonepile.engine.opening import Setup, engine_tile, tiles_to_deal
from bonepile.engine.rules import Rules
from bonepile.engine.shuffle import shuffle
from bonepile.engine.tiles import upright
from bonepile.errors import NotationError, RulesError
from bonepile.game.notation.parsing import read_tiles
from bonepile.game.numbers import check_seat
from bonepile.game.tile import oriented_text, tile_of
from bonepile.i18n import Message, msg, plural


class Fairness(NamedTuple):
    """What lets anybody check a deal that a server made."""

    commitment: str
    secret: str
    entropy: tuple[str, ...]
    """One text a seat."""


class Deal(NamedTuple):
    tiles: tuple[int, ...]
    """Each seat's hand in turn, then the boneyard."""
    starter: int
    fairness: Fairness | None = None
    counts: tuple[int, ...] | None = None
    """The sizes of the hands, in a hand that was taken up in the middle."""

    def hand(self, rules: Rules, seat: int) -> tuple[int, ...]:
        return self.tiles[self._before(rules, seat) : self._before(rules, seat + 1)]

    def boneyard(self, rules: Rules) -> tuple[int, ...]:
        return self.tiles[self._before(rules, rules.players) :]

    def _before(self, rules: Rules, seat: int) -> int:
        return seat * rules.hand_size if self.counts is None else sum(self.counts[:seat])

    def to_dict(self, rules: Rules) -> dict[str, Any]:
        return {
            "hands": [
                [oriented_text(tile) for tile in self.hand(rules, seat)]
                for seat in range(rules.players)
            ],
            "boneyard": [oriented_text(tile) for tile in self.boneyard(rules)],
            "starter": self.starter,
        }


def shuffled_deal(rules: Rules, hand_number: int, key: bytes) -> Deal:
    tiles = tiles_to_deal(rules, hand_number)
    starter = shuffle(key, tiles, rules.players)
    return Deal(tuple(tiles), starter)


def seeded_deal(rules: Rules, hand_number: int, seed: int) -> Deal:
    return shuffled_deal(rules, hand_number, b"bonepile seed %x hand %d" % (seed, hand_number))


def read_deal(rules: Rules, hand_number: int, given: object, setup: Setup | None = None) -> Deal:
    hands = given.get("hands") if isinstance(given, Mapping) else None
    if not isinstance(given, Mapping) or not isinstance(hands, list | tuple):
        raise _bad_deal(msg('A deal needs "hands": a list of tiles for each seat.'))
    if len(hands) != rules.players:
        raise _bad_deal(
            plural(
                "The deal has {count} hand for {players} players.",
                "The deal has {count} hands for {players} players.",
                count=len(hands),
                players=rules.players,
            )
        )
    named = [
        tile for seat, hand in enumerate(hands) for tile in read_hand(rules, hand, seat, setup)
    ]
    boneyard = given.get("boneyard")
    named += [] if boneyard is None else _read_tiles(rules, boneyard)
    check_dealable(rules, hand_number, named, setup)
    starter = given.get("starter")
    rest = sorted(set(tiles_to_deal(rules, hand_number, setup)).difference(named))
    lot = 0 if starter is None else check_seat(rules, starter, "starter")
    return Deal((*named, *rest), lot, counts=setup.counts if setup else None)


def read_hand(rules: Rules, given: object, seat: int, setup: Setup | None = None) -> list[int]:
    tiles = _read_tiles(rules, given)
    if setup and len(tiles) != setup.counts[seat]:
        fault = plural(
            "The hand is counted as {count} tile, but it has {given}.",
            "The hand is counted as {count} tiles, but it has {given}.",
            count=setup.counts[seat],
            given=len(tiles),
        )
        raise RulesError(fault, "bad-position")
    if not setup and len(tiles) != rules.hand_size:
        raise _bad_deal(
            plural(
                "Each player is dealt {count} tile, but this hand has {given}.",
                "Each player is dealt {count} tiles, but this hand has {given}.",
                count=rules.hand_size,
                given=len(tiles),
            )
        )
    return tiles


def check_dealable(
    rules: Rules, hand_number: int, tiles: list[int], setup: Setup | None = None
) -> None:
    engine = engine_tile(rules, hand_number)
    laid = set(map(upright, setup.table)) if setup else ()
    seen: set[int] = set()
    for tile in tiles:
        if tile in laid:
            fault = msg("{tile} cannot be both on the table and in a hand.", tile=tile_of(tile))
            raise RulesError(fault, "bad-position")
        if tile == engine:
            raise _bad_deal(
                msg("{tile} is this round's engine, so it cannot be dealt.", tile=tile_of(tile))
            )
        if tile in seen:
            raise _bad_deal(msg("{tile} is in the deal twice.", tile=tile_of(tile)))
        seen.add(tile)


def _read_tiles(rules: Rules, given: object) -> list[int]:
    try:
        return [upright(tile) for tile in read_tiles(given, rules.max_pip)]
    except NotationError as error:
        if error.code == "no-such-tile":
            raise _bad_deal(error.args[0]) from None
        raise


def _bad_deal(message: Message) -> RulesError:
    return RulesError(message, "bad-deal")
