"""A table: a match and the people at it. No sockets, no disk and no clock."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from bonepile.engine.rules import Rules
from bonepile.game.deal import Deal, read_deal
from bonepile.game.fairness import fair_deal, new_secret
from bonepile.game.hand import Hand
from bonepile.game.match import Match
from bonepile.game.move import Move
from bonepile.game.record import format as records
from bonepile.game.view import View
from bonepile.server.refusal import RefusedError
from bonepile.server.sheet import Person, Phase, Sheet, Standing


class Table:
    """Commands change a `copy`, which takes the table's place only once it is stored."""

    def __init__(
        self, table_id: str, rules: Rules, sheet: Sheet, match: Match | None = None
    ) -> None:
        self.id = table_id
        self.rules = rules
        self.sheet = sheet
        self.match = match
        self._views: dict[int | None, View] = {}

    def copy(self) -> Table:
        """It shares the match, which a command replaces and never changes."""
        twin = Table(self.id, self.rules, self.sheet.copy(), self.match)
        twin._views = self._views
        return twin

    @property
    def phase(self) -> Phase:
        return self.sheet.standing.phase

    @property
    def turn(self) -> int | None:
        return self.sheet.standing.turn

    @property
    def next_hand(self) -> int:
        return 0 if self.match is None else self.match.hand_number + 1

    @property
    def hand(self) -> Hand | None:
        """The latest hand, with every tile: for storage, and for its proof once it is over."""
        return None if self.match is None else self.match.current_hand

    @property
    def bot_on_turn(self) -> str | None:
        return None if self.turn is None else self.sheet.seats[self.turn].bot

    def view(self, seat: int | None) -> View:
        if seat not in self._views:
            self._views[seat] = self._dealt().view(seat)
        return self._views[seat]

    def view_after(self, seat: int | None, move_count: int) -> View:
        """What the seat saw earlier in this hand."""
        match = self._dealt()
        if move_count > len(match.current_hand.moves):
            raise RefusedError(f"This hand has had only {len(match.current_hand.moves)} moves.")
        return match.at(move_count).view(seat)

    def seat_shown_to(self, person: Person | None) -> int | None:
        if person is None:
            return None
        held = self.sheet.seats_of(person)
        if len(held) > 1 and self.match is not None:
            lately = [self.turn, *(event.seat for event in reversed(self.view(None).history))]
            for seat in lately:
                if seat in held:
                    return seat
        return self.sheet.first_seat_of(person)

    def record(self) -> dict[str, Any]:
        match = self.match
        finished = (
            []
            if match is None
            else [*match.earlier_hands, match.current_hand][: len(match.results)]
        )
        return records.write(self.rules, self.sheet.names, finished)

    def legal_move(self, person: Person, text: str) -> Move:
        """Read from the seat's view, so that no refusal can depend on a hidden tile."""
        self._dealt()
        self.check_not_over()
        if self.phase == "between":
            raise RefusedError("This hand is over.", "not-your-turn")
        return self.view(self.seat_shown_to(person)).parse_move(text)

    def play(self, person: Person, version: int, text: str) -> None:
        self._check_version(version)
        self.apply(self.legal_move(person, text))

    def apply(self, move: Move | str) -> None:
        """Move for the seat on turn."""
        match = self._dealt().copy()
        match.play(move)
        self._go_to(match)

    def ask_for_hand(self, person: Person, number: int, entropy: str) -> None:
        if number < self.next_hand:
            return
        self.check_not_over()
        if self.phase == "playing":
            raise RefusedError("This hand is not over yet.", "wrong-hand")
        if number > self.next_hand:
            raise RefusedError(f"The next hand is number {self.next_hand}.", "wrong-hand")
        unasked = [at for at in self.sheet.seats_of(person) if not self.sheet.seats[at].is_ready]
        for at in unasked:
            self.sheet.set_seat(at, replace(self.sheet.seats[at], entropy=entropy))
        if unasked:
            self.seats_changed()

    def seats_changed(self) -> None:
        # During a hand the position stands as it was, so nobody's move goes stale.
        if self.phase in ("waiting", "between"):
            self.sheet.version += 1
            if all(seat.is_ready for seat in self.sheet.seats):
                self.deal()

    def deal(self) -> None:
        deal = self._next_deal()
        if self.match is None:
            match = Match(self.rules, deal=deal)
        else:
            match = self.match.copy()
            match.next_hand(deal)
        self.sheet.secret = new_secret()
        self.sheet.replay = None
        self.sheet.clear_readiness()
        self._go_to(match)

    def last_tile_of(self, person: Person) -> int | None:
        """How many moves came before the one that this person may take back."""
        sheet = self.sheet
        if self.match is None or sheet.ended_early or sheet.rematch or not sheet.is_solo:
            return None
        held = sheet.seats_of(person)
        history = self.view(self.seat_shown_to(person)).history
        for at in reversed(range(len(history))):
            if history[at].seat in held and history[at].move.tile is not None:
                return at
        return None

    def take_back(self, person: Person, version: int) -> None:
        self._check_version(version)
        if not self.sheet.is_solo:
            raise RefusedError("Moves can be taken back only against the computer.", "not-now")
        kept = self.last_tile_of(person)
        if kept is None:
            raise RefusedError("You have no move to take back in this hand.", "not-now")
        match = self._dealt().at(kept)
        self.sheet.practice = True
        self._go_to(match)

    def end_early(self) -> None:
        if self.phase == "over":
            return
        scores = self.sheet.standing.scores
        best = (min if self.rules.is_round_game else max)(scores, default=0)
        leaders = tuple(seat for seat, score in enumerate(scores) if score == best)
        # As at a match's natural end, only the round games share a win between sides.
        is_shared = self.rules.is_round_game and len(leaders) < len(scores)
        winners = leaders if is_shared or leaders in self.rules.sides else ()
        self.sheet.standing = Standing("over", None, scores, winners)
        self.sheet.ended_early = True
        self.sheet.version += 1

    def check_not_over(self) -> None:
        if self.phase == "over":
            raise RefusedError("The match is over.", "not-now")

    def _next_deal(self) -> Deal:
        number, sheet = self.next_hand, self.sheet
        if number < len(sheet.fixed_deals):
            return read_deal(self.rules, number, sheet.fixed_deals[number])
        entropy = [seat.entropy or "" for seat in sheet.seats]
        return fair_deal(self.rules, number, sheet.secret, entropy)

    def _go_to(self, match: Match) -> None:
        self.match = match
        self._views = {}
        phase: Phase = "over" if match.is_over else "between" if match.hand_over else "playing"
        self.sheet.standing = Standing(phase, match.turn, match.scores, match.winners)
        self.sheet.version += 1

    def _dealt(self) -> Match:
        if self.match is None:
            raise RefusedError("The first hand has not been dealt yet.", "not-dealt")
        return self.match

    def _check_version(self, version: int) -> None:
        if version != self.sheet.version:
            raise RefusedError("The game has moved on since you saw it.", "stale")
