"""The words that the terminal and the browser share. All of it is plain text. Internal."""

from bonepile.game.words.catalogue import GAME_CARDS, GameCard, game_title
from bonepile.game.words.commentary import Commentary
from bonepile.game.words.house_rules import Choice, OptionCard, house_rules, option_cards
from bonepile.game.words.results import ResultWords, ScoreSheet, SheetRow
from bonepile.game.words.rulebook import Section, rules_in_words

__all__ = [
    "GAME_CARDS",
    "Choice",
    "Commentary",
    "GameCard",
    "OptionCard",
    "ResultWords",
    "ScoreSheet",
    "Section",
    "SheetRow",
    "game_title",
    "house_rules",
    "option_cards",
    "rules_in_words",
]
