"""The words that the terminal and the browser share. All of it is plain text. Internal."""

from bonepile.present.words.catalogue import GAME_CARDS, GameCard, game_title
from bonepile.present.words.commentary import Commentary
from bonepile.present.words.house_rules import Choice, OptionCard, house_rules, option_cards
from bonepile.present.words.results import ResultWords, ScoreSheet, SheetRow
from bonepile.present.words.rulebook import Section, rules_in_words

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
