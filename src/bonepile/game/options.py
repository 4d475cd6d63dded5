"""From a game's name and options to checked `Rules`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bonepile.engine import presets
from bonepile.engine.rules import BONUSES, OPTIONS_OF_FAMILY, OptionValue, Rules
from bonepile.engine.tiles import set_size
from bonepile.errors import RulesError
from bonepile.game.numbers import whole_number
from bonepile.game.phrases import quoted, set_name, span
from bonepile.i18n import Message, all_of, msg, one_of

GAMES = tuple(presets.PRESETS)
"""The names of the games."""

CHOICES: dict[str, tuple[OptionValue, ...]] = {
    "max_pip": (6, 9, 12, 15),
    "teams": (False, True),
    "drawing": ("until-playable", "one", "none"),
    "voluntary_draw": (False, True),
    "spinners": ("none", "first", "all"),
    "lead": ("highest", "holder", "lot"),
    "later_leads": ("same", "winner", "rotate", "winner-or-same", "out-or-same"),
    "partner_may_lead": (False, True),
    "out_score": ("opponents", "all"),
    "blocked_score": ("net", "opponents", "all"),
    "blocked_winner": ("side", "player", "blocker"),
    "blocked_tie": ("nobody", "leader", "blocker"),
    "scoring": ("pips", "fives", "fifths", "fives-and-threes", "hands"),
    "exact_target": (False, True),
    "six_love": (False, True),
    "early_bonus": (False, True),
    "first_turn": ("chain", "single"),
    "after_double": ("cover", "anywhere"),
    "last_double": ("goes-out", "must-cover"),
    "own_train_first": (False, True),
    "opening_toes": (3, 4, 6),
    "dead_foot": ("ends-round", "waived"),
}
"""The options that take one of a few values. The others take a number: see `number_range`."""

_RANGES: dict[str, tuple[int, int | None]] = {
    "reserve": (0, None),
    "target": (1, None),
    "double_blank": (0, 100),
    "first_score": (0, 50),
    **dict.fromkeys(("capicua", "chuchazo", "pass_bonus", "lead_bonus"), (0, 500)),
}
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
    # The set decides the range of the players, and those two the range of everything else.
    for group in (names[:1], names[1:2], names[2:]):
        values: dict[str, Any] = {
            name: _checked(settled, name, given.get(name, _default(settled, name)))
            for name in group
        }
        settled = replace(settled, **values)
    _check_together(settled)
    return settled


def game_name(given: object) -> str:
    name = _folded(given, "-") if isinstance(given, str) else ""
    name = presets.ALIASES.get(name, name)
    if name not in presets.PRESETS:
        raise RulesError(
            msg(
                "There is no game called {given}. The games are {games}.",
                given=quoted(given),
                games=all_of(GAMES),
            ),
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
                msg(
                    "Write a rule as name=value, such as target=100, not {given}.",
                    given=quoted(setting),
                ),
                "bad-option",
            )
        text = value.strip().lower()
        is_number = re.fullmatch("[-+]?[0-9]{1,30}", text)
        options[_folded(name, "_")] = int(text) if is_number else _TEXT_VALUES.get(text, text)
    return options


def choices_of(game: Rules, name: str) -> tuple[OptionValue, ...]:
    """The values that this game allows an option; none for an option that takes a number."""
    if name == "drawing" and game.is_round_game:
        return ("one", "until-playable")
    if name == "scoring" and game.join == "sum":
        return ("pips", "hands")
    return CHOICES.get(name, ())


def number_range(game: Rules, name: str) -> tuple[int, int | None]:
    """The least and the most that a numeric option takes, given the set and the players."""
    if name == "players":
        return 2, presets.most_players(game.max_pip, game.family)
    if name == "hand_size":
        return 1, (set_size(game.max_pip) - game.is_round_game) // game.players
    return (1, game.max_pip + 1) if name == "rounds" else _RANGES[name]


def value_text(value: OptionValue) -> str:
    """An option's value as it is typed."""
    return str(value).lower()


def check_rules(given: object) -> Rules:
    if not isinstance(given, Rules):
        raise RulesError(
            msg(
                'Expected rules, such as bonepile.rules("matador"), not {given}.',
                given=quoted(given),
            )
        )
    _check_made_by_hand(given)
    return given


@lru_cache(maxsize=256)
def _check_made_by_hand(given: Rules) -> None:
    """`Rules(...)` and `dataclasses.replace` check nothing, and the engine trusts its rules."""
    if given.family not in OPTIONS_OF_FAMILY or given != rules_from(given.game, given.options):
        raise RulesError(
            msg("These are not rules of {game}. Get them from bonepile.rules.", game=given.game)
        )


def _folded(text: str, joint: str) -> str:
    return joint.join(text.lower().replace("_", " ").replace("-", " ").split())


def _option_name(preset: Rules, given: object) -> str:
    name = _folded(given, "_") if isinstance(given, str) else ""
    names = OPTIONS_OF_FAMILY[preset.family]
    if name in names:
        return name
    if any(name in others for others in OPTIONS_OF_FAMILY.values()):
        fault = msg("{name} is an option of other games, not of {game}. {game} takes {options}.")
    else:
        fault = msg("There is no option called {given}. {game} takes {options}.")
    raise RulesError(
        fault.filled(name=name, given=quoted(given), game=preset.game, options=all_of(names)),
        "unknown-option",
    )


def _default(game: Rules, name: str) -> object:
    if name == "hand_size":
        return presets.usual_hand_size(game)
    return game.max_pip + 1 if name == "rounds" else getattr(game, name)


def _checked(game: Rules, name: str, given: object) -> OptionValue:
    number = whole_number(given)
    value = _folded(given, "-") if isinstance(given, str) else given if number is None else number
    if value is None:
        value = "none"
    if choices := choices_of(game, name):
        for choice in choices:
            if type(choice) is type(value) and choice == value:
                return choice
        accepted: Message | str = one_of(map(value_text, choices))
    else:
        if name == "target" and isinstance(value, str) and value == "none":
            return None
        least, most = number_range(game, name)
        if number is not None and least <= number <= (number if most is None else most):
            return number
        accepted = span(least, most)
    shown = quoted(given)
    if isinstance(given, str) and not (choices and isinstance(choices[0], str)):
        shown = msg("the text {text}", text=shown)
    fault = _out_of_range(game, name).filled(name=name, accepted=accepted, given=shown)
    raise RulesError(fault.filled(set=set_name(game.max_pip), players=game.players), "bad-option")


def _out_of_range(game: Rules, name: str) -> Message:
    if name in ("players", "rounds"):
        return msg("{name} must be {accepted} with the {set} set, not {given}.")
    if name == "hand_size":
        return msg(
            "{name} must be {accepted} for {players} players with the {set} set, not {given}."
        )
    if name == "target":
        return msg("{name} must be {accepted}, or none for a single hand, not {given}.")
    if name == "scoring" and game.join == "sum":
        return msg("{name} must be {accepted} in the Matador games, not {given}.")
    return msg("{name} must be {accepted}, not {given}.")


def _check_together(game: Rules) -> None:
    bonus = next((name for name in BONUSES if getattr(game, name)), None)
    if game.teams and game.players != 4:
        fault = msg("teams needs 4 players, not {players}. Set players=4 or teams=false.")
    elif game.exact_target and game.scoring not in ("fifths", "fives-and-threes"):
        fault = msg("exact_target needs scoring=fifths or scoring=fives-and-threes.")
    elif game.six_love and game.scoring != "hands":
        fault = msg("six_love needs scoring=hands.")
    elif bonus and game.join == "sum":
        fault = msg("{bonus} needs tiles that join by matching, so Matador cannot have it.")
    elif bonus and (game.spinners != "none" or game.scoring != "pips"):
        fault = msg("{bonus} needs spinners=none and scoring=pips.")
    else:
        return
    raise RulesError(fault.filled(players=game.players, bonus=bonus), "bad-option")
