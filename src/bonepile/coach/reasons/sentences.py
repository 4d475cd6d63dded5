"""Facts about one move, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bonepile.coach.reasons.facts import Facts, NewEnd, Reply
from bonepile.engine.moves import DRAW, PASS, lays_tile
from bonepile.game.phrases import half_name
from bonepile.game.tile import tile_of
from bonepile.i18n import Message, msg, plural
from bonepile.present.words.voice import Voice


class Sentences(NamedTuple):
    voice: Voice
    seat: int
    """The one whose move it is."""

    def description(self, facts: Facts) -> Iterator[Message]:
        """For a move that there is nothing to compare with. Most telling first."""
        if not facts.lays_tile:
            yield msg("Keeps the tiles in hand for later.")
            return
        if facts.scored:
            yield self.scores(facts)
        if facts.is_last_tile:
            yield self.last_tile()
            return
        if facts.is_priced_blank:
            yield self.priced_blank(facts)
        if facts.reply and not facts.reply.fitting:
            yield self.fitting(facts.reply)
        if facts.lifts_marker:
            yield self.marker()
        if facts.end:
            yield self.share(facts.end)
        pips = facts.pips_kept
        yield plural("Leaves {count} pip in hand.", "Leaves {count} pips in hand.", count=pips)

    def scores(self, facts: Facts) -> Message:
        return msg("Scores {points}.", points=facts.scored)

    def last_tile(self) -> Message:
        return self._of_mover(msg("Lays your last tile."), msg("Lays the last tile of {name}."))

    def priced_blank(self, facts: Facts) -> Message:
        return msg("Gets rid of 0-0, which would cost {price}.", price=facts.shed)

    def marker(self) -> Message:
        return self._of_mover(
            msg("Takes the marker off your train."),
            msg("Takes the marker off the train of {name}."),
        )

    def run(self, tiles: int) -> Message:
        return self._of_mover(
            msg("Keeps a run of {tiles} for your train."),
            msg("Keeps a run of {tiles} for the train of {name}."),
            tiles=tiles,
        )

    def matadors_kept(self, facts: Facts) -> Message:
        return self._of_mover(
            plural("Keeps your matador for later.", "Keeps your {count} matadors for later."),
            plural("Keeps a matador for later.", "Keeps {count} matadors for later."),
            count=facts.matadors_kept,
        )

    def plays_kept(self, facts: Facts) -> Message:
        return plural(
            "Keeps {count} tile that fits the table.",
            "Keeps {count} tiles that fit the table.",
            count=facts.plays_kept,
        )

    def fitting(self, reply: Reply) -> Message:
        name = self.voice.names[reply.seat]
        if reply.fitting:
            return plural(
                "Leaves only {count} unseen tile that {name} could play.",
                "Leaves only {count} unseen tiles that {name} could play.",
                count=reply.fitting,
                name=name,
            )
        if reply.can_draw:
            return msg("{name} holds nothing that fits, and must draw.", name=name)
        return msg("{name} holds nothing that fits, and must pass.", name=name)

    def lock(self, end: NewEnd) -> Message:
        if not end.left:
            return msg("Locks an end with a blank, and no matador is left.")
        if not end.own:
            return msg("Locks an end with a blank, with no matador in hand to open it.")
        return self._of_mover(
            plural(
                "Locks an end with a blank, and you hold the last matador.",
                "Locks an end with a blank, and you hold {own} of the {count} matadors left.",
            ),
            plural(
                "Locks an end with a blank, and {name} holds the last matador.",
                "Locks an end with a blank, and {name} holds {own} of the {count} matadors left.",
            ),
            own=end.own,
            count=end.left,
        )

    def ends_alike(self, end: NewEnd) -> Message:
        number = half_name(end.number)
        if end.alike == 2:
            return msg("Makes both ends {number}, so that fewer tiles fit.", number=number)
        return msg("Makes every end {number}, so that fewer tiles fit.", number=number)

    def share(self, end: NewEnd) -> Message:
        number = half_name(end.number)
        if not end.left:
            return msg("Leaves the {number} open, with no tile left for it.", number=number)
        return self._of_mover(
            plural(
                "Leaves the {number} open: {count} tile is left for it, and you hold {own}.",
                "Leaves the {number} open: {count} tiles are left for it, and you hold {own}.",
            ),
            plural(
                "Leaves the {number} open: {count} tile is left for it, and {name} holds {own}.",
                "Leaves the {number} open: {count} tiles are left for it, and {name} holds {own}.",
            ),
            number=number,
            own=end.own,
            count=end.left,
        )

    def line(self, moves: Sequence[tuple[int, int]]) -> Iterator[Message]:
        """A sentence for each of some moves to come, given with their seats."""
        about = self.voice.about
        for (seat, move), alike in groupby(moves):
            if lays_tile(move):
                forms = msg("You lay {tile}."), msg("{name} lays {tile}.")
                yield about(seat, *forms, tile=str(tile_of(move)))
            elif move == DRAW:
                to_them = plural("You draw.", "You draw {count} tiles.")
                of_them = plural("{name} draws.", "{name} draws {count} tiles.")
                yield about(seat, to_them, of_them, count=len(list(alike)))
            elif move == PASS:
                yield about(seat, msg("You pass."), msg("{name} passes."))
            else:
                yield about(seat, msg("You stop."), msg("{name} stops."))

    def _of_mover(self, to_them: Message, of_them: Message, **values: object) -> Message:
        return self.voice.about(self.seat, to_them, of_them, **values)
