"""People's names: safe to show, and never alike at one table."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from bonepile.errors import RefusedError
from bonepile.i18n import msg, plural
from bonepile.present.words import BOT_TITLES
from bonepile.tables.table import Mover
from bonepile.tables.table_state import CLOCK, TableState

# Control characters drive terminals, and direction overrides reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# These show nothing, though Unicode does not class them as format characters.
_BLANK = re.compile(
    "[\\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\ufe00-\ufe0f\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)


class Names(NamedTuple):
    seats: list[str]
    """One for each seat, an open one included."""
    people: dict[int, str]

    def of_mover(self, mover: Mover) -> str:
        if isinstance(mover, str):
            return str(msg("The clock") if mover == CLOCK else BOT_TITLES[mover])
        name = None if mover is None else self.people.get(mover)
        return name or str(msg("A former player"))


def one_line(text: str | None) -> str | None:
    """Safe to show anywhere. None if nothing would be seen."""
    line = " ".join(_UNPRINTABLE.sub(" ", text or "").split())
    return line if _look(line) else None


def clean_name(text: str | None, longest: int) -> str | None:
    name = one_line(text)
    if name and len(name) > longest:
        raise RefusedError(
            plural(
                "A name can have {count} character at most.",
                "A name can have {count} characters at most.",
                count=longest,
            ),
            "too-long",
        )
    return name


def unlike(name: str | None, others: Iterable[str]) -> str | None:
    """The name, with a number if one of the others looks like it."""
    return name and _take(name, set(map(_look, others)))


def all_unlike(typed: Iterable[str | None]) -> list[str]:
    """One name a seat, for a game that no server keeps. An empty one gets the usual name."""
    taken: set[str] = set()
    names = (one_line(name) or str(msg("Player {n}", n=at)) for at, name in enumerate(typed, 1))
    return [_take(name, taken) for name in names]


def names_at(table: TableState) -> Names:
    """In the reader's language. A default name gets the number if a chosen one is alike."""
    taken: set[str] = set()
    people = {person.id: _take(person.name, taken) for person in table.people if person.name}
    chosen = {at: _take(seat.name, taken) for at, seat in enumerate(table.seats) if seat.name}
    seats = []
    for at, seat in enumerate(table.seats):
        holder = None if seat.is_local else seat.person
        name = chosen.get(at) if holder is None else people.get(holder)
        if name is None:
            is_bot = seat.person is None
            usual = BOT_TITLES[seat.bot] if seat.bot and is_bot else msg("Player {n}", n=at + 1)
            name = _take(str(usual), taken)
        if holder is not None:
            people[holder] = name
        seats.append(name)
    for person in table.people:
        if person.id not in people:
            people[person.id] = _take(str(msg("Guest {n}", n=person.id)), taken)
    return Names(seats, people)


def _take(name: str, taken: set[str]) -> str:
    forms = (name if number == 1 else f"{name} {number}" for number in count(1))
    free = next(form for form in forms if _look(form) not in taken)
    taken.add(_look(free))
    return free


@lru_cache(maxsize=1024)
def _look(text: str) -> str:
    """The same for two texts that differ only in case, width or invisible characters."""
    plain = _BLANK.sub("", unicodedata.normalize("NFKC", text).casefold())
    return "".join(letter for letter in plain if unicodedata.category(letter) != "Cf")
