"""Reads the claims that a sentence makes about a position, and holds the engine to them."""

import re

from bonepile.game.phrases import any_half
from bonepile.i18n import one_of
from bonepile.present.layout import lay_out
from bonepile.present.words import Commentary

TILE = r"\b\d+-\d+\b"
SUM = r"(\d+(?: ?\+ ?\d+)+) = (\d+)"


def sums_in(text):
    return [
        ([int(term) for term in terms.split("+")], int(total))
        for terms, total in re.findall(SUM, text)
    ]


def tiles_in(text):
    return re.findall(TILE, text)


class Facts:
    """What the engine says of seat 0's position, in the phrases that the pages use."""

    def __init__(self, match):
        self.match = match
        self.view = match.view(0)
        self.says = Commentary(self.view, match.players)
        self.laid = [event.move for event in self.view.history if event.move.tile]

    @property
    def needs(self):
        open_ends = [end for end in self.view.ends if end.is_available and end.needs is not None]
        return str(one_of(map(any_half, sorted({end.needs for end in open_ends}))))

    @property
    def playable(self):
        tiles = {move.tile for move in self.view.legal_moves()}
        return str(one_of(tile for tile in self.view.hand if tile in tiles))

    @property
    def only_move(self):
        [move] = self.view.legal_moves()
        return str(move)

    @property
    def joints(self):
        return [self.joint(move) for move in self.laid[1:]]

    def joint(self, move):
        end, half = int(move.end.partition("-")[2]), move.halves[0]
        return f"{end} + {half} = {self.view.rules.join_sum}"

    @property
    def in_sight(self):
        table = lay_out(self.view, "wide").tiles
        laid = {f"{max(tile.first, tile.second)}-{min(tile.first, tile.second)}" for tile in table}
        return laid | set(map(str, self.view.hand))

    def end(self, tile):
        [end] = [end for end in self.view.ends if str(end.tile) == tile]
        return end

    def after(self, *moves, undoing=0):
        match = self.match.copy()
        for _ in range(undoing):
            match.undo()
        for move in moves:
            match.play(move)
        return Facts(match)
