"""Reading tiles and moves as people type them, with no position in mind."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bonepile.engine import moves
from bonepile.engine.tiles import UNKNOWN, oriented
from bonepile.errors import NotationError, RulesError
from bonepile.game.numbers import whole_number
from bonepile.game.phrases import quoted, set_name
from bonepile.game.tile import Tile, tile_of

_LARGEST_SET = 15
_LONGEST_MOVE = 100
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_PICTURES = {
    first + 7 * left + right: f"[{left}-{right}]"
    for first in (0x1F031, 0x1F063)  # Unicode has each tile lying and standing.
    for left in range(7)
    for right in range(7)
}
_INVISIBLE = "\ufeff\u200b\ufe0e\ufe0f"
_PLAIN = {
    **_PICTURES,
    **dict.fromkeys(map(ord, _DASHES), "-"),
    **dict.fromkeys(map(ord, _INVISIBLE)),
}

# Text is read with runs of white space folded to one space, which keeps matching linear.
_HALF = "([0-9]{1,3})"
_BRACKETED = rf" ?{_HALF}(?: ?[-|:/,] ?| ){_HALF} ?"
_TILE = (
    rf"\[{_BRACKETED}\]|\({_BRACKETED}\)|{_HALF} ?[-|:/] ?{_HALF}(?![0-9])"
    r"|\[([0-9]{2,4})\]|([0-9]{2,4})(?![0-9])"
)
_LIST_GAP = " ,;"

_WORDS = {"draw": moves.DRAW, "pass": moves.PASS, "knock": moves.PASS, "stop": moves.STOP}
_MEXICAN_NAMES = ("mex", "mexican", "m")


class TypedMove(NamedTuple):
    """What a move's text says. `UNKNOWN` marks what it leaves out."""

    word: int = UNKNOWN
    tile: int = UNKNOWN
    """Oriented as typed. Beside `word`, it is the tile that a draw brought."""
    end: int = UNKNOWN
    number: int = UNKNOWN
    train: int = UNKNOWN

    @property
    def names_a_place(self) -> bool:
        return (self.end, self.number, self.train) != (UNKNOWN,) * 3


def parse_tile(text: str, max_pip: int = _LARGEST_SET) -> Tile:
    """Read one tile. Pass the set's `max_pip` to check it, and to allow `64` up to double-nine."""
    return tile_of(read_tile(text, _checked_set(max_pip)))


def parse_tiles(text: str | Sequence[str], max_pip: int = _LARGEST_SET) -> tuple[Tile, ...]:
    """Read a list of tiles, such as `6-4, 3-1` or `[6|4][3|1]`."""
    return tuple(map(tile_of, read_tiles(text, _checked_set(max_pip))))


def _checked_set(max_pip: object) -> int:
    number = whole_number(max_pip)
    if number is None or not 0 <= number <= _LARGEST_SET:
        raise RulesError(
            f"max_pip must be 0 to {_LARGEST_SET}, not {quoted(max_pip)}.", "bad-option"
        )
    return number


def read_tile(given: object, max_pip: int) -> int:
    """One tile, from its text or a pair of numbers, oriented as given."""
    if isinstance(given, str):
        found = re.fullmatch(_TILE, _plain(given))
        if found:
            return _tile_from(found, max_pip)
    elif isinstance(given, tuple | list) and len(given) == 2:
        first, last = map(whole_number, given)
        if first is not None and last is not None:
            return _checked(first, last, max_pip)
    raise _not_a_tile(given)


def read_tiles(given: object, max_pip: int) -> list[int]:
    if isinstance(given, list | tuple):
        return [read_tile(item, max_pip) for item in given]
    if not isinstance(given, str):
        raise NotationError(f"Expected a list of tiles, not {quoted(given)}.", "bad-tile")
    text, pattern = _plain(given), re.compile(_TILE)
    tiles: list[int] = []
    at = 0
    while at < len(text):
        if text[at] in _LIST_GAP:
            at += 1
        elif found := pattern.match(text, at):
            tiles.append(_tile_from(found, max_pip))
            at = found.end()
        else:
            raise _not_a_tile(re.split(f"[{_LIST_GAP}]", text[at:], maxsplit=1)[0])
    return tiles


def split_moves(text: str) -> list[str]:
    """The moves in a list of them. The gaps inside one, as in `(6, 4) @ 4`, do not part it."""
    joined = re.sub(" ?([-|:/@=]) ?", r"\1", _plain(text))
    piece = r"(?:[\[(][^\[\]()]*[\])]|[^ ,;@=]+)"
    return re.findall(rf"{piece}(?:[@=]+{piece}?)*|[@=]+", joined)


def read_move(given: object, max_pip: int) -> TypedMove:
    text = given.strip() if isinstance(given, str) else ""
    if not 0 < len(text) <= _LONGEST_MOVE:
        raise _not_a_move(given)
    return _read_move(text, max_pip)


@lru_cache(maxsize=4096)
def _read_move(given: str, max_pip: int) -> TypedMove:
    text = _plain(given)
    if text in _WORDS:
        return TypedMove(word=_WORDS[text])
    word, equals, drawn = text.partition("=")
    if equals and word.strip() == "draw":
        return TypedMove(word=moves.DRAW, tile=read_tile(drawn, max_pip))
    before, at_sign, after = (part.strip() for part in text.partition("@"))
    if not re.fullmatch(_TILE, before):
        raise _not_a_move(given)
    tile = read_tile(before, max_pip)
    if not at_sign:
        return TypedMove(tile=tile)
    if re.fullmatch("[0-9]+", after):
        return TypedMove(tile=tile, number=int(after))
    if after in _MEXICAN_NAMES:
        return TypedMove(tile=tile, train=moves.MEXICAN)
    if re.fullmatch("t[0-9]", after):
        return TypedMove(tile=tile, train=int(after[1]))
    if re.fullmatch(_TILE, after):
        return TypedMove(tile=tile, end=read_tile(after, max_pip))
    raise NotationError(
        f"After @ comes an end (such as 4 or 6-4) or a train (t0 or mex), not {quoted(after)}.",
        "bad-end",
    )


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).lower().split())


def _tile_from(found: re.Match[str], max_pip: int) -> int:
    halves = [group for group in found.groups() if group]
    if len(halves) == 1:
        if max_pip > 9 or len(halves[0]) > 2:
            raise NotationError(
                f"Put a separator between the halves of {halves[0]}, as in 6-4.", "needs-separator"
            )
        halves = list(halves[0])
    return _checked(int(halves[0]), int(halves[1]), max_pip)


def _checked(first: int, last: int, max_pip: int) -> int:
    if min(first, last) < 0 or max(first, last) > max_pip:
        raise NotationError(
            f"There is no {quoted(first)}-{quoted(last)} in the {set_name(max_pip)} set.",
            "no-such-tile",
        )
    return oriented(first, last)


def _not_a_tile(given: object) -> NotationError:
    return NotationError(f"Cannot read {quoted(given)} as a tile. Write one like 6-4.", "bad-tile")


def _not_a_move(given: object) -> NotationError:
    return NotationError(
        f"Cannot read {quoted(given)} as a move. "
        "Write a tile (6-4), a tile and its end (6-4@4), draw or pass.",
        "bad-move",
    )
