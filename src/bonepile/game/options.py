"""From a game's name and options to checked `Rules`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bonepile.engine import presets
from bonepile.engine.rules import OPTIONS_OF_FAMILY, OptionValue, Rules
from bonepile.engine.tiles import set_size
from bonepile.errors import RulesError
from bonepile.game.numbers import whole_number
from bonepile.game.phrases import listed, quoted, set_name, span

GAMES = tuple(presets.PRESETS)
"""The names of the games."""

CHOICES: dict[str, tuple[OptionValue, ...]] = {
    "max_pip": (6, 9, 12, 15),
    "teams": (False, True),
    "drawing": ("until-playable", "one", "none"),
    "voluntary_draw": (False, True),
    "spinners": ("none", "first", "all"),
    "lead": ("highest", "holder", "lot"),
    "later_leads": ("same", "winner", "rotate"),
    "out_score": ("opponents", "all"),
    "blocked_score": ("net", "opponents", "all"),
    "scoring": ("pips", "fives"),
    "first_turn": ("chain", "single"),
    "opening_toes": (3, 4, 6),
    "dead_foot": ("ends-round", "waived"),
}
"""The options that take one of a few values. The others take a number: see `number_range`."""

_TEXT_VALUES: dict[str, OptionValue] = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    "null": None,
}


def rules(game: str = "matador", **options: OptionValue) -> Rules:
    """The rules of a game, with any options changed. Raises `RulesError` if they cannot be played.

    >>> rules("matador", players=4, target=100).hand_size
    5
    """
    return rules_from(game, options)


def rules_from(game: object, options: Mapping[Any, object]) -> Rules:
    """`rules` for input of any shape, as it comes from a file or a request."""
    preset = presets.PRESETS[game_name(game)]
    names = OPTIONS_OF_FAMILY[preset.family]
    given = {_option_name(preset, name): value for name, value in options.items()}
    settled = preset
    # In this order, each option's range and default depend only on those before it.
    for name in names:
        value: Any = _checked(settled, name, given.get(name, _default(settled, name)))
        settled = replace(settled, **{name: value})
    _check_together(settled)
    return settled


def game_name(given: object) -> str:
    name = _folded(given, "-") if isinstance(given, str) else ""
    name = presets.ALIASES.get(name, name)
    if name not in presets.PRESETS:
        raise RulesError(
            f"There is no game called {quoted(given)}. The games are {listed(GAMES, 'and')}.",
            "unknown-game",
        )
    return name


def parse_options(settings: Iterable[str]) -> dict[str, OptionValue]:
    """Read options typed as `name=value`."""
    options: dict[str, OptionValue] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise RulesError(
                f"Write a rule as name=value, such as target=100, not {quoted(setting)}.",
                "bad-option",
            )
        text = value.strip().lower()
        is_number = re.fullmatch("[-+]?[0-9]{1,30}", text)
        options[_folded(name, "_")] = int(text) if is_number else _TEXT_VALUES.get(text, text)
    return options


def number_range(game: Rules, name: str) -> tuple[int, int | None]:
    """The least and the most that a numeric option takes, given the set and the players."""
    ranges: dict[str, tuple[int, int | None]] = {
        "players": (2, presets.most_players(game.max_pip)),
        "hand_size": (1, (set_size(game.max_pip) - game.is_round_game) // game.players),
        "reserve": (0, None),
        "target": (1, None),
        "rounds": (1, game.max_pip + 1),
        "double_blank": (0, 100),
    }
    return ranges[name]


def value_text(value: OptionValue) -> str:
    """An option's value as it is typed."""
    return str(value).lower()


def check_rules(given: object) -> Rules:
    if not isinstance(given, Rules):
        raise RulesError(f'Expected rules, such as bonepile.rules("matador"), not {quoted(given)}.')
    _check_made_by_hand(given)
    return given


@lru_cache(maxsize=256)
def _check_made_by_hand(given: Rules) -> None:
    """`Rules(...)` and `dataclasses.replace` check nothing, and the engine trusts its rules."""
    if given.family not in OPTIONS_OF_FAMILY or given != rules_from(given.game, given.options):
        raise RulesError(f"These are not rules of {given.game}. Get them from bonepile.rules.")


def _folded(text: str, joint: str) -> str:
    return joint.join(text.lower().replace("_", " ").replace("-", " ").split())


def _option_name(preset: Rules, given: object) -> str:
    name = _folded(given, "_") if isinstance(given, str) else ""
    names = OPTIONS_OF_FAMILY[preset.family]
    if name in names:
        return name
    is_known = any(name in others for others in OPTIONS_OF_FAMILY.values())
    fault = (
        f"{name} is an option of other games, not of {preset.game}"
        if is_known
        else f"There is no option called {quoted(given)}"
    )
    raise RulesError(f"{fault}. {preset.game} takes {listed(names, 'and')}.", "unknown-option")


def _default(game: Rules, name: str) -> OptionValue:
    if name == "hand_size":
        usual = presets.usual_hand_size(game.family, game.max_pip, game.players)
        return presets.FIXED_HAND_SIZES.get(game.game, usual)
    return game.max_pip + 1 if name == "rounds" else game.options[name]


def _checked(game: Rules, name: str, given: object) -> OptionValue:
    number = whole_number(given)
    value = _folded(given, "-") if isinstance(given, str) else given if number is None else number
    if value is None:
        value = "none"
    if name in CHOICES:
        for choice in CHOICES[name]:
            if type(choice) is type(value) and choice == value:
                return choice
        accepted = listed(map(value_text, CHOICES[name]))
    else:
        if name == "target" and isinstance(value, str) and value == "none":
            return None
        least, most = number_range(game, name)
        if number is not None and least <= number <= (number if most is None else most):
            return number
        accepted = str(span(least, most)) + _range_reason(game, name)
    takes_words = isinstance(CHOICES.get(name, (0,))[0], str)
    kind = "the text " if isinstance(given, str) and not takes_words else ""
    raise RulesError(f"{name} must be {accepted}, not {kind}{quoted(given)}.", "bad-option")


def _range_reason(game: Rules, name: str) -> str:
    the_set = f"the {set_name(game.max_pip)} set"
    reasons = {
        "players": f" with {the_set}",
        "rounds": f" with {the_set}",
        "hand_size": f" for {game.players} players with {the_set}",
        "target": ", or none for a single hand",
    }
    return reasons.get(name, "")


def _check_together(game: Rules) -> None:
    if game.teams and game.players != 4:
        raise RulesError(
            f"teams needs 4 players, not {game.players}. Set players=4 or teams=false.",
            "bad-option",
        )
    if game.join == "sum" and game.scoring == "fives":
        raise RulesError("scoring must be pips in the Matador games, not 'fives'.", "bad-option")
