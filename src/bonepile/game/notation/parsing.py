"""Reading tiles and moves as people type them, with no position in mind."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bonepile.engine import moves
from bonepile.engine.tiles import UNKNOWN, first_half, last_half, oriented
from bonepile.errors import NotationError, RulesError
from bonepile.game.notation.spelling import NUMBERS, plain
from bonepile.game.notation.vocabulary import Vocabulary
from bonepile.game.numbers import whole_number
from bonepile.game.phrases import quoted, set_name
from bonepile.game.tile import Tile, tile_of
from bonepile.i18n import msg, msg_in

OWN_TRAIN = moves.MEXICAN + 1
"""Stands for the train of whoever is on turn."""

_LARGEST_SET = 15
_LARGEST_BARE_SET = 9
_LONGEST_MOVE = 100

# These patterns read `plain` text, whose single spaces keep matching linear.
_SAID = rf"(?:{'|'.join(NUMBERS)})(?![a-z])"
_HALF = rf"(?:[0-9]{{1,3}}(?![0-9])|{_SAID})"
_REAL_HALF = rf"(?:(?:1[0-5]|[0-9])(?![0-9])|{_SAID})"
_SMALL_HALF = rf"(?:[0-9](?![0-9])|{_SAID})"
_JOINT = " ?[-|:/x] ?"
_OPEN, _CLOSE = r"[\[({<] ?", r" ?[\])}>]"
_JOINED = rf"(?:{_HALF}{_JOINT}{_HALF}|double[- ]?{_HALF})"
_BARE = "[0-9]{2,4}(?![0-9])"
_CLEAR_TILE = (
    rf"(?:{_OPEN}(?:{_JOINED}|{_REAL_HALF}(?: ?, ?| ){_REAL_HALF}|{_BARE}){_CLOSE}|{_JOINED})"
)
_GAP = re.compile(r"[ ,;.\[\](){}<>]|with\b")
_JUNK = re.compile("[^ ,;]+")
_MOVE_NUMBER = re.compile(r"[0-9]{1,4}[.)] ?(?=.)")
_TRAIN = r"(?:t[0-9]+|(?:(?:own|mex|train)\b ?)+)"

_WORDS = {"draw": moves.DRAW, "pass": moves.PASS, "stop": moves.STOP}
_PHRASES = Vocabulary(
    {
        moves.PASS: msg_in("typed", "let partner lead, let your partner lead"),
        moves.STOP: msg_in("typed", "end turn, end your turn"),
    }
)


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
        why = msg("max_pip must be 0 to 15, not {given}.", given=quoted(max_pip))
        raise RulesError(why, "bad-option")
    return number


def read_tile(given: object, max_pip: int) -> int:
    """One tile, from its text or a pair of numbers, oriented as given."""
    if isinstance(given, str) and len(given.strip()) <= _LONGEST_MOVE:
        return _read_tile(given.strip(), max_pip)
    if isinstance(given, tuple | list) and len(given) == 2:
        first, last = map(whole_number, given)
        if first is not None and last is not None:
            return _checked(first, last, max_pip)
    raise _not_a_tile(given)


@lru_cache(maxsize=1024)
def _read_tile(given: str, max_pip: int) -> int:
    text = plain(given).strip(" ,;.")
    if not re.fullmatch(rf"{_tile(max_pip).pattern}|{_HALF} ?, ?{_HALF}", text):
        raise _not_a_tile(given)
    return _tile_from(text, max_pip)


def read_tiles(given: object, max_pip: int) -> list[int]:
    if isinstance(given, list | tuple):
        return [read_tile(item, max_pip) for item in given]
    if not isinstance(given, str):
        why = msg("Expected a list of tiles, not {given}.", given=quoted(given))
        raise NotationError(why, "bad-tile")
    return [read_tile(piece, max_pip) for piece in _pieces(plain(given), _tile(max_pip))]


def split_moves(text: str, max_pip: int = _LARGEST_BARE_SET) -> list[str]:
    """The moves in a list of them. The gaps inside one, as in `(6, 4) on 4`, do not part it."""
    return list(_pieces(plain(text), _move(max_pip), are_moves=True))


def read_move(given: object, max_pip: int) -> TypedMove:
    text = given.strip() if isinstance(given, str) else ""
    if not 0 < len(text) <= _LONGEST_MOVE:
        raise _not_a_move(given)
    return _read_move(text, max_pip)


@lru_cache(maxsize=4096)
def _read_move(given: str, max_pip: int) -> TypedMove:
    text = plain(given)
    pieces = list(_pieces(text, _move(max_pip), are_moves=True))
    found = _move(max_pip).fullmatch(pieces[0]) if len(pieces) == 1 else None
    if not found:
        if (word := _PHRASES.meaning(given.rstrip("."))) is not None:
            return TypedMove(word=word)
        before, at_sign, after = text.partition("@")
        if at_sign and _tile(max_pip).fullmatch(before.strip()):
            raise _not_an_end(after.strip())
        raise _not_a_move(given)
    if found["word"]:
        drawn = read_tile(found["drawn"], max_pip) if found["drawn"] else UNKNOWN
        return TypedMove(word=_WORDS[found["word"]], tile=drawn)
    tile = read_tile(found["tile"], max_pip)
    if found["out"]:
        tile = _turned(tile, _number(found["out"]), given)
    if found["end"]:
        return TypedMove(tile=tile, end=read_tile(found["end"], max_pip))
    if found["train"]:
        return TypedMove(tile=tile, train=_train(found["train"].strip()))
    return TypedMove(tile=tile, number=_number(found["number"]) if found["number"] else UNKNOWN)


@cache
def _tile(max_pip: int) -> re.Pattern[str]:
    """Where `10` can be the tile 1-0, it is not taken for half of `10 12`."""
    half = _SMALL_HALF if max_pip <= _LARGEST_BARE_SET else _REAL_HALF
    return re.compile(rf"(?:{_CLEAR_TILE}|{half}[ ,]{half}|{_BARE})(?!{_JOINT})")


@cache
def _move(max_pip: int) -> re.Pattern[str]:
    tile = _tile(max_pip).pattern
    place = rf"(?P<end>{_CLEAR_TILE})|(?P<number>{_HALF})|(?P<train>{_TRAIN})"
    return re.compile(
        rf"(?:(?P<word>{'|'.join(_WORDS)})\b(?:(?<=draw) ?= ?(?P<drawn>{tile}))?"
        rf"|(?P<tile>{tile})(?: ?@ ?(?:{place})(?:,? with (?P<out>{_HALF}))?)?)(?! ?[-|:/@=])"
    )


def _pieces(text: str, item: re.Pattern[str], *, are_moves: bool = False) -> Iterator[str]:
    """The items of a list, and anything between them that is neither an item nor a gap."""
    # "64. 31" is two tiles, where "12. 6-4" is one with its number.
    is_numbered = are_moves and re.match(r"[0-9][.)]|[0-9]+[.)] ?(?:[0-9]+-|[\[a-z])", text)
    at = 0
    while at < len(text):
        if is_numbered and (found := _MOVE_NUMBER.match(text, at)):
            pass
        elif found := item.match(text, at):
            yield found.group().strip()
        elif not (found := _GAP.match(text, at)):
            found = _JUNK.match(text, at)
            assert found
            yield found.group()
        at = found.end()


def _number(half: str) -> int:
    return NUMBERS[half] if half in NUMBERS else int(half)


def _tile_from(text: str, max_pip: int) -> int:
    halves = re.findall(f"[0-9]+|{_SAID}", text)
    if "double" in text:
        halves *= 2
    elif len(halves) == 1:
        if max_pip > _LARGEST_BARE_SET or len(halves[0]) > 2:
            why = msg(
                "Put a separator between the halves of {digits}, as in 6-4.", digits=halves[0]
            )
            raise NotationError(why, "needs-separator")
        halves = list(halves[0])
    return _checked(_number(halves[0]), _number(halves[1]), max_pip)


def _checked(first: int, last: int, max_pip: int) -> int:
    if min(first, last) < 0 or max(first, last) > max_pip:
        why = msg(
            "There is no {first}-{last} in the {set} set.",
            first=quoted(first),
            last=quoted(last),
            set=set_name(max_pip),
        )
        raise NotationError(why, "no-such-tile")
    return oriented(first, last)


def _turned(tile: int, out: int, given: str) -> int:
    if out not in tile_of(tile):
        raise _not_a_move(given)
    return oriented(first_half(tile) + last_half(tile) - out, out)


def _train(text: str) -> int:
    words = set(text.split()) - {"train"}
    if words in ({"mex"}, {"own"}):
        return moves.MEXICAN if "mex" in words else OWN_TRAIN
    if re.fullmatch("t[0-9]", text):
        return int(text[1])
    raise _not_an_end(text)


def _not_a_tile(given: object) -> NotationError:
    why = msg("Cannot read {given} as a tile. Write one like 6-4.", given=quoted(given))
    return NotationError(why, "bad-tile")


def _not_an_end(given: str) -> NotationError:
    why = msg(
        "After @ comes an end (such as 4 or 6-4) or a train (t0 or mex), not {given}.",
        given=quoted(given),
    )
    return NotationError(why, "bad-end")


def _not_a_move(given: object) -> NotationError:
    why = msg(
        "Cannot read {given} as a move. Write a tile (6-4), a tile and its end (6-4@4), "
        "draw or pass.",
        given=quoted(given),
    )
    return NotationError(why, "bad-move")
