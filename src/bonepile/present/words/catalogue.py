"""Each game's title, and a line about it."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.engine.presets import ALIASES
from bonepile.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class GameCard:
    name: str
    title: str
    line: str
    aliases: tuple[str, ...]


_GAMES = {
    "matador": ("Matador", "Ends add to seven, and four wild tiles go anywhere."),
    "matador-nine": ("Matador Nine", "Matador with the double-nine set: ends add to ten."),
    "block-matador": ("Block Matador", "Matador with no drawing: play what you were dealt."),
    "draw": ("Draw", "Match an end or draw until you can; doubles branch."),
    "block": ("Block", "Match an end or pass, with no drawing; doubles branch."),
    "straight-draw": ("Straight Draw", "Draw on a single line with two ends."),
    "straight-block": ("Straight Block", "Block on a single line with two ends."),
    "all-fives": ("All Fives", "Score whenever the ends add to a multiple of five."),
    "partnership": ("Partnership", "Two against two, with every tile dealt."),
    "mexican-train": ("Mexican Train", "Build your own train, and play on any that is open."),
    "chicken-foot": ("Chicken Foot", "Every double needs three toes before play goes on."),
}

GAME_CARDS = {
    name: GameCard(name, title, line, tuple(a for a, game in ALIASES.items() if game == name))
    for name, (title, line) in _GAMES.items()
}


def game_title(rules: Rules) -> str:
    return GAME_CARDS[rules.game].title


def hand_word(rules: Rules) -> str:
    """What one deal is called."""
    return "round" if rules.is_round_game else "hand"
