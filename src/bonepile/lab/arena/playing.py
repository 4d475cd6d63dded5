"""One deal of an arena, played from every seat."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bonepile.bots import Bot, bot
from bonepile.bots.loading import describe_failure
from bonepile.bots.search.budget import clock
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.game.move import Move
from bonepile.game.view import View
from bonepile.lab.arena.contest import Contest, seed_from
from bonepile.lab.arena.entrants import SLOWEST_START, Entrant
from bonepile.lab.arena.watchdog import HangError, Watchdog


class Forfeit(NamedTuple):
    bot: str
    match_seed: int
    """`Match(rules, seed=match_seed)` deals the same tiles again."""
    hand: int
    seat: int
    reason: str


@dataclass
class DealTotals:
    """What one entrant did on one deal, summed over its seats."""

    hands: int = 0
    hands_won: float = 0.0
    points: float = 0.0
    matches: int = 0
    matches_won: float = 0.0
    choices: int = 0
    seconds: float = 0.0
    longest: float = 0.0
    forfeits: int = 0
    overruns: int = 0
    hangs: int = 0


@dataclass
class PlayedDeal:
    number: int
    match_seed: int
    totals: dict[int, DealTotals] = field(default_factory=lambda: defaultdict(DealTotals))
    """By entrant, for those that took part."""
    hands: int = 0
    matches: int = 0
    forfeits: list[Forfeit] = field(default_factory=list)
    records: list[dict[str, Any]] = field(default_factory=list)


def play_deals(
    contest: Contest,
    numbers: Sequence[int],
    withdrawn: Collection[int] = (),
    keeps_records: bool = False,
) -> list[PlayedDeal]:
    """The `withdrawn` entrants forfeit every hand without being asked."""
    deals = [PlayedDeal(number, seed_from(contest.seed, number)) for number in numbers]
    # An outside bot's prints must not end up inside a JSON report.
    with redirect_stdout(sys.stderr):
        for deal in deals:
            for seating in contest.seatings(deal.number):
                match = _play_match(contest, deal, seating, withdrawn)
                if keeps_records:
                    deal.records.append(match.to_record())
    return deals


class _Seat:
    """An entrant's bot for one match."""

    def __init__(self, entrant: Entrant, totals: DealTotals, seed: int, is_withdrawn: bool) -> None:
        self.entrant = entrant
        self.totals = totals
        self.watchdog = Watchdog()
        self._seed = seed
        self._bot: Bot | None = None
        self._lasting_fault = "was withdrawn, for hanging again and again" if is_withdrawn else None

    def move_in(self, match: Match, view: View) -> str | None:
        """Make the bot's move, or say why it forfeits."""
        if self._lasting_fault:
            return self._lasting_fault
        timeout = self.entrant.timeout
        try:
            if self._bot is None:
                self._bot = self.watchdog.call(
                    lambda: self.entrant.make(self._seed), timeout and max(timeout, SLOWEST_START)
                )
            move, seconds = self.watchdog.call(lambda: self._timed_choice(view), timeout)
        except HangError:
            self.totals.hangs += 1
            self._lasting_fault = f"hung: no move within {timeout:g} s"
            return self._lasting_fault
        except (Exception, SystemExit) as error:  # noqa: BLE001 - an outside bot may raise anything
            return f"raised {describe_failure(error)}"
        is_choice = len(match.legal_moves()) > 1
        try:
            match.play(move)
        except BonepileError as error:
            return f"played {str(move)[:40]}: {error}"
        self.totals.overruns += self.entrant.overran(seconds)
        self.totals.longest = max(self.totals.longest, seconds)
        if is_choice:
            self.totals.choices += 1
            self.totals.seconds += seconds
        return None

    def _timed_choice(self, view: View) -> tuple[Move, float]:
        assert self._bot is not None
        started = clock()
        return self._bot.choose(view), clock() - started


def _play_match(
    contest: Contest, deal: PlayedDeal, seating: Sequence[int], withdrawn: Collection[int]
) -> Match:
    seed = deal.match_seed
    seats = [
        _Seat(contest.entrants[who], deal.totals[who], seed_from(seed, seat), who in withdrawn)
        for seat, who in enumerate(seating)
    ]
    match = Match(contest.rules, seed, players=[seat.entrant.label for seat in seats])
    stand_in = bot("random", seed)
    forfeited: set[int] = set()
    try:
        while not match.is_over:
            if match.hand_over:
                match.next_hand()
            forfeited |= _play_hand(match, seats, stand_in, deal)
    finally:
        for seat in seats:
            seat.watchdog.close()
    deal.matches += 1
    for seat, share in zip(seats, _shares(match, match.winners, forfeited), strict=True):
        seat.totals.matches += 1
        seat.totals.matches_won += share
    return match


def _play_hand(match: Match, seats: Sequence[_Seat], stand_in: Bot, deal: PlayedDeal) -> set[int]:
    """Returns the seats that forfeited. Random moves finish the hand for them."""
    forfeited: set[int] = set()
    while (turn := match.turn) is not None:
        view, seat = match.view(turn), seats[turn]
        if turn in forfeited:
            match.play(stand_in.choose(view))
        elif reason := seat.move_in(match, view):
            forfeited.add(turn)
            seat.totals.forfeits += 1
            deal.forfeits.append(
                Forfeit(seat.entrant.label, deal.match_seed, match.hand_number, turn, reason)
            )
    result = match.results[-1]
    deal.hands += 1
    for number, share in enumerate(_shares(match, result.winners, forfeited)):
        totals = seats[number].totals
        totals.hands += 1
        totals.hands_won += share
        # A stand-in earns a bot no points. In a round game they are a cost, so they stay.
        if match.rules.is_round_game or number not in forfeited:
            own = (item for item in result.items if number in item.side)
            totals.points += sum(item.points for item in own if item.kind != "six-love")
    return forfeited


def _shares(match: Match, winners: Sequence[int], forfeited: set[int]) -> list[float]:
    """A win is split among the sides that have it, or else among all that did not forfeit."""
    standing = [side for side in match.rules.sides if forfeited.isdisjoint(side)]
    winning = [side for side in standing if side[0] in winners] or standing
    return [
        1 / len(winning) if any(seat in side for side in winning) else 0.0
        for seat in range(match.rules.players)
    ]
