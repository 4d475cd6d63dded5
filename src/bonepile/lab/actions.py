"""A fixed numbering of a game's moves, for learning agents. docs/research.md promises it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from bonepile.engine import moves
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import is_double, is_matador, last_half, oriented, tile_set
from bonepile.game.move import move_text
from bonepile.game.tile import oriented_text


class Actions:
    """An action names an end by what it is, where a move names it by the tile that lies there.

    So plays on two plain ends of one number, which leave the same position, are one action.
    """

    def __init__(self, rules: Rules) -> None:
        self._players = rules.players
        self.names = ("draw", "pass", "stop", *_leads(rules), *_plays(rules))
        self._by_name = {name: action for action, name in enumerate(self.names)}
        self._by_move: list[dict[int, int]] = [{} for _ in range(rules.players)]

    def of_move(self, move: int, seat: int) -> int:
        known = self._by_move[seat]
        if move not in known:
            known[move] = self._by_name[self._name(move, seat)]
        return known[move]

    def offered(self, legal: Iterable[int], seat: int) -> dict[int, int]:
        """Each legal action, with the first of its moves."""
        known = self._by_move[seat]
        offered: dict[int, int] = {}
        for move in legal:
            offered.setdefault(known[move] if move in known else self.of_move(move, seat), move)
        return offered

    def _name(self, move: int, seat: int) -> str:
        kind, place = moves.kind_of(move), moves.place_of(move)
        if kind == moves.ON_END:
            end = oriented_text(place) if is_double(place) else last_half(place)
            return f"{oriented_text(move)}@{end}"
        if kind == moves.ON_TRAIN and place != moves.MEXICAN:
            return f"{oriented_text(move)}@+{(place - seat) % self._players}"
        return move_text(move)


actions_of = lru_cache(maxsize=64)(Actions)


def _leads(rules: Rules) -> Iterable[str]:
    return () if rules.is_round_game else map(oriented_text, tile_set(rules.max_pip))


def _plays(rules: Rules) -> Iterator[str]:
    numbers = range(rules.max_pip + 1)
    tiles = [(touching, oriented(touching, outer)) for touching, outer in product(numbers, numbers)]
    if rules.family == "trains":
        for train in (*(f"+{step}" for step in range(rules.players)), "mex"):
            yield from (f"{oriented_text(tile)}@{train}" for _, tile in tiles)
        return
    for number in numbers:
        answer = rules.join_sum - number if rules.join_sum else number
        for end in (f"{number}", f"{number}-{number}"):
            for touching, tile in tiles:
                if touching == answer or is_matador(tile, rules.join_sum):
                    yield f"{oriented_text(tile)}@{end}"
