"""What the new-game form shows. The rules stay here: the page only draws what it is sent."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from bonepile.engine.rules import OptionValue, Rules
from bonepile.errors import RulesError
from bonepile.game.options import number_range, parse_options, rules_from
from bonepile.i18n import msg
from bonepile.present.words import GAME_CARDS, game_line, game_title, option_cards, rules_in_words

_MOST_SETTINGS = 60

Options = Mapping[str, OptionValue]


def setup_form(game: str, settings: list[str]) -> dict[str, Any]:
    """The form for a game and some `name=value` settings, the newest last."""
    try:
        rules, kept = _settle(game, _parsed(settings))
    except RulesError as error:
        return {"error": error.message}
    card = GAME_CARDS[rules.game]
    least, most = number_range(rules, "players")
    return {
        "error": None,
        "game": rules.game,
        "title": str(card.title),
        "line": game_line(rules),
        "options": kept,
        "cards": [asdict(option) for option in option_cards(rules)],
        "player_counts": [
            count for count in range(least, (most or least) + 1) if _seats(game, kept, count)
        ],
    }


def rulebook(game: str, settings: list[str]) -> dict[str, Any]:
    rules = rules_from(game, _parsed(settings))
    sections = [
        {"title": str(section.title), "paragraphs": list(map(str, section.paragraphs))}
        for section in rules_in_words(rules)
    ]
    return {"title": str(game_title(rules)), "sections": sections}


def _parsed(settings: list[str]) -> Options:
    if len(settings) > _MOST_SETTINGS:
        raise RulesError(msg("A game has {most} rules at most.", most=_MOST_SETTINGS))
    return parse_options(settings)


def _settle(game: str, options: Options) -> tuple[Rules, Options]:
    """The newest setting stands. Older ones give way to it, as few as will do."""
    refusal = None
    for kept in _ever_fewer(options):
        try:
            return rules_from(game, kept), kept
        except RulesError as error:
            refusal = refusal or error
    assert refusal is not None
    raise refusal


def _ever_fewer(options: Options) -> Iterator[Options]:
    yield options
    older = list(options)[:-1]
    for dropped in [*([name] for name in older), older]:
        yield {name: value for name, value in options.items() if name not in dropped}


def _seats(game: str, options: Options, count: int) -> bool:
    others = {name: value for name, value in options.items() if name != "players"}
    try:
        _settle(game, {**others, "players": count})
    except RulesError:
        return False
    return True
