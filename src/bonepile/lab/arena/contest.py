"""One deal of an arena, played from every seat."""

from __future__ import annotations

import hashlib
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import NamedTuple

from bonepile.bots import Bot, bot
from bonepile.bots.search.budget import clock
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.lab.arena.entrants import Entrant, seatings


class Contest(NamedTuple):
    rules: Rules
    entrants: tuple[Entrant, ...]
    seed: int


class Forfeit(NamedTuple):
    bot: str
    match_seed: int
    """`Match(rules, seed=match_seed)` deals the same tiles again."""
    hand: int
    seat: int
    reason: str


@dataclass
class Takings:
    """What one entrant did on one deal, summed over its seats."""

    hands: int = 0
    hands_won: float = 0.0
    points: float = 0.0
    matches: int = 0
    matches_won: float = 0.0
    choices: int = 0
    seconds: float = 0.0
    longest: float = 0.0


@dataclass
class DealOutcome:
    takings: list[Takings]
    hands: int = 0
    matches: int = 0
    forfeits: list[Forfeit] = field(default_factory=list)


def play_deals(contest: Contest, deals: Sequence[int]) -> list[DealOutcome]:
    # An outside bot's prints must not end up inside a JSON report.
    with redirect_stdout(sys.stderr):
        return [_play_deal(contest, deal) for deal in deals]


def _play_deal(contest: Contest, deal: int) -> DealOutcome:
    outcome = DealOutcome([Takings() for _ in contest.entrants])
    for seating in seatings(contest.rules, len(contest.entrants)):
        _Game(contest, seed_from(contest.seed, deal), seating, outcome).play()
    return outcome


def seed_from(*numbers: int) -> int:
    return int.from_bytes(hashlib.sha256(repr(numbers).encode()).digest()[:6], "big")


class _Game:
    def __init__(
        self, contest: Contest, seed: int, seating: Sequence[int], outcome: DealOutcome
    ) -> None:
        self.rules = contest.rules
        self.seed = seed
        self.match = Match(contest.rules, seed)
        self.entrants = [contest.entrants[entrant] for entrant in seating]
        self.takings = [outcome.takings[entrant] for entrant in seating]
        self.outcome = outcome
        self.bots: dict[int, Bot] = {}
        self.stand_in = bot("random", seed)

    def play(self) -> None:
        match = self.match
        forfeited: set[int] = set()
        while not match.is_over:
            if match.hand_over:
                match.next_hand()
            forfeited |= self._play_hand()
        self.outcome.matches += 1
        for takings, share in zip(
            self.takings, self._shares(match.winners, forfeited), strict=True
        ):
            takings.matches += 1
            takings.matches_won += share

    def _play_hand(self) -> set[int]:
        """Returns the seats that forfeited. Random moves finish the hand for them."""
        match = self.match
        forfeited: set[int] = set()
        while (seat := match.turn) is not None:
            if seat not in forfeited and not self._try_move(seat):
                forfeited.add(seat)
            elif seat in forfeited:
                match.play(self.stand_in.choose(match.view(seat)))
        result = match.results[-1]
        points = [sum(pair) for pair in zip(result.points, result.play_points, strict=True)]
        shares = self._shares(result.winners, forfeited)
        self.outcome.hands += 1
        for seat, takings in enumerate(self.takings):
            takings.hands += 1
            takings.hands_won += shares[seat]
            # A stand-in earns a bot no points. In a round game they are a cost, so they stay.
            if self.rules.is_round_game or seat not in forfeited:
                takings.points += points[seat]
        return forfeited

    def _try_move(self, seat: int) -> bool:
        match, takings = self.match, self.takings[seat]
        view = match.view(seat)
        is_choice = len(match.legal_moves()) > 1
        try:
            if seat not in self.bots:
                self.bots[seat] = self.entrants[seat].make(seed_from(self.seed, seat))
            started = clock()
            move = self.bots[seat].choose(view)
            seconds = clock() - started
        except (Exception, SystemExit) as error:  # noqa: BLE001 - an outside bot may raise anything
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{os.path.basename(place.filename)}, line {place.lineno}"
            return self._forfeit(seat, f"raised {type(error).__name__}: {error} ({where})")
        try:
            match.play(move)
        except BonepileError as error:
            return self._forfeit(seat, f"played {str(move)[:40]}: {error}")
        if is_choice:
            takings.choices += 1
            takings.seconds += seconds
            takings.longest = max(takings.longest, seconds)
        return True

    def _forfeit(self, seat: int, reason: str) -> bool:
        label = self.entrants[seat].label
        self.outcome.forfeits.append(
            Forfeit(label, self.seed, self.match.hand_number, seat, reason)
        )
        return False

    def _shares(self, winners: Sequence[int], forfeited: set[int]) -> list[float]:
        """A win is split among the sides that have it, or else among all that did not forfeit."""
        standing = [side for side in self.rules.sides if forfeited.isdisjoint(side)]
        winning = [side for side in standing if side[0] in winners] or standing
        return [
            1 / len(winning) if any(seat in side for side in winning) else 0.0
            for seat in range(self.rules.players)
        ]
