"""The games and the bots by their titles, and the groups that the games are listed in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from bonepile.engine.presets import ALIASES, PRESETS
from bonepile.engine.rules import Rules
from bonepile.game.notation.vocabulary import Vocabulary
from bonepile.game.phrases import number_word
from bonepile.i18n import Message, msg, msg_in


@dataclass(frozen=True, slots=True)
class GameCard:
    name: str
    title: Message
    line: Message
    """About the game as it comes. `game_line` allows for house rules."""
    aliases: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        words = {"title": str(self.title), "line": str(self.line)}
        return {"name": self.name, **words, "aliases": list(self.aliases)}


class GameGroup(NamedTuple):
    name: str
    title: Message
    line: Message
    games: tuple[GameCard, ...]


_GAMES = {
    "matador": (
        msg_in("game", "Matador"),
        msg("Ends add to seven, and four wild tiles go anywhere."),
    ),
    "matador-nine": (
        msg_in("game", "Matador Nine"),
        msg("Matador with the double-nine set: ends add to ten."),
    ),
    "block-matador": (
        msg_in("game", "Block Matador"),
        msg("Matador with no drawing: play what you were dealt."),
    ),
    "draw": (msg_in("game", "Draw"), msg("Match an end or draw until you can; doubles branch.")),
    "block": (
        msg_in("game", "Block"),
        msg("Match an end or pass, with no drawing; doubles branch."),
    ),
    "straight-draw": (msg_in("game", "Straight Draw"), msg("Draw on a single line with two ends.")),
    "straight-block": (
        msg_in("game", "Straight Block"),
        msg("Block on a single line with two ends."),
    ),
    "all-fives": (
        msg_in("game", "All Fives"),
        msg("Score whenever the ends add to a multiple of five."),
    ),
    "partnership": (msg_in("game", "Partnership"), msg("Two against two, with every tile dealt.")),
    "mexican-train": (
        msg_in("game", "Mexican Train"),
        msg("Build your own train, and play on any that is open."),
    ),
    "chicken-foot": (
        msg_in("game", "Chicken Foot"),
        msg("Every double needs three toes before play goes on."),
    ),
    "dominican": (
        msg_in("game", "Dominican"),
        msg("Partners, with bonuses for capicúa and for making others pass."),
    ),
    "puerto-rican": (
        msg_in("game", "Puerto Rican"),
        msg("Partners, with big bonuses for capicúa, chuchazo and the first hands."),
    ),
    "cuban": (
        msg_in("game", "Cuban"),
        msg("Partners with a large set, and tiles that nobody sees."),
    ),
    "jamaican": (
        msg_in("game", "Jamaican"),
        msg("Partners play for six-love: a run of hands with none lost."),
    ),
    "cut-throat": (
        msg_in("game", "Cut-throat"),
        msg("Six-love with no partners: win while somebody has nothing."),
    ),
    "five-up": (
        msg_in("game", "Five-Up"),
        msg("Peg a point for each five in the ends; every double branches."),
    ),
    "fives-and-threes": (
        msg_in("game", "Fives and Threes"),
        msg("The pub game: peg for fives and threes, and finish exactly."),
    ),
}

GAME_CARDS = {
    name: GameCard(name, *_GAMES[name], tuple(a for a, game in ALIASES.items() if game == name))
    for name in PRESETS
}


def _group(name: str, title: Message, line: Message, games: str) -> GameGroup:
    return GameGroup(name, title, line, tuple(GAME_CARDS[game] for game in games.split()))


GAME_GROUPS = (
    _group(
        "matador",
        msg_in("game", "Matador"),
        msg("Ends add up instead of matching."),
        "matador matador-nine block-matador",
    ),
    _group(
        "classic",
        msg("Classic games"),
        msg("Match the ends, and be the first to go out."),
        "draw straight-draw block straight-block",
    ),
    _group(
        "caribbean",
        msg("Partners and the Caribbean"),
        msg("Four at a table, with no drawing."),
        "partnership dominican puerto-rican cuban jamaican cut-throat",
    ),
    _group(
        "scoring",
        msg("Scoring games"),
        msg("The open ends score as you play."),
        "all-fives five-up fives-and-threes",
    ),
    _group(
        "family",
        msg("Family games"),
        msg("Big sets and many players. The lowest score wins."),
        "mexican-train chicken-foot",
    ),
)

BOT_TITLES = {
    "beginner": msg_in("bot", "Beginner"),
    "club": msg_in("bot", "Club"),
    "expert": msg_in("bot", "Expert"),
    "master": msg_in("bot", "Master"),
    "random": msg_in("bot", "Random"),
    "heavy": msg_in("bot", "Heavy"),
    "ismcts": msg_in("bot", "ISMCTS"),
}


_BY_TITLE = Vocabulary({name: card.title for name, card in GAME_CARDS.items()})


def game_called(typed: str) -> str:
    """A game's name from its title in any language. Other text is left for the rules to judge."""
    return typed if typed in GAME_CARDS else _BY_TITLE.meaning(typed) or typed


def game_title(rules: Rules) -> str:
    return str(GAME_CARDS[rules.game].title)


def game_line(rules: Rules) -> str:
    """A line about the game that is true under these house rules."""
    usual = PRESETS[rules.game]
    if rules.join_sum != usual.join_sum:
        return str(
            msg(
                "Ends add to {total}, and {matadors} wild tiles go anywhere.",
                total=number_word(rules.join_sum),
                matadors=number_word(rules.join_sum // 2 + 1),
            )
        )
    telling = ("drawing", "spinners", "teams", "scoring")
    if any(getattr(rules, name) != getattr(usual, name) for name in telling):
        return str(msg("{game}, with house rules.", game=game_title(rules)))
    return str(GAME_CARDS[rules.game].line)


def hand_label(rules: Rules, hand_number: int) -> str:
    """Such as "Hand 1" or "Round 1", for hand number 0."""
    label = msg("Round {number}") if rules.is_round_game else msg("Hand {number}")
    return str(label.filled(number=hand_number + 1))
