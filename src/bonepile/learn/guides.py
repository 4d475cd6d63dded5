"""What is said about each game and each set."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode

from bonepile.engine.presets import most_players
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import is_matador, tile_set
from bonepile.game.options import CHOICES, rules_from, value_text
from bonepile.game.phrases import sentence_case, set_name
from bonepile.game.tile import Tile, tile_of, tiles_of
from bonepile.learn.texts import Entry, content
from bonepile.present.words import GAME_CARDS, GameCard

_HOUR = 60


@dataclass(frozen=True, slots=True)
class Guide:
    card: GameCard
    rules: Rules
    minutes: list[int]
    difficulty: str
    introduction: str
    history: tuple[str, ...] = ()

    @property
    def players(self) -> str:
        """How many can play with the game's usual set."""
        rules = self.rules
        return str(rules.players) if rules.teams else f"2\u2013{most_players(rules.max_pip)}"

    @property
    def time(self) -> str:
        unit, size = ("hours", _HOUR) if self.minutes[0] >= _HOUR else ("min", 1)
        least, most = (minutes // size for minutes in self.minutes)
        return f"{least}\u2013{most} {unit}"

    @property
    def length(self) -> str:
        rules = self.rules
        if rules.is_round_game:
            return f"{rules.rounds} rounds"
        return f"To {rules.target}" if rules.target else "One hand"

    @property
    def tile_set(self) -> TileSet:
        return TileSet(self.rules.max_pip)

    def address_of(self, variation: Entry) -> str:
        """The new-game page, with a variation's options chosen."""
        rules = [f"{name}={value_text(value)}" for name, value in variation.options.items()]
        return "/new?" + urlencode({"game": self.card.name, "rule": rules}, doseq=True)


@dataclass(frozen=True, slots=True)
class TileSet:
    max_pip: int

    @property
    def name(self) -> str:
        return sentence_case(str(set_name(self.max_pip)))

    @property
    def tiles(self) -> list[Tile]:
        return sorted(map(tile_of, tile_set(self.max_pip)))

    @property
    def pips(self) -> int:
        return sum(tile.weight for tile in self.tiles)

    @property
    def suit_size(self) -> int:
        return sum(0 in tile for tile in self.tiles)

    @property
    def most_players(self) -> int:
        return most_players(self.max_pip)

    @property
    def join_sum(self) -> int:
        return rules_from("matador", {"max_pip": self.max_pip}).join_sum

    @property
    def matadors(self) -> tuple[Tile, ...]:
        total = self.join_sum
        return tiles_of(tile for tile in tile_set(self.max_pip) if is_matador(tile, total))

    @property
    def games(self) -> list[GameCard]:
        """Those that use it unless told otherwise."""
        return [guide.card for guide in map(guide_to, content("games")) if guide.tile_set == self]


@cache
def guide_to(game: str) -> Guide:
    return Guide(GAME_CARDS[game], rules_from(game, {}), **content("games")[game])


def tile_sets() -> list[TileSet]:
    return [TileSet(size) for size in CHOICES["max_pip"] if isinstance(size, int)]
