"""`bonepile score`."""

from __future__ import annotations

from typing import Annotated

from bonepile.cli.help import N_
from bonepile.cli.options import (
    Data,
    HouseRules,
    OptionalGame,
    Players,
    chosen_rules,
    flag,
    option,
)
from bonepile.errors import BonepileError
from bonepile.i18n import msg

HELP = N_(
    "Keep the score of a game at a real table.\n\nWith no arguments, go on with the last pad."
)


def score(
    game: OptionalGame = None,
    names: Annotated[
        list[str] | None, option("NAME", N_("A player; repeat for each, in turn order."), "--name")
    ] = None,
    players: Players = None,
    house_rules: HouseRules = None,
    force: Annotated[
        bool, flag("--force", N_("Start a new pad although the last is unfinished."))
    ] = False,
    data: Data = None,
) -> None:
    from bonepile.cli.terminal import seating
    from bonepile.cli.terminal.data_folder import terminal_folder
    from bonepile.cli.terminal.score_pad import ScoreKeeper

    keeper = ScoreKeeper(terminal_folder(data))
    has_pad = not force and keeper.resume()
    if game or names or players or house_rules or not has_pad:
        if has_pad and keeper.is_under_way:
            raise BonepileError(
                msg("A pad is unfinished. Go on with 'bonepile score', or add --force."), "exists"
            )
        rules = chosen_rules(game or "matador", players, house_rules, every_seat=names)
        keeper.begin(rules, seating.names_for([None] * rules.players, names))
    keeper.run()
