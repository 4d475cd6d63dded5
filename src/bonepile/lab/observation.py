"""A seat's `View` as a vector of numbers. docs/research.md promises every entry."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from bonepile.engine.bits import positions
from bonepile.engine.board import NOBODY, UNLIMITED, Board
from bonepile.engine.ends import openings, unopened_arms
from bonepile.engine.feet import NO_FOOT, TOES, FootBoard
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import DRAW, MEXICAN, STOP
from bonepile.engine.opening import engine_tile
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import TILE_CODES, is_double, last_half, set_size, tile_set, upright
from bonepile.engine.trains import TrainBoard
from bonepile.errors import RulesError
from bonepile.game.numbers import whole_number
from bonepile.game.phrases import quoted
from bonepile.game.view import View

VERSION = 1
"""One version covers the observation, the actions and the rewards. A change takes a new one."""

TILES = tile_set(15)
"""Every set is a prefix of this, so a tile has one index in all games."""
TILE_INDEX = tuple(TILES.index(upright(code)) for code in range(TILE_CODES))
"""By a tile's code, either way round."""

_numbers_in = cache(positions)


class ObservationPart(NamedTuple):
    start: int
    shape: tuple[int, ...]
    most: int

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + math.prod(self.shape))


def check_version(version: object) -> None:
    if whole_number(version) != VERSION:
        raise RulesError(f"version must be {VERSION}, not {quoted(version)}.", "bad-option")


class Plan:
    """Where each section lies, for one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.sections: dict[str, ObservationPart] = {}
        self.size = 0
        for name, (shape, most) in (_shapes(rules) | _optional_shapes(rules)).items():
            self.sections[name] = ObservationPart(self.size, shape, most)
            self.size += math.prod(shape)
        self.starts = {name: section.start for name, section in self.sections.items()}
        self.tiles = set_size(rules.max_pip)
        self.blank: array[Any] = array("f", [0] * self.size)
        self.blank[self.sections["unseen"].span] = array("f", [1] * self.tiles)


plan_of = lru_cache(maxsize=64)(Plan)


class Observer:
    """Starts from a view, and can follow the public moves after it, which costs far less.

    It cannot follow its own seat's draw or the end of the hand, since both show hidden tiles.
    Seats are counted from its own, so one policy can play them all.
    """

    def __init__(self, plan: Plan, view: View) -> None:
        sight = view.sight
        assert sight.seat is not None
        self._seat = sight.seat
        self._at = at = plan.starts
        self._tiles = plan.tiles
        self._board = board = sight.opening_board()
        self._values = values = plan.blank[:]
        self._followed = 0
        hand, unseen, players = at["hand"], at["unseen"], board.players
        for tile in (*sight.dealt, *[tile for _, tile in sight.drawn]):
            values[hand + TILE_INDEX[tile]] = 1
            values[unseen + TILE_INDEX[tile]] = 0
        self._beginner = board.turn
        values[at["boneyard"]] = board.boneyard_count()
        if board.is_round_game:
            values[unseen + TILE_INDEX[engine_tile(sight.rules, board.hand_number)]] = 0
            values[at["round"]] = board.hand_number
        for step in range(players):
            values[at["tile_counts"] + step] = board.hand_size
        self.follow(sight.moves)
        self._note_scores(view.scores if board.ending else board.scores)

    def follow(self, moves: Sequence[int]) -> None:
        """Catch up with all the moves of the hand."""
        board, at, values = self._board, self._at, self._values
        for move in moves[self._followed :]:
            step = (board.turn - self._seat) % board.players
            if move < DRAW:
                index = TILE_INDEX[move & 255]
                values[at["unseen" if step else "hand"] + index] = 0
                values[at["laid"] + step * self._tiles + index] = 1
                values[at["tile_counts"] + step] -= 1
            elif move != STOP:
                self._note_draw_or_pass(move, step)
            board.apply(move)
        self._followed = len(moves)
        if (board.scores_fives or board.has_bonuses) and not board.ending:
            self._note_scores(board.scores)

    def observation(self) -> array[Any]:
        board, at, values = self._board, self._at, self._values[:]
        if not board.ending:
            values[at["turn"] + (board.turn - self._seat) % board.players] = 1
        leader = board.leader
        if leader == NOBODY:
            leader = self._beginner if board.is_round_game else board.turn
        values[at["leader"] + (leader - self._seat) % board.players] = 1
        values[at["draws"]] = board.draws
        values[at["passes"]] = board.passes
        if isinstance(board, LineBoard):
            self._note_ends(board, values)
            values[at["may_spin"]] = board.spinners_left > 0
            if board.scores_fives:
                values[at["count"]] = board.count()
            if board.has_bonuses or "blocker" in at:
                self._note_regional_rules(board, values)
        elif isinstance(board, TrainBoard):
            self._note_trains(board, values)
        elif isinstance(board, FootBoard):
            self._note_ends(board, values)
            if board.foot != NO_FOOT:
                values[at["foot"] + last_half(board.ends[board.foot])] = 1
        return values

    def _note_scores(self, scores: Iterable[int]) -> None:
        for seat, score in enumerate(scores):
            if score:
                self._values[self._at["scores"] + (seat - self._seat) % self._board.players] = score

    def _note_draw_or_pass(self, move: int, step: int) -> None:
        board, at, values = self._board, self._at, self._values
        lacks = at["lacks"] + step * board.numbers
        if move == DRAW:
            values[at["tile_counts"] + step] += 1
            values[at["boneyard"]] -= 1
            # The new tile may be any, so it makes what was known before stale.
            values[lacks : lacks + board.numbers] = array("f", [0]) * board.numbers
        if not board.may_hold_back():
            for number in _numbers_in(board.wanted()):
                values[lacks + number] = 1

    def _note_regional_rules(self, board: LineBoard, values: array[Any]) -> None:
        at = self._at
        if "blocker" in at and board.blocker != NOBODY:
            values[at["blocker"] + (board.blocker - self._seat) % board.players] = 1
        if "lead_bonus" in at:
            values[at["lead_bonus"]] = board.lead_bonus_due
        if "early_hands" in at:
            values[at["early_hands"]] = max(4 - board.hand_number, 0)

    def _note_ends(self, board: Board, values: array[Any]) -> None:
        for index in range(board.end_count):
            end = board.ends[index]
            number = last_half(end)
            if not is_double(end):
                values[self._at["plain_ends"] + number] += 1
                continue
            values[self._at["double_ends"] + number] = openings(end)
            if unopened_arms(end):
                values[self._at["unopened_arms"] + number] = unopened_arms(end)

    def _note_trains(self, board: TrainBoard, values: array[Any]) -> None:
        at, seat, players = self._at, self._seat, board.players
        trains = [*range(seat, players), *range(seat), MEXICAN]
        for row, train in enumerate(trains):
            values[at["trains"] + row * board.numbers + last_half(board.ends[train])] = 1
        for train in _numbers_in(board.markers):
            values[at["markers"] + trains.index(train)] = 1
        for age in range(board.double_count):
            values[at["open_doubles"] + trains.index(board.doubles[age])] = age + 1
        values[at["first_turns"]] = board.first_turns_left
        if board.has_free_tile:
            values[at["free_tile"]] = 1


def _shapes(rules: Rules) -> dict[str, tuple[tuple[int, ...], int]]:
    """Each section's shape, and a value that none of its entries exceeds."""
    tiles, numbers, players = set_size(rules.max_pip), rules.max_pip + 1, rules.players
    pips = tiles * rules.max_pip
    shapes = {
        "hand": ((tiles,), 1),
        "unseen": ((tiles,), 1),
        "laid": ((players, tiles), 1),
        "lacks": ((players, numbers), 1),
        "tile_counts": ((players,), tiles),
        "scores": ((players,), _highest_score(rules, tiles, pips)),
        "leader": ((players,), 1),
        "turn": ((players,), 1),
        "boneyard": ((1,), tiles),
        "draws": ((1,), tiles),
        "passes": ((1,), players),
    }
    if rules.family == "line":
        return shapes | {
            "plain_ends": ((numbers,), numbers),
            "double_ends": ((numbers,), 2),
            "unopened_arms": ((numbers,), 2),
            "may_spin": ((1,), 1),
            "count": ((1,), pips),
        }
    shapes["round"] = ((1,), rules.rounds)
    if rules.family == "feet":
        return shapes | {
            "plain_ends": ((numbers,), numbers),
            "double_ends": ((numbers,), max(rules.opening_toes, TOES)),
            "foot": ((numbers,), 1),
        }
    return shapes | {
        "trains": ((players + 1, numbers), 1),
        "markers": ((players,), 1),
        "open_doubles": ((players + 1,), players + 1),
        "first_turns": ((1,), players),
    }


def _optional_shapes(rules: Rules) -> dict[str, tuple[tuple[int, ...], int]]:
    """Each is there only under the options that need it, so other games keep their size."""
    shapes: dict[str, tuple[tuple[int, ...], int]] = {}
    if rules.pass_bonus or "blocker" in (rules.blocked_winner, rules.blocked_tie):
        shapes["blocker"] = ((rules.players,), 1)
    if rules.lead_bonus:
        shapes["lead_bonus"] = ((1,), 2 * rules.lead_bonus)
    if rules.early_bonus:
        shapes["early_hands"] = ((1,), 4)
    if rules.after_double == "anywhere":
        shapes["free_tile"] = ((1,), 1)
    return shapes


def _highest_score(rules: Rules, tiles: int, pips: int) -> int:
    if rules.is_round_game:
        return rules.rounds * (pips + rules.double_blank)
    # Scoring fives may round up.
    at_once = pips + 2 + rules.capicua + rules.chuchazo + 100 * rules.early_bonus
    if rules.target:
        return min(rules.target, UNLIMITED) + at_once
    in_play = tiles * (at_once * rules.scores_fives + rules.pass_bonus) + 2 * rules.lead_bonus
    return at_once + in_play
