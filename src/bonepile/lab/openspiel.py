"""Importing this registers `python_bonepile` with OpenSpiel. See docs/research.md."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from bonepile.engine.rules import OPTIONS_OF_FAMILY, OptionValue, Rules
from bonepile.engine.tiles import set_size
from bonepile.errors import IllegalMoveError, RulesError
from bonepile.game.move import Move
from bonepile.game.numbers import check_seat
from bonepile.game.options import CHOICES, parse_options, rules_from
from bonepile.game.tile import oriented_text
from bonepile.game.view import View
from bonepile.lab.actions import actions_of
from bonepile.lab.extras import needs_extra
from bonepile.lab.game_tree import MOST_HANDS, GameNode
from bonepile.lab.observation import TILES, Observer, check_version, plan_of
from bonepile.lab.rewards import payoffs
from bonepile.lab.view_text import dealt_text, face_up, recollection

with needs_extra("openspiel", "The OpenSpiel game"):
    import numpy as np
    import pyspiel

__all__ = ["Game", "State"]

# OpenSpiel gives a parameter one type and one default, while an option's default depends on the
# game. So these two values stand for "the game's own", and a truth value is a word.
_OWN_NUMBER = -1
_OWN_WORD = "default"
_OPTIONS: dict[str, int | str] = {
    name: _OWN_WORD if isinstance(CHOICES.get(name, (0,))[0], str | bool) else _OWN_NUMBER
    for names in OPTIONS_OF_FAMILY.values()
    for name in names
}
_PARAMETERS = {"game": "matador", "version": 1, **_OPTIONS}

_TYPE = pyspiel.GameType(
    short_name="python_bonepile",
    long_name="Bonepile dominoes",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=10,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


class Game(pyspiel.Game):  # type: ignore[misc]
    """Get one from `pyspiel.load_game`."""

    rules: Rules

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = {**_PARAMETERS, **(params or {})}
        rules = _read_rules(given)
        tiles = set_size(rules.max_pip)
        hands = rules.rounds or (MOST_HANDS if rules.target else 1)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(actions_of(rules).names),
            max_chance_outcomes=tiles + rules.players,
            num_players=rules.players,
            min_utility=-1 / (len(rules.sides) - 1),
            max_utility=1.0,
            utility_sum=0.0,
            # A tile is drawn and laid at most once, and after either come at most two rounds of
            # passes: one that puts out markers, and one that blocks.
            max_game_length=hands * 2 * (tiles + 1) * (1 + 2 * rules.players),
        )
        super().__init__(_TYPE, info, given)
        self.rules = rules

    def new_initial_state(self) -> State:
        return State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _SpielObserver:
        if isinstance(iig_obs_type, dict):  # Asked with no type, OpenSpiel passes `params` first.
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        is_one_seats = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (kind.public_info and is_one_seats):
            raise RulesError(
                "An observer takes no parameters, and sees the table and one seat's tiles.",
                "bad-option",
            )
        return _SpielObserver(self.rules, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.get_parameters(),)


class State(pyspiel.State):  # type: ignore[misc]
    """Get one from `Game.new_initial_state`."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._node = GameNode(game.rules)

    def view(self, player: int) -> View:
        """What a Bonepile bot takes."""
        view = self._node.view(check_seat(self._node.rules, player, "player"))
        if view is None:
            raise IllegalMoveError("The tiles are still being dealt.", "not-dealt")
        return view

    def action_of(self, move: Move | str) -> int:
        """The action for a legal move, or its text, of the player on turn."""
        seat = self._node.turn
        if seat is None:
            raise IllegalMoveError("No player is on turn.", "not-your-turn")
        return actions_of(self._node.rules).of_move(self.view(seat).parse_move(move).code, seat)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> State:
        """A state that the player cannot tell from this one. Finished hands stay as they were."""
        self.view(player)  # Refuses a bad player, and a deal that is under way.
        node, events = self._node, self.history()
        if not node.is_over:
            events[node.earlier_events :] = node.imagined_events(player, int(sampler() * 2**53))
        state: State = self.get_game().new_initial_state()
        for event in events:
            state.apply_action(event)
        return state

    def current_player(self) -> int:
        seat = self._node.turn
        if seat is not None:
            return seat
        return int(pyspiel.PlayerId.TERMINAL if self._node.is_over else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self._node.is_over

    def returns(self) -> list[float]:
        return payoffs(self._node.rules, self._node.winners)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._node.outcomes
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._node.offered) if player == self._node.turn else []

    def _apply_action(self, action: int) -> None:
        node = self._node
        if action not in (node.offered or node.outcomes):
            raise IllegalMoveError(f"Action {action} is not among the legal actions.")
        self._node = node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        rules = self._node.rules
        if player != pyspiel.PlayerId.CHANCE:
            return actions_of(rules).names[action]
        starter = action - set_size(rules.max_pip)
        return f"starter {starter}" if starter >= 0 else f"tile {oriented_text(TILES[action])}"

    def __str__(self) -> str:
        node = self._node
        if node.hand is None:
            return f"Hand {len(node.earlier) + 1}: {dealt_text(node.dealt)}"
        seats = range(node.rules.players)
        text = face_up([self.view(seat) for seat in seats], [f"Player {seat}" for seat in seats])
        return text + (" Drawing." if node.is_drawing else "")


class _SpielObserver:
    """With perfect recall there is a string alone. During a deal the tensor is all zeros."""

    def __init__(self, rules: Rules, has_perfect_recall: bool) -> None:
        self._plan = plan_of(rules)
        self._has_perfect_recall = has_perfect_recall
        sections = {} if has_perfect_recall else self._plan.sections
        self._values = np.zeros(self._plan.size, np.float32)
        self.tensor = None if has_perfect_recall else self._values
        self.dict = {
            name: self._values[section.span].reshape(section.shape)
            for name, section in sections.items()
        }

    def set_from(self, state: State, player: int) -> None:
        view = state._node.view(player)
        self._values[:] = 0 if view is None else Observer(self._plan, view).observation()

    def string_from(self, state: State, player: int) -> str:
        if self._has_perfect_recall:
            return state._node.knowledge(player)
        view = state._node.view(player)
        if view is None:
            return f"seat {player}; dealing"
        scores = " ".join(map(str, view.scores))
        return f"seat {player}; hand {view.hand_number}; scores {scores}; {recollection(view)}"


def _read_rules(params: Mapping[str, Any]) -> Rules:
    check_version(params["version"])
    options: dict[str, OptionValue] = parse_options(
        f"{name}={value}"
        for name, value in params.items()
        if name not in ("game", "version") and value not in (_OWN_NUMBER, _OWN_WORD)
    )
    if options.get("target") == 0:
        options["target"] = None
    return rules_from(params["game"], options)


pyspiel.register_game(_TYPE, Game)
