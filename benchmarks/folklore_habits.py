"""What players are told, each as a rule that scores a play from the mover's own knowledge."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from bonepile.bots.evaluation.planner import NEXT_IN_PLAN, SPARE
from bonepile.bots.inference.situation import NO_MATADOR, Situation
from bonepile.engine.bits import bit_count
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import STOP, lays_tile, place_of
from bonepile.engine.opening import new_board
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import is_double, is_matador, last_half, upright, weight

LATE = 4
"""Tiles in some hand, from which the hand counts as near its end."""


class Play:
    """A move on offer. It tells the mover's own tiles and public facts, and nothing else."""

    def __init__(self, rules: Rules) -> None:
        self._after = new_board(rules)
        self._reply = new_board(rules)
        self._supposed = new_board(rules)
        self._total = rules.join_sum
        self._matadors = [
            high << 4 | low
            for high in range(rules.max_pip + 1)
            for low in range(high + 1)
            if is_matador(high << 4 | low, self._total)
        ]

    def consider(self, situation: Situation, move: int) -> Play:
        self._situation, self.move = situation, move
        self._before = situation.board
        self.seat = self._before.turn
        self._after.copy_from(self._before)
        self._after.apply(move)
        self.out = last_half(move)
        self.is_double = lays_tile(move) and is_double(move)
        self.is_matador = is_matador(move, self._total)
        return self

    def ends(self) -> set[int]:
        """The numbers that the play leaves open."""
        return {last_half(end) for end in self._after.ends[: self._after.end_count]}

    def answer(self, number: int) -> int | None:
        if not self._total:
            return number
        return self._total - number if number else None

    def own_answers(self, number: int) -> int:
        answer = self.answer(number)
        return 0 if answer is None else bit_count(self._after.held(self.seat, answer))

    def unseen_answers(self, number: int) -> int:
        answer = self.answer(number)
        unlaid = 0 if answer is None else bit_count(self._after.unlaid[answer])
        return unlaid - self.own_answers(number)

    def numbers_kept(self) -> int:
        return sum(bool(self._after.held(self.seat, n)) for n in range(self._after.numbers))

    def own_matadors(self) -> int:
        return sum(self._after.holds_tile(self.seat, tile) for tile in self._matadors)

    def unseen_matadors(self) -> int:
        return sum(not self._after.is_laid(tile) for tile in self._matadors) - self.own_matadors()

    def lacks(self, seats_on: int, number: int) -> bool:
        """Whether the draws and passes of a later seat show that it cannot play on a number."""
        lacks = self._situation.lacks[(self.seat + seats_on) % self._after.players]
        answer = self.answer(number)
        return bool(lacks & NO_MATADOR if answer is None else lacks >> answer & 1)

    def partner_showed(self, number: int) -> bool:
        return bool(self._situation.shown[self.seat ^ 2] >> number & 1)

    def rivals_showed(self, number: int) -> bool:
        shown = self._situation.shown
        return bool((shown[self.seat ^ 1] | shown[self.seat ^ 3]) >> number & 1)

    def is_late(self) -> bool:
        return self._before.tile_counts[self.seat] <= LATE

    def is_near_end(self) -> bool:
        return min(self._before.tile_counts) < LATE

    def is_block_near(self) -> bool:
        board = self._before
        unlaid = sum(
            bit_count(board.unlaid[n]) for n in range(board.numbers) if board.wanted() >> n & 1
        )
        return bool(board.end_count) and unlaid <= 6

    def points(self) -> int:
        return self._after.scores[self.seat] - self._before.scores[self.seat]

    def scoring_replies(self) -> int:
        """How many unseen tiles could score next."""
        after, supposed, reply = self._after, self._supposed, self._reply
        if after.ending:
            return 0
        assert isinstance(reply, LineBoard)
        supposed.copy_from(after)
        rival = after.turn
        for number in range(after.numbers):
            unseen = after.unlaid[number] & ~after.held(self.seat, number)
            supposed.holds[rival * after.numbers + number] = unseen
        scoring = set()
        for move in filter(lays_tile, supposed.legal()):
            reply.copy_from(supposed)
            reply.apply(move)
            if reply.scores[rival] > after.scores[rival]:
                scoring.add(upright(move))
        return len(scoring)

    def fits_plan(self) -> bool:
        if not lays_tile(self.move):
            return False
        planner = self._situation.planner
        planner.plan(self._before, self.seat)
        role = planner.role_of(self.seat, self.move & 255)
        return role == (NEXT_IN_PLAN if place_of(self.move) == self.seat else SPARE)

    def holds_toes(self) -> bool:
        return self.own_answers(self.out) > 0


class Habit(NamedTuple):
    id: str
    games: tuple[str, ...]
    claim: str
    liking: Callable[[Play], int] | None
    """Higher is preferred. None for the one claim that is not a habit."""


def _locks(play: Play) -> bool:
    has_way_on = play.own_matadors() > 0 or any(map(play.own_answers, play.ends()))
    return play.out == 0 and has_way_on


def _times_blank(play: Play) -> int:
    if play.out or play.is_matador:
        return 0
    return 1 if all(play.lacks(1, number) for number in play.ends()) else -1


def _counts_matadors(play: Play) -> int:
    if 0 not in play.ends():
        return 0
    own, unseen = play.own_matadors(), play.unseen_matadors()
    return 1 if own and not unseen else -1 if unseen and not own else 0


def _helps_partner(play: Play) -> int:
    return sum(play.partner_showed(n) - play.rivals_showed(n) for n in play.ends())


_MATADOR, _DRAW_AND_BLOCK = ("matador",), ("draw", "block")
_FIVES, _TRAINS, _FEET = ("all-fives",), ("mexican-train",), ("chicken-foot",)

HABITS = (
    Habit(
        "M1", _MATADOR, "Lay no matador while an ordinary tile fits.", lambda p: not p.is_matador
    ),
    Habit(
        "M2",
        _MATADOR,
        "Lock an end with a blank when you keep a matador, or an answer to the other end.",
        _locks,
    ),
    Habit(
        "M3",
        _MATADOR,
        "Keep ordinary blanks back until the lock is known to make the opponent draw.",
        _times_blank,
    ),
    Habit(
        "M4",
        _MATADOR,
        "Turn a matador so that its outer half needs a number that you hold.",
        lambda p: not p.is_matador or p.own_answers(p.out) > 0,
    ),
    Habit(
        "M5",
        _MATADOR,
        "Lay an ordinary double whenever one fits.",
        lambda p: p.is_double and not p.is_matador,
    ),
    Habit(
        "M6",
        _MATADOR,
        "With four tiles or fewer, keep answers to at least two different ends.",
        lambda p: p.is_late() and sum(p.own_answers(n) > 0 for n in range(7)) >= 2,
    ),
    Habit(
        "M7",
        _MATADOR,
        "Leave an end when you hold most of the answers that are left for it.",
        lambda p: any(p.own_answers(n) > p.unseen_answers(n) for n in p.ends()),
    ),
    Habit(
        "M8",
        _MATADOR,
        "Leave the ends that the opponent's draws show they cannot answer.",
        lambda p: sum(p.lacks(1, n) for n in p.ends()),
    ),
    Habit(
        "M9",
        _MATADOR,
        "Leave a blank end if you hold all the matadors left, and avoid one if you hold none.",
        _counts_matadors,
    ),
    Habit(
        "M10",
        _MATADOR,
        "Once somebody is down to three tiles, lay a seven-pip matador before any lighter tile.",
        lambda p: p.is_near_end() and weight(p.move) >= 7,
    ),
    Habit(
        "M11",
        _MATADOR,
        "Have the lead. The gain is the leader's share of hands, less a half.",
        None,
    ),
    Habit("G1", _DRAW_AND_BLOCK, "Lay a double whenever one fits.", lambda p: p.is_double),
    Habit(
        "G2",
        _DRAW_AND_BLOCK,
        "Keep as many different numbers in hand as you can.",
        Play.numbers_kept,
    ),
    Habit(
        "G3",
        _DRAW_AND_BLOCK,
        "Turn out the number of which you hold most.",
        lambda p: p.own_answers(p.out),
    ),
    Habit(
        "G4",
        _DRAW_AND_BLOCK,
        "Leave no end whose number is all on the table.",
        lambda p: all(p.own_answers(n) + p.unseen_answers(n) for n in p.ends()),
    ),
    Habit(
        "G5",
        _DRAW_AND_BLOCK,
        "Keep open the numbers that the opponent drew or passed on.",
        lambda p: sum(p.lacks(1, n) for n in p.ends()),
    ),
    Habit(
        "G6",
        _DRAW_AND_BLOCK,
        "When six or fewer unplayed tiles fit the ends, lay your heaviest.",
        lambda p: p.is_block_near() * weight(p.move),
    ),
    Habit("F1", _FIVES, "Take the largest score on offer.", Play.points),
    Habit(
        "F2",
        _FIVES,
        "Leave the count on which fewest unseen tiles can score.",
        lambda p: -p.scoring_replies(),
    ),
    Habit(
        "P1",
        ("partnership",),
        "Keep open the numbers that your partner turned out, and cover those of the other side.",
        _helps_partner,
    ),
    Habit(
        "T1",
        _TRAINS,
        "Lay your longest train on your own line, and only spare tiles elsewhere.",
        Play.fits_plan,
    ),
    Habit(
        "T2", _TRAINS, "In the first turn, never stop while a tile fits.", lambda p: p.move != STOP
    ),
    Habit("C1", _FEET, "Lay 0-0 at the first chance.", lambda p: p.is_double and p.out == 0),
    Habit(
        "C2",
        _FEET,
        "Lay a double when you hold a toe for it.",
        lambda p: p.is_double and p.holds_toes(),
    ),
)
