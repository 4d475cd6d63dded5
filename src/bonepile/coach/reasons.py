"""Plain facts about a move, each checked against what the seat knows. None is an opinion."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from bonepile.coach.trains import TrainPlan, plan_train
from bonepile.coach.whereabouts import possible_holders
from bonepile.engine.board import Board
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import DRAW, LEAD, PASS, kind_of, lays_tile, place_of
from bonepile.engine.opening import copy_board
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.tiles import first_half, is_double, is_matador, last_half, upright, weight
from bonepile.engine.trains import TrainBoard
from bonepile.game.phrases import a_half, counted, half_name, number_word
from bonepile.game.tile import tile_of
from bonepile.game.view import View

_MOST_REASONS = 2
_TRAIN_STEPS = 7_000


def reasons_for(view: View, moves: list[int], names: Sequence[str]) -> dict[int, tuple[str, ...]]:
    """The most telling facts about each move. One that is true of them all tells least."""
    position = _Position(view, moves, names)
    facts = {move: list(position.facts(move)) for move in moves}

    def is_common(fact: str) -> bool:
        return all(fact in others for others in facts.values())

    return {move: tuple(sorted(facts[move], key=is_common)[:_MOST_REASONS]) for move in moves}


def _fits(board: Board, tile: int) -> bool:
    """Whether the seat on turn could lay the tile, if it held it."""
    halves = 1 << first_half(tile) | 1 << last_half(tile)
    return bool(board.wanted() & halves) or is_matador(tile, board.join_sum)


class _Position:
    def __init__(self, view: View, moves: list[int], names: Sequence[str]) -> None:
        self._view, self._names = view, names
        self._board = view.board
        self._seat = self._board.turn
        self._plays = [move for move in moves if lays_tile(move)]
        self._holders = possible_holders(Sampler(view.sight, Rng(0)))

    def facts(self, move: int) -> Iterator[str]:
        """Most telling first."""
        if not lays_tile(move):
            yield self._idle(move)
            return
        after = copy_board(self._board)
        after.apply(move)
        kept = after.hand_of(self._seat)
        if scored := after.scores[self._seat] - self._board.scores[self._seat]:
            yield f"Scores {scored}."
        if not kept:
            yield "Lays your last tile."
            return
        if not upright(move) and after.double_blank:
            yield f"Gets rid of 0-0, which would cost you {after.double_blank}."
        if not after.ending:
            yield from self._pressure(after)
            if isinstance(after, TrainBoard):
                yield from self._train(move, after)
            elif after.join_sum:
                yield from self._matadors(move, kept)
            elif isinstance(after, LineBoard) and after.scores_fives:
                yield self._replies_that_score(after)
            yield from self._new_end(move, after, kept)
            yield from self._other_end(move, after, kept)
            if isinstance(after, LineBoard) and not any(_fits(after, tile) for tile in kept):
                yield "Leaves you no play on the ends as they stand."
        yield from self._weight(move, after)

    def _idle(self, move: int) -> str:
        if not self._plays:
            return "Nothing in your hand fits."
        if move == DRAW:
            return f"Keeps your tiles, and takes one of the {self._board.boneyard_count()} left."
        assert move != PASS
        return f"Keeps {counted(self._board.tile_counts[self._seat], 'tile')} for later turns."

    def _pressure(self, after: Board) -> Iterator[str]:
        following = after.turn
        if following != self._seat and not any(
            following in seats and _fits(after, tile) for tile, seats in self._holders.items()
        ):
            must = "draw" if after.can_draw() else "pass"
            yield f"{self._names[following]} holds nothing that fits, and must {must}."

    def _matadors(self, move: int, kept: list[int]) -> Iterator[str]:
        total = self._board.join_sum
        own = sum(is_matador(tile, total) for tile in kept)
        unseen = sum(is_matador(tile, total) for tile in self._holders)
        if last_half(move) == 0:
            if not own:
                rest = "you hold no matador to open it" if unseen else "no matador is left"
            elif unseen:
                rest = f"you hold {own} of the {own + unseen} matadors left"
            else:
                rest = (
                    "you hold the last matador" if own == 1 else f"you hold the last {own} matadors"
                )
            yield f"Locks an end with a blank, and {rest}."
        elif kind_of(move) != LEAD and last_half(place_of(move)) == 0:
            yield "Opens an end that a blank had locked."
        if not is_matador(move, total):
            if own:
                yield f"Keeps your {'matador' if own == 1 else f'{own} matadors'} for later."
        elif not all(is_matador(play, total) for play in self._plays):
            yield f"Spends {'a' if own else 'your only'} matador while another tile fits."

    def _replies_that_score(self, after: LineBoard) -> str:
        supposed = copy_board(after)
        tiles = [tile for tile, seats in self._holders.items() if after.turn in seats]
        for tile in tiles:
            supposed.reveal(after.turn, tile)
        scoring, trial = set(), copy_board(after)
        for reply in filter(lays_tile, supposed.legal()):
            trial.copy_from(supposed)
            trial.apply(reply)
            if trial.scores[after.turn] > after.scores[after.turn]:
                scoring.add(upright(reply))
        name = self._names[after.turn]
        if not scoring:
            return f"Leaves a count of {after.count()}, and {name} holds no tile that scores on it."
        some = counted(len(scoring), "unseen tile")
        return f"Leaves a count of {after.count()}, on which {name} could score with {some}."

    @cached_property
    def _plan(self) -> TrainPlan:
        return plan_train(self._view.hand, last_half(self._board.ends[self._seat]), _TRAIN_STEPS)

    def _train(self, move: int, after: TrainBoard) -> Iterator[str]:
        assert isinstance(self._board, TrainBoard)
        if self._board.markers & ~after.markers:
            yield "Takes the marker off your train."
        before, kept = self._plan, map(tile_of, after.hand_of(self._seat))
        rest = plan_train(kept, last_half(after.ends[self._seat]), _TRAIN_STEPS)
        if not (before.is_exact and rest.is_exact and before.train):
            return
        is_own = place_of(move) == self._seat
        longest, left = len(before.train), len(rest.train) + is_own
        if left < longest:
            yield f"Cuts the longest run for your train from {counted(longest, 'tile')} to {left}."
        elif is_own:
            yield f"Begins the longest run for your train: {counted(longest, 'tile')}."
        else:
            yield f"Uses a spare tile, and keeps a run of {longest} for your train."

    def _new_end(self, move: int, after: Board, kept: list[int]) -> Iterator[str]:
        total = after.join_sum
        numbers = [last_half(move)]
        if kind_of(move) == LEAD and not is_double(move):
            numbers.append(first_half(move))
        for number in numbers:
            if total and not number:
                continue
            wanted = total - number if total else number
            if after.is_round_game and is_double(move) and not after.is_exhausted(number):
                opening = f"Lays a double that needs {a_half(wanted)}"
            elif total:
                opening = f"Leaves {a_half(number)}, which needs {a_half(wanted)}"
            else:
                opening = f"Leaves {a_half(number)} open"
            yield f"{opening}: {self._share(wanted, kept)}."

    def _other_end(self, move: int, after: Board, kept: list[int]) -> Iterator[str]:
        if not isinstance(after, LineBoard) or after.end_count != 2 or kind_of(move) == LEAD:
            return
        for end in after.ends[:2]:
            number = last_half(end)
            if upright(end) != upright(move) and after.answer_to(number) <= after.max_pip:
                share = self._share(after.answer_to(number), kept)
                yield f"Keeps the {half_name(number)} open at the other end: {share}."

    def _share(self, number: int, kept: list[int]) -> str:
        own = sum(number in tile_of(tile) for tile in kept)
        return _share(own, own + sum(number in tile_of(tile) for tile in self._holders), number)

    def _weight(self, move: int, after: Board) -> Iterator[str]:
        weights = [weight(play) for play in self._plays]
        if weight(move) == max(weights) > min(weights):
            yield f"Sheds {weight(move)} pips, the most that you can."
        yield f"Leaves you with {counted(after.pips[self._seat], 'pip')}."


def _share(own: int, left: int, number: int) -> str:
    kind = f"{half_name(number)}s"
    if not left:
        return f"all the {kind} are down"
    if left == 1:
        return f"you {'hold' if own else 'do not hold'} the last {half_name(number)}"
    some = "all" if own == left else number_word(own) if own else "none"
    return f"you hold {some} of the {number_word(left)} {kind} left"
