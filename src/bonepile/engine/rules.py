"""A game as a value."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Family = Literal["line", "trains", "feet"]
OptionValue = int | bool | str | None

BONUSES = ("capicua", "chuchazo", "pass_bonus", "lead_bonus", "early_bonus")
_SHARED_OPTIONS = ("max_pip", "players", "hand_size")
_ROUND_OPTIONS = (*_SHARED_OPTIONS, "rounds", "double_blank", "drawing")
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
        "partner_may_lead",
        "out_score",
        "blocked_score",
        "blocked_winner",
        "blocked_tie",
        "scoring",
        "first_score",
        "target",
        "exact_target",
        "six_love",
        *BONUSES,
    ),
    "trains": (*_ROUND_OPTIONS, "first_turn", "after_double", "last_double", "own_train_first"),
    "feet": (*_ROUND_OPTIONS, "opening_toes", "dead_foot"),
}


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """One game with every option settled. Get one from `bonepile.rules`, which checks it.

    Fields that are no option of this game hold what its rules amount to: the round games
    have `lead="lot"`, for example.
    """

    game: str
    family: Family = "line"
    join: Literal["match", "sum"] = "match"
    anticlockwise: bool = False
    """Which way round the seats are drawn. Play goes up by seat either way."""
    max_pip: int = 6
    players: int = 2
    hand_size: int = 7
    teams: bool = False
    drawing: Literal["until-playable", "one", "none"] = "until-playable"
    reserve: int = 0
    voluntary_draw: bool = False
    spinners: Literal["none", "first", "all"] = "none"
    lead: Literal["highest", "holder", "lot"] = "highest"
    later_leads: Literal["same", "winner", "rotate", "winner-or-same", "out-or-same"] = "same"
    partner_may_lead: bool = False
    out_score: Literal["opponents", "all"] = "opponents"
    blocked_score: Literal["net", "opponents", "all"] = "net"
    blocked_winner: Literal["side", "player", "blocker"] = "side"
    blocked_tie: Literal["nobody", "leader", "blocker"] = "nobody"
    scoring: Literal["pips", "fives", "fifths", "fives-and-threes", "hands"] = "pips"
    first_score: int = 0
    target: int | None = None
    exact_target: bool = False
    six_love: bool = False
    capicua: int = 0
    chuchazo: int = 0
    pass_bonus: int = 0
    lead_bonus: int = 0
    early_bonus: bool = False
    rounds: int = 0
    double_blank: int = 0
    first_turn: Literal["chain", "single"] = "chain"
    after_double: Literal["cover", "anywhere"] = "cover"
    last_double: Literal["goes-out", "must-cover"] = "goes-out"
    own_train_first: bool = False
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
    def scores_fives(self) -> bool:
        """Whether the ends are counted after every play: for fives, fifths or fives and threes."""
        return self.scoring not in ("pips", "hands")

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

    def side_of(self, seat: int) -> tuple[int, ...]:
        """A seat and any partner."""
        return (seat % 2, seat % 2 + 2) if self.teams else (seat,)

    def __hash__(self) -> int:
        """Every new match looks its rules up, and a hash of all the fields would be slow."""
        return hash((self.game, self.max_pip, self.players, self.hand_size, self.target))

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"bonepile.rules({self.game!r}{options})"
