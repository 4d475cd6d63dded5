"""What is happening at the table, as one seat sees it. Compiled."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.engine.tiles import is_matador, oriented
from bonepile.game.move import Move
from bonepile.game.result import HandResult
from bonepile.game.tabletop import End, Event
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.i18n import all_of, msg, msg_in, one_of, plural
from bonepile.present.words import duties, events, places, results, scoring
from bonepile.present.words.score_sheet import ScoreSheet, SheetRow, row_of, sheet_of
from bonepile.present.words.voice import Voice

_WITHOUT_A_TILE = {
    "draw": (msg_in("move", "Draw"), msg("Draw a tile")),
    "pass": (msg_in("move", "Pass"), msg_in("move", "Pass")),
    "stop": (msg("End turn"), msg("End your turn")),
    "give the lead": (msg("Let partner lead"), msg("Let your partner lead")),
}


class Commentary:
    """Words for one view, in the language in force at each call.

    The view's seat is "you", unless `second_person` is off.
    """

    def __init__(self, view: View, names: Sequence[str], *, second_person: bool = True) -> None:
        self._view = view
        self._rules = view.rules
        self._join_sum = self._rules.join_sum
        self._voice = Voice(names, view.seat if second_person else None)

    def stage(self) -> str:
        """Such as "Round 2 of 13", "Hand 3, playing to 100" or "A single hand"."""
        rules, number = self._rules, self._view.hand_number + 1
        if rules.is_round_game:
            return str(msg("Round {number} of {rounds}", number=number, rounds=rules.rounds))
        if rules.target:
            return str(
                msg("Hand {number}, playing to {target}", number=number, target=rules.target)
            )
        return str(msg("A single hand"))

    def turn(self) -> str:
        """Such as "Your turn.", "North's turn." or "The hand is over."."""
        seat = self._view.turn
        if seat is not None:
            name = self._voice.names[seat]
            return str(
                msg("Your turn.") if seat == self._voice.you else msg("{name}'s turn.", name=name)
            )
        if self._view.is_over:
            return str(msg("The match is over."))
        return str(
            msg("The round is over.") if self._rules.is_round_game else msg("The hand is over.")
        )

    def duty(self) -> str | None:
        """What the seat on turn must do, if the rules leave it no free choice."""
        seat = self._view.turn
        return None if seat is None else duties.duty(self._view, seat, self._voice)

    def event(self, event: Event, *, by: str | None = None) -> str:
        """Such as "You drew 6-4." or "North played 6-3 on the 6 and scored 15.".

        `by` names whoever made the move for its seat.
        """
        move = event.move
        play = self._play(move, event.seat if by is None else None) if move.tile else None
        if by is None and event.seat != self._voice.you:
            by = self._voice.names[event.seat]
        return events.told(event, by, play)

    def flash(self, event: Event) -> str | None:
        """A few words to show for a moment, if the move scored: "+15", "Capicúa +25"."""
        return events.flash(event) if event.items else None

    def move(self, move: Move) -> str:
        """A move on offer: "Draw a tile", "5-2 on the 4, with the 2 out"."""
        if move.tile is None:
            return str(_WITHOUT_A_TILE[self._kind(move)][1])
        if move.kind == "lead":
            return str(msg("Lead {tile}", tile=move.tile))
        return self._play(move, self._view.turn)

    def label(self, move: Move) -> str | None:
        """A button's text, for a move that lays no tile: "Draw", "End turn"."""
        return None if move.tile else str(_WITHOUT_A_TILE[self._kind(move)][0])

    def calls_for(self, move: Move) -> str | None:
        """What the end that a play makes would need: "a 5 or a matador". None for other moves."""
        halves = move.halves
        return places.needs(self._join_sum, halves[1]) if halves and move.kind == "play" else None

    def is_matador(self, tile: Tile) -> bool:
        return bool(self._join_sum) and is_matador(oriented(tile.high, tile.low), self._join_sum)

    def matadors(self) -> list[Tile]:
        """Those in the seat's hand."""
        return [tile for tile in self._view.hand if self.is_matador(tile)] if self._join_sum else []

    def place(self, end: End) -> str:
        """Such as "The 4 of 6-4", "The double 5-5", "Your train" or "North's train"."""
        if self._rules.family == "trains":
            return str(places.train_title(self._owner(end.name), self._voice))
        return places.end_name(end.tile, end.number)

    def needs(self, end: End) -> str:
        """Such as "a 3", "a 3 or a matador" or "a matador"."""
        return places.needs(self._join_sum, end.number)

    def end(self, end: End) -> str:
        """Such as "The 4 of 6-4 needs a 3 or a matador."."""
        return places.end_in_full(self.place(end), self.needs(end), end.openings)

    def count(self) -> str | None:
        """The count where the ends score, as a sum: "6+6+3 = 15". None in other games."""
        if self._view.count is None:
            return None
        terms: list[int] = []
        for end in self._view.ends:
            is_covered = end.tile.is_double and end.number and not end.count
            if not is_covered:
                terms += [end.number] * (2 if end.tile.is_double and end.number else 1)
        return scoring.spelled_sum(terms)

    def read_ends(self) -> str:
        """This and the three below answer a player who cannot see the table."""
        sentences = []
        for end in self._view.ends:
            sentences += [self.end(end), *([] if end.is_available else [str(msg("It is closed."))])]
        if count := self.count():
            sentences.append(str(msg("The count is {count}.", count=count)))
        return " ".join(sentences) or str(msg("No end is open."))

    def read_hand(self) -> str:
        view = self._view
        if not view.hand:
            return str(msg("You hold no tiles."))
        tiles = [msg("{tile} matador", tile=t) if self.is_matador(t) else t for t in view.hand]
        held = msg("You hold {tiles}.", tiles=all_of(tiles))
        playable = dict.fromkeys(move.tile for move in view.legal_moves() if move.tile)
        return (
            f"{held} {msg('You can play {tiles}.', tiles=one_of(playable))}"
            if playable
            else str(held)
        )

    def read_counts(self) -> str:
        sentences = [
            plural("You hold {count} tile.", "You hold {count} tiles.", count=count)
            if seat == self._voice.you
            else plural(
                "{name} holds {count} tile.",
                "{name} holds {count} tiles.",
                name=self._voice.names[seat],
                count=count,
            )
            for seat, count in enumerate(self._view.tile_counts)
        ]
        boneyard = plural(
            "The boneyard has {count} tile.",
            "The boneyard has {count} tiles.",
            count=self._view.boneyard_count,
        )
        return " ".join(map(str, [*sentences, boneyard]))

    def read_last(self) -> str:
        history = self._view.history
        return f"{self.event(history[-1]) if history else msg('No moves yet.')} {self.turn()}"

    def result(self, result: HandResult) -> results.ResultWords:
        return results.result_words(self._rules, result, self._voice)

    def match_result(self, cause: str | None = None) -> str | None:
        """None until the match is over. `cause` replaces the usual words for an early end."""
        view = self._view
        if view.outcome is None:
            return None
        return results.outcome_words(self._rules, view.outcome, view.scores, self._voice, cause)

    def score_sheet(self, latest: int | None = None) -> ScoreSheet:
        """With `latest`, it has rows for only that many of the last hands."""
        shown = self._view.results
        shown = shown if latest is None else shown[max(0, len(shown) - latest) :]
        return self.sheet_with([self.sheet_row(result) for result in shown])

    def sheet_row(self, result: HandResult) -> SheetRow:
        return row_of(self._rules, result, self._voice)

    def sheet_with(self, rows: Sequence[SheetRow]) -> ScoreSheet:
        return sheet_of(self._view, self._voice, rows)

    def _kind(self, move: Move) -> str:
        return "give the lead" if move.kind == "pass" and not self._view.ends else move.kind

    def _play(self, move: Move, mover: int | None) -> str:
        if self._rules.family == "trains" and move.tile and (train := move.end):
            return str(places.play_on_train(move.tile, self._owner(train), mover, self._voice))
        return places.play_on_tile(self._join_sum, move.code)

    def _owner(self, train_name: str) -> int | None:
        return next(train.owner for train in self._view.trains if train.name == train_name)
