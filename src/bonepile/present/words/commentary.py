"""What is happening at the table, as one seat sees it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

from bonepile.engine.tiles import is_matador, oriented
from bonepile.engine.trains import TrainBoard
from bonepile.game.move import Move
from bonepile.game.phrases import a_half, counted, half_name
from bonepile.game.result import HandResult
from bonepile.game.tabletop import End, Event
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.present.words import results
from bonepile.present.words.catalogue import hand_word
from bonepile.present.words.voice import Voice


class Commentary:
    """Words for one view. Its seat is "you", unless `second_person` is off."""

    def __init__(self, view: View, names: Sequence[str], *, second_person: bool = True) -> None:
        self._view = view
        self._rules = view.rules
        self._join_sum = view.rules.join_sum
        self._trains = view.trains
        self._voice = Voice(names, view.seat if second_person else None)

    def stage(self) -> str:
        """Such as "Round 2 of 13", "Hand 3, playing to 100" or "A single hand"."""
        rules, number = self._rules, self._view.hand_number + 1
        if rules.is_round_game:
            return f"Round {number} of {rules.rounds}"
        return f"Hand {number}, playing to {rules.target}" if rules.target else "A single hand"

    def event(self, event: Event) -> str:
        """Such as "You drew 6-4." or "North played 6-3 on the 6 and scored 15."."""
        move, who = event.move, self._voice.subject(event.seat)
        kind = move.kind
        if kind == "draw":
            return f"{who} drew {event.drawn or 'a tile'}."
        if kind == "pass":
            return f"{who} passed."
        if kind == "stop":
            return f"{who} stopped."
        verb = "led" if kind == "lead" else "played"
        scored = f" and scored {event.points}" * bool(event.points)
        return f"{who} {verb} {self._placed(move, event.seat)}{scored}."

    def events(self) -> tuple[str, ...]:
        """One sentence for each event of `view.history`."""
        return tuple(map(self.event, self._view.history))

    def move(self, move: Move) -> str:
        """A move on offer: "Draw a tile", "5-2 on the 4, with the 2 out"."""
        if move.tile is None:
            return {"draw": "Draw a tile", "pass": "Pass", "stop": "End your turn"}[move.kind]
        placed = self._placed(move, self._view.turn)
        return f"Lead {placed}" if move.kind == "lead" else placed

    def calls_for(self, move: Move) -> str | None:
        """What the end that a play makes would need: "a 5 or a matador". None for other moves."""
        halves = move.halves
        return _answer(self._join_sum, halves[1]) if halves and move.kind == "play" else None

    def is_matador(self, tile: Tile) -> bool:
        return bool(self._join_sum) and is_matador(oriented(*tile), self._join_sum)

    def place(self, end: End) -> str:
        """Such as "The 4 of 6-4", "The double 5-5", "Your train" or "North's train"."""
        for train in self._trains:
            if train.name == end.name:
                if train.owner is None:
                    return "The Mexican train"
                is_yours = train.owner == self._voice.you
                return "Your train" if is_yours else f"{self._voice.owner(train.owner)} train"
        if end.tile.is_double:
            return f"The double {end.tile}"
        return f"The {half_name(end.number)} of {end.tile}"

    def needs(self, end: End) -> str:
        """Such as "a 3", "a 3 or a matador" or "a matador"."""
        return _answer(self._join_sum, end.number)

    def end(self, end: End) -> str:
        """Such as "The 4 of 6-4 needs a 3 or a matador."."""
        room = f", and has room for {end.openings}" * (end.openings > 1)
        return f"{self.place(end)} needs {self.needs(end)}{room}."

    def count(self) -> str | None:
        """The count when scoring fives, as a sum: "6+6+3 = 15". None in other games."""
        if self._view.count is None:
            return None
        terms: list[int] = []
        for end in self._view.ends:
            is_covered = end.tile.is_double and end.number and not end.count
            if not is_covered:
                terms += [end.number] * (2 if end.tile.is_double and end.number else 1)
        return results.spelled_sum(terms)

    def turn(self) -> str:
        """Such as "Your turn.", "North's turn." or "The hand is over."."""
        view = self._view
        if view.turn is None:
            return f"The {'match' if view.is_over else hand_word(self._rules)} is over."
        is_yours = view.turn == self._voice.you
        return "Your turn." if is_yours else f"{self._voice.owner(view.turn)} turn."

    def duty(self) -> str | None:
        """What binds the seat on turn, if anything does: a lead, a double, a foot, a chain."""
        view = self._view
        if view.turn is None:
            return None
        legal = view.legal_moves()
        if not view.history and not self._rules.is_round_game:
            is_forced = len(legal) == 1 and len(view.hand) > 1
            lead = f"{legal[0]}, the highest double" if is_forced else "any tile" if legal else ""
            return f"{self._voice.does([view.turn], 'lead')} {lead}".rstrip() + "."
        duties = [self._first_turn(view.turn) or self._open_double() or self._open_foot()]
        if len(legal) == 1 and legal[0].kind in ("draw", "pass"):
            duties.append(f"Nothing fits, so {self._voice.object(view.turn)} must {legal[0]}.")
        return " ".join(filter(None, duties)) or None

    def result(self, result: HandResult) -> results.ResultWords:
        return results.result_words(self._rules, result, self._voice)

    def match_result(self) -> str | None:
        """None until the match is over."""
        return results.match_result(self._view, self._voice)

    def score_sheet(self) -> results.ScoreSheet:
        return results.score_sheet(self._view, self._voice)

    def _placed(self, move: Move, seat: int | None) -> str:
        if self._rules.family == "trains" and (train := move.end):
            return f"{move.tile} on {self._train(train, seat)}"
        return _placed_on_tile(self._join_sum, move)

    def _train(self, name: str, mover: int | None = None) -> str:
        owner = next(train.owner for train in self._trains if train.name == name)
        if owner is None:
            return "the Mexican train"
        is_theirs = owner == mover and owner != self._voice.you
        return f"{'their own' if is_theirs else self._voice.owner(owner)} train"

    def _first_turn(self, seat: int) -> str | None:
        board = self._view.board
        if not isinstance(board, TrainBoard) or not board.first_turns_left:
            return None
        train = self._train(self._trains[seat].name, seat)
        who = self._voice.object(seat)
        if [move.kind for move in self._view.legal_moves()] == ["stop"]:
            return f"First turn: nothing more fits {train}, so stop."
        return f"First turn: {who} may lay a chain of tiles on {train}, then stop."

    def _open_double(self) -> str | None:
        for train, end in zip(self._trains, self._view.ends, strict=False):
            if train.has_open_double and end.is_available:
                where = self._train(train.name)
                return f"The double {end.tile} on {where} must be covered with {self.needs(end)}."
        return None

    def _open_foot(self) -> str | None:
        if self._rules.family != "feet":
            return None
        for end in self._view.ends:
            if end.tile.is_double:
                foot = "The engine" if end.tile == self._view.engine else "The foot on"
                toes = counted(end.openings, "more toe")
                each = ", each" if end.openings > 1 else ":"
                return f"{foot} {end.tile} needs {toes}{each} {self.needs(end)}."
        return None


@cache
def _answer(join_sum: int, number: int) -> str:
    if not join_sum:
        return a_half(number)
    return f"{a_half(join_sum - number)} or a matador" if number else "a matador"


@lru_cache(maxsize=8192)
def _placed_on_tile(join_sum: int, move: Move) -> str:
    if move.end is None or move.tile is None or move.halves is None:
        return str(move.tile)
    place = f"{move.tile} on the {half_name(int(move.end.partition('-')[2]))}"
    if join_sum and is_matador(oriented(*move.tile), join_sum) and not move.tile.is_double:
        return f"{place}, with the {move.halves[1]} out"
    return place
