"""A game as a value."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Family = Literal["line", "trains", "feet"]
OptionValue = int | bool | str | None

_SHARED_OPTIONS = ("max_pip", "players", "hand_size")
OPTIONS_OF_FAMILY: dict[Family, tuple[str, ...]] = {
    "line": (
        *_SHARED_OPTIONS,
        "teams",
        "drawing",
        "reserve",
        "voluntary_draw",
        "spinners",
        "lead",
        "later_leads",
        "out_score",
        "blocked_score",
        "scoring",
        "target",
    ),
    "trains": (*_SHARED_OPTIONS, "rounds", "double_blank", "first_turn"),
    "feet": (*_SHARED_OPTIONS, "rounds", "double_blank", "opening_toes", "dead_foot"),
}


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """One game with every option settled. Get one from `bonepile.rules`, which checks it.

    Fields that are no option of this game hold what its rules amount to: the round games
    have `drawing="one"`, for example.
    """

    game: str
    family: Family = "line"
    join: Literal["match", "sum"] = "match"
    max_pip: int = 6
    players: int = 2
    hand_size: int = 7
    teams: bool = False
    drawing: Literal["until-playable", "one", "none"] = "until-playable"
    reserve: int = 0
    voluntary_draw: bool = False
    spinners: Literal["none", "first", "all"] = "none"
    lead: Literal["highest", "holder", "lot"] = "highest"
    later_leads: Literal["same", "winner", "rotate"] = "same"
    out_score: Literal["opponents", "all"] = "opponents"
    blocked_score: Literal["net", "opponents", "all"] = "net"
    scoring: Literal["pips", "fives"] = "pips"
    target: int | None = None
    rounds: int = 0
    double_blank: int = 0
    first_turn: Literal["chain", "single"] = "chain"
    opening_toes: int = 4
    dead_foot: Literal["ends-round", "waived"] = "ends-round"

    @property
    def options(self) -> dict[str, OptionValue]:
        """Every option of this game: `bonepile.rules(r.game, **r.options) == r`."""
        return {name: getattr(self, name) for name in OPTIONS_OF_FAMILY[self.family]}

    @property
    def is_round_game(self) -> bool:
        """Whether rounds start from an engine and the lowest score wins."""
        return self.family != "line"

    @property
    def join_sum(self) -> int:
        """What touching halves add up to in Matador; 0 where they match."""
        return self.max_pip + 1 if self.join == "sum" else 0

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together."""
        if self.teams:
            return ((0, 2), (1, 3))
        return tuple((seat,) for seat in range(self.players))

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"bonepile.rules({self.game!r}{options})"
