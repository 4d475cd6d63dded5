"""A review: each move judged on what its maker knew, and luck measured in hindsight."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from time import perf_counter

from bonepile.bots.search.budget import Budget
from bonepile.coach.argument_checks import check_match
from bonepile.coach.effort import Effort
from bonepile.coach.evaluation import weigh
from bonepile.coach.grading import choice_in
from bonepile.coach.hindsight import Hindsight
from bonepile.coach.prospects import NOTHING, Prospect
from bonepile.coach.review_results import Choice, HandReview, Review, Split, Step
from bonepile.engine.moves import DRAW
from bonepile.engine.position import distinct_moves
from bonepile.engine.rng import Rng
from bonepile.errors import RecordError
from bonepile.game.hand import Hand
from bonepile.game.match import Match
from bonepile.game.move import move_of
from bonepile.game.numbers import check_seat, check_seed, whole_number
from bonepile.game.phrases import quoted
from bonepile.game.view import View
from bonepile.i18n import msg
from bonepile.present.words.voice import Voice

_USUAL_EFFORT = Effort(seconds=7.0, playouts=16_000)
"""Seconds for a hand, and playouts for each unforced move."""

# How many shares of a hand's effort go to an unforced move, a look at all hands, and a forced move.
_CHOICE, _HINDSIGHT, _FORCED = 24, 3, 1


def review(
    match: Match,
    *,
    hands: Iterable[int] | None = None,
    you: int | None = None,
    seed: int | None = 0,
    think: float | None = None,
    playouts: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Grade every unforced move, and split each seat's result into luck and skill.

    `hands` picks hands by number, from 0. A hand takes about `think` seconds, or `playouts`
    playouts for each unforced move; under ten seconds if given neither. `progress` is called
    with the number of moves done and the number in all. The reasons call seat `you` "you",
    and the others by name.
    """
    check_match(match)
    voice = Voice(match.players, None if you is None else check_seat(match.rules, you))
    effort = _USUAL_EFFORT.unless(think, playouts)
    chosen = chosen_hands(match, hands)
    done, total = 0, sum(len(hand.moves) for hand in chosen)
    reviews, recorded = [], match.to_record()["hands"]
    for hand in chosen:
        reviewer = _Reviewer(hand, voice, effort, check_seed(seed))
        made_by = recorded[_place_of(match, hand.opening.hand_number)].get("made_by", {})
        for _ in reviewer.run(made_by):
            done += 1
            if progress:
                progress(done, total)
        reviews.append(reviewer.findings())
    return Review(match.players, tuple(reviews))


def chosen_hands(match: Match, numbers: Iterable[int] | None) -> list[Hand]:
    played = [hand for hand in match.hands if hand.moves]
    if not played:
        raise RecordError(msg("No move has been made, so there is nothing to review."), "no-moves")
    if not isinstance(numbers, Iterable | None):
        raise RecordError(
            msg("hands must be a list of numbers, not {given}.", given=quoted(numbers)),
            "no-such-hand",
        )
    chosen = []
    for given in range(len(played)) if numbers is None else numbers:
        number = whole_number(given)
        if number is None or not 0 <= number < len(played):
            raise RecordError(
                msg(
                    "The record's hands with moves are numbered 0 to {last}, so there is no hand "
                    "{given} to review.",
                    last=len(played) - 1,
                    given=quoted(given),
                ),
                "no-such-hand",
            )
        chosen.append(played[number])
    return chosen


def view_before(match: Match, hand_number: int, index: int) -> View:
    """What the maker of one of a hand's moves saw. Both count from 0."""
    hand = match.hands[_place_of(match, hand_number)].cut_to(index)
    return View(hand.seen_by(hand.board.turn))


def _place_of(match: Match, hand_number: int) -> int:
    """A match that began from a position may lack its first hands."""
    return hand_number - match.hands[0].opening.hand_number


class _Reviewer:
    """Goes through one hand."""

    def __init__(self, hand: Hand, voice: Voice, effort: Effort, seed: int | None) -> None:
        self._hand, self._voice, self._effort = hand, voice, effort
        self._deadline = None if effort.seconds is None else perf_counter() + effort.seconds
        self._seed, self._hindsight = seed, Hindsight(hand, Rng(seed))
        self._is_choice = list(_choices(hand))
        self._shares_left = _HINDSIGHT + sum(
            _CHOICE + _HINDSIGHT if is_choice else _FORCED + _HINDSIGHT * (move == DRAW)
            for move, is_choice in zip(hand.moves, self._is_choice, strict=True)
        )
        seats = range(hand.rules.players)
        self._dealt = self._now = self._hindsight.prospects(self._budget(_HINDSIGHT))
        self._draws, self._own, self._others = ([NOTHING for _ in seats] for _ in range(3))
        self._steps: list[Step] = []

    def run(self, made_by: Mapping[str, str]) -> Iterator[Step]:
        replay = self._hand.cut_to(0)
        for move, is_choice in zip(self._hand.moves, self._is_choice, strict=True):
            seat = replay.board.turn
            chance, choice = self._judge(View(replay.seen_by(seat)), move, is_choice)
            replay.apply(move)
            self._follow(move, is_choice, is_last=bool(replay.board.ending))
            hindsight = tuple(prospect.chance for prospect in self._now)
            mover = made_by.get(str(len(self._steps)))
            self._steps.append(Step(seat, move_of(move), chance, choice, hindsight, mover))
            yield self._steps[-1]

    def findings(self) -> HandReview:
        par = Prospect(1 / len(self._hand.rules.sides), 0.0)
        splits = []
        for seat, result in enumerate(self._now):
            dealt, draws = self._dealt[seat], self._draws[seat]
            own, others = self._own[seat], self._others[seat]
            rest = result.minus(dealt).minus(draws).minus(own).minus(others)
            splits.append(Split(par, dealt.minus(par), draws, own, others, rest, result))
        return HandReview(
            number=self._hand.opening.hand_number,
            is_finished=bool(self._hand.board.ending),
            dealt=tuple(prospect.chance for prospect in self._dealt),
            steps=tuple(self._steps),
            splits=tuple(splits),
        )

    def _judge(self, view: View, move: int, is_choice: bool) -> tuple[float, Choice | None]:
        budget = self._budget(_CHOICE if is_choice else _FORCED)
        # A fresh stream, so that no hidden tile reaches a grade, even as noise.
        evaluation = weigh(view, budget, Rng(self._seed), played=move)
        trial = next(trial for trial in evaluation.trials if trial.move == move)
        if not is_choice:
            return evaluation.prospect(trial).chance, None
        share = evaluation.credence(trial)
        for seat, (chance, points) in enumerate(evaluation.effects(trial)):
            totals = self._own if seat == view.seat else self._others
            totals[seat] = totals[seat].plus(Prospect(share * chance, share * points))
        choice = choice_in(view, evaluation, move, self._voice)
        return choice.played.chance, choice

    def _follow(self, move: int, is_choice: bool, *, is_last: bool) -> None:
        before = self._now
        if move == DRAW and is_choice:  # The choice to draw is skill; only the tile is luck.
            before = self._hindsight.prospects(self._budget(_HINDSIGHT, is_extra=True), DRAW)
        self._hindsight.apply(move)
        if is_choice or is_last or move == DRAW:
            self._now = self._hindsight.prospects(self._budget(_HINDSIGHT))
        if move == DRAW:
            for seat, luck in enumerate(map(Prospect.minus, self._now, before)):
                self._draws[seat] = self._draws[seat].plus(luck)

    def _budget(self, shares: int, *, is_extra: bool = False) -> Budget:
        """Time that one step does not use goes to those after it."""
        playouts, seconds = self._effort.playouts, None
        if self._deadline is not None:
            seconds = (self._deadline - perf_counter()) * shares / max(self._shares_left, shares)
        self._shares_left -= 0 if is_extra else shares
        return Budget(seconds, None if playouts is None else playouts * shares // _CHOICE)


def _choices(hand: Hand) -> Iterator[bool]:
    """For each move, whether there was another that would have made a difference."""
    board = hand.cut_to(0).board
    for move in hand.moves:
        yield len(distinct_moves(board, board.legal())) > 1
        board.apply(move)
