"""The words that the terminal and the browser share. Internal.

Functions give plain text in the language in force. The constant tables hold messages.
"""

from bonepile.present.words.catalogue import (
    BOT_TITLES,
    GAME_CARDS,
    GAME_GROUPS,
    GameCard,
    GameGroup,
    game_called,
    game_line,
    game_title,
    hand_label,
)
from bonepile.present.words.commentary import Commentary
from bonepile.present.words.house_rules import OptionCard, OptionChoice, house_rules, option_cards
from bonepile.present.words.results import ResultWords, match_result, result_words
from bonepile.present.words.rulebook import Section, rules_in_words
from bonepile.present.words.score_sheet import ScoreSheet, SheetRow, track_of
from bonepile.present.words.voice import Voice

__all__ = [
    "BOT_TITLES",
    "GAME_CARDS",
    "GAME_GROUPS",
    "Commentary",
    "GameCard",
    "GameGroup",
    "OptionCard",
    "OptionChoice",
    "ResultWords",
    "ScoreSheet",
    "Section",
    "SheetRow",
    "Voice",
    "game_called",
    "game_line",
    "game_title",
    "hand_label",
    "house_rules",
    "match_result",
    "option_cards",
    "result_words",
    "rules_in_words",
    "track_of",
]
