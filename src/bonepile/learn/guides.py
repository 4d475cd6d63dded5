"""What is said about each game and each set."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import urlencode

from bonepile.engine.presets import most_players
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import is_matador, tile_set
from bonepile.game.options import CHOICES, rules_from, value_text
from bonepile.game.phrases import NUMBER_WORDS, number_word
from bonepile.game.tile import Tile, tile_of, tiles_of
from bonepile.i18n import Message, msg, plural
from bonepile.learn.texts import Article, content
from bonepile.present.words import GAME_CARDS, GameCard

_HOUR = 60


@dataclass(frozen=True, slots=True)
class Guide:
    card: GameCard
    rules: Rules
    minutes: list[int]
    difficulty: str
    introduction: str
    differences: str = ""
    """For a regional game: how tables differ from the form that is given here."""
    history: tuple[str, ...] = ()

    @property
    def players(self) -> str:
        """How many can play with the game's usual set."""
        rules = self.rules
        most = most_players(rules.max_pip, rules.family)
        return str(rules.players) if rules.teams else f"2\u2013{most}"

    @property
    def time(self) -> Message:
        least, most = self.minutes
        if least >= _HOUR:
            return msg("{least}\u2013{most} hours", least=least // _HOUR, most=most // _HOUR)
        return msg("{least}\u2013{most} min", least=least, most=most)

    @property
    def length(self) -> Message:
        rules = self.rules
        if rules.is_round_game:
            return plural("{count} round", "{count} rounds", count=rules.rounds)
        return msg("To {target}", target=rules.target) if rules.target else msg("One hand")

    @property
    def tile_set(self) -> TileSet:
        return TileSet(self.rules.max_pip)

    def address_of(self, variation: Article) -> str:
        """The new-game page, with a variation's options chosen."""
        rules = [f"{name}={value_text(value)}" for name, value in variation.options.items()]
        return "/new?" + urlencode({"game": self.card.name, "rule": rules}, doseq=True)


@dataclass(frozen=True, slots=True)
class TileSet:
    max_pip: int

    @property
    def id(self) -> str:
        return f"double-{NUMBER_WORDS[self.max_pip].text}"

    @property
    def name(self) -> Message:
        return msg("Double-{number}", number=number_word(self.max_pip))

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
        return most_players(self.max_pip, "trains")

    @property
    def join_sum(self) -> int:
        return rules_from("matador", {"max_pip": self.max_pip}).join_sum

    @property
    def matadors(self) -> tuple[Tile, ...]:
        total = self.join_sum
        return tiles_of(tile for tile in tile_set(self.max_pip) if is_matador(tile, total))

    @property
    def games(self) -> list[str]:
        """Those that use it unless told otherwise."""
        return [game for game in GAME_CARDS if rules_from(game, {}).max_pip == self.max_pip]


def guide_to(game: str) -> Guide:
    return Guide(GAME_CARDS[game], rules_from(game, {}), **content("games")[game])


def tile_sets() -> list[TileSet]:
    return [TileSet(size) for size in CHOICES["max_pip"] if isinstance(size, int)]
