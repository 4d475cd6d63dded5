"""Every game as a PettingZoo AEC environment. Public, and described in docs/research.md."""

from __future__ import annotations

import os
import warnings
from typing import Any

from bonepile.engine.moves import DRAW
from bonepile.engine.rules import OptionValue, Rules
from bonepile.errors import IllegalMoveError, RulesError
from bonepile.game.match import Match
from bonepile.game.move import Move
from bonepile.game.numbers import check_seed, whole_number
from bonepile.game.options import rules_from
from bonepile.game.phrases import quoted
from bonepile.game.view import View
from bonepile.i18n import all_of, one_of
from bonepile.lab.actions import actions_of
from bonepile.lab.arena.contest import seed_from
from bonepile.lab.extras import needs_extra
from bonepile.lab.observation import VERSION, Observer, check_version, plan_of
from bonepile.lab.rewards import payoffs
from bonepile.lab.view_text import face_up
from bonepile.present.layout import match_svg

with needs_extra("rl", "The PettingZoo environment"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv

__all__ = ["Environment", "env"]

_RENDER_MODES = ("ansi", "human", "svg")


def env(
    game: str = "matador",
    *,
    render_mode: str | None = None,
    version: int = 1,
    **options: OptionValue,
) -> Environment:
    """An environment whose episode is one match. `options` are those of `bonepile.rules`."""
    check_version(version)
    if render_mode not in (None, *_RENDER_MODES):
        raise RulesError(
            f"render_mode must be {one_of(_RENDER_MODES)}, not {quoted(render_mode)}.", "bad-option"
        )
    return Environment(rules_from(game, options), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Get one from `env`. It checks its own calls: PettingZoo's wrappers cost more than a step."""

    rules: Rules
    action_names: tuple[str, ...]
    observation_sections: dict[str, slice]

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"bonepile_{rules.game.replace('-', '_')}_v{VERSION}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.rules = rules
        self._actions = actions_of(rules)
        self._plan = plan_of(rules)
        self.action_names = self._actions.names
        self.observation_sections = {
            name: section.span for name, section in self._plan.sections.items()
        }
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self.action_spaces = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self._seats
        }
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        self._started: Match | None = None
        self._offered: dict[int, int] = {}
        self._observers: dict[str, Observer] = {}
        self._seed = int.from_bytes(os.urandom(16))
        self._episodes = 0

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `Match(rules, seed)` does. Later resets without a seed follow from this one.

        `options["deal"]` fixes the first hand's tiles. Other options are ignored.
        """
        given = check_seed(seed)
        match_seed = seed_from(self._seed, self._episodes) if given is None else given
        self._started = Match(self.rules, match_seed, (options or {}).get("deal"))
        if given is not None:
            self._seed, self._episodes = given, 0
        self._episodes += 1
        self._observers.clear()
        self.agents = agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._move_on(self._started)

    def step(self, action: int | np.integer[Any] | None) -> None:
        """An illegal action raises `IllegalMoveError`, and changes nothing."""
        match = self._match
        if not self._offered:
            if not self.agents:
                raise IllegalMoveError("The match is over. Call reset() for another.", "match-over")
            self._was_dead_step(action)
            return
        number = action if type(action) is int else whole_number(action)
        if number is None or number not in self._offered:
            legal = one_of(
                [f"{each} ({self.action_names[each]})" for each in sorted(self._offered)]
            )
            raise IllegalMoveError(
                f"{self.agent_selection} may take action {legal}, "
                f"not {quoted(action if number is None else number)}."
            )
        move = self._offered[number]
        match.current_hand.apply(move)
        if move == DRAW:
            self._observers.pop(self.agent_selection, None)
        elif match.hand_over:
            self._observers.clear()
            if not match.is_over:
                match.next_hand()
        self._move_on(match)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        mask = bytearray(len(self.action_names))
        if agent == self.agent_selection:
            for action in self._offered:
                mask[action] = 1
        if observer := self._observers.get(agent):
            observer.follow(self._match.current_hand.moves)
        else:
            observer = self._observers[agent] = Observer(self._plan, self.view(agent))
        return {
            "observation": np.frombuffer(observer.observation(), np.float32),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def view(self, agent: str) -> View:
        """What the agent's observation is made from, and what a Bonepile bot takes."""
        if agent not in self._seats:
            raise RulesError(
                f"The agents are {all_of(self._seats)}, not {quoted(agent)}.", "bad-seat"
            )
        return self._match.view(self._seats[agent])

    def action_of(self, move: Move | str) -> int:
        """The action for a legal move, or its text, of the agent on turn."""
        code = self._match.parse_move(move).code
        return self._actions.of_move(code, self._seats[self.agent_selection])

    def to_record(self) -> dict[str, Any]:
        """The episode so far, as `Match.to_record` gives it. It names every hidden tile."""
        return self._match.to_record()

    def render(self) -> str | None:
        """The table with every hand face up: for people, not for agents."""
        if self.render_mode is None:
            warnings.warn("render() needs a render_mode, given to env().", stacklevel=2)
            return None
        if self.render_mode == "svg":
            return match_svg(self._match)
        text = face_up([self.view(agent) for agent in self._seats], self.possible_agents)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        """Observers hold compiled boards, which cannot be copied, and are remade when needed."""
        return {**vars(self), "_observers": {}}

    @property
    def _match(self) -> Match:
        if self._started is None:
            raise IllegalMoveError("Nothing is dealt yet. Call reset() first.", "not-dealt")
        return self._started

    def _move_on(self, match: Match) -> None:
        seat = match.turn
        if seat is None:
            self._offered = {}
            self.rewards = dict(zip(self.agents, payoffs(self.rules, match.winners), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._offered = self._actions.offered(match.current_hand.board.legal(), seat)
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def _new_observation_space(self) -> spaces.Dict:
        most = np.zeros(self._plan.size, np.float32)
        for section in self._plan.sections.values():
            most[section.span] = section.most
        return spaces.Dict(
            observation=spaces.Box(np.zeros_like(most), most, dtype=np.float32),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )
