"""`bonepile rules`."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import (
    AsJson,
    HouseRules,
    Players,
    argument,
    chosen_rules,
)
from bonepile.errors import RulesError
from bonepile.i18n import msg
from bonepile.present import words

if TYPE_CHECKING:
    from bonepile.engine.rules import Rules

HELP = N_("List the games, or explain one game's rules and options.")


def rules(
    game: Annotated[str | None, argument("GAME", N_("Leave it out to list the games."))] = None,
    players: Players = None,
    house_rules: HouseRules = None,
    as_json: AsJson = False,
) -> None:
    from bonepile.cli.terminal import rules as pages

    if game is not None:
        chosen = chosen_rules(game, players, house_rules)
        if as_json:
            output.print_json(_described(chosen))
        else:
            pages.show_rules(output.console(), chosen)
            pages.show_options(output.console(), chosen)
    elif players is not None or house_rules:
        raise RulesError(msg("--players and --rule need a game, as in: bonepile rules matador."))
    elif as_json:
        output.print_json([card.to_dict() for card in words.GAME_CARDS.values()])
    else:
        pages.show_games(output.console())


def _described(chosen: Rules) -> dict[str, object]:
    return {
        "game": chosen.game,
        "title": words.game_title(chosen),
        "rules": chosen.options,
        "sections": [asdict(section) for section in words.rules_in_words(chosen)],
        "options": [asdict(card) for card in words.option_cards(chosen)],
    }
