"""What people say at a table, and what the table tells them."""

from __future__ import annotations

from typing import Any

from bonepile.errors import RefusedError
from bonepile.i18n import Message, msg, plural
from bonepile.present.words import BOT_TITLES
from bonepile.tables.names import Names, one_line
from bonepile.tables.table_state import ChatLine, Person, TableState

CHAT_LINES = 30

# A notice is stored as its code, so that each person reads it in their own language.
NOTICES = {
    "stand-in": msg("{bot} is playing for {name}, who is away."),
    "returned": msg("{name} is back."),
    "left": msg("{name} has left."),
    "resigned": msg("{name} has resigned."),
    "timeout": msg("{name} ran out of time, and so has resigned."),
    "clock-moved": msg("{name} ran out of time, so the clock moved for them."),
    "clock-dealt": msg("Time ran out, so the next hand was dealt."),
    "clock-off": msg("The clock is off from the next turn."),
    "clock-set": msg("From the next turn, each turn has {time}."),
    "seat-to-bot": msg("{bot} now plays seat {number}."),
    "seat-taken": msg("{name} has taken seat {number}."),
    "new-host": msg("{name} is now the host."),
    "hints-on": msg("Hints are now allowed for everybody."),
    "hints-off": msg("Hints are now off for everybody."),
    "hint": msg("{name} asked for a hint at move {move} of hand {hand}."),
    "tracker": msg("{name} looked at the tile tracker at move {move} of hand {hand}."),
}
_UNITS = (
    (86_400, plural("{count} day", "{count} days")),
    (3600, plural("{count} hour", "{count} hours")),
    (60, plural("{count} minute", "{count} minutes")),
    (1, plural("{count} second", "{count} seconds")),
)


def say(table: TableState, person: Person, text: str, longest: int) -> None:
    line = one_line(text)
    if line is None:
        raise RefusedError(msg("There is nothing in that chat line."))
    if len(line) > longest:
        raise RefusedError(
            plural(
                "A chat line can have {count} character at most.",
                "A chat line can have {count} characters at most.",
                count=longest,
            ),
            "too-long",
        )
    _add(table, person.id, line, {})


def tell(table: TableState, code: str, **details: Any) -> None:
    _add(table, None, code, details)


def tell_of_seat(table: TableState, code: str, seat: int, **details: Any) -> None:
    """A notice that names whoever holds the seat now. The name itself is not stored in it."""
    tell(table, code, seat=seat, person=table.seats[seat].person, **details)


def worded(table: TableState, names: Names) -> list[dict[str, Any]]:
    watching = {person.id for person in table.spectators}
    return [
        {
            "number": line.number,
            "person": line.person,
            "name": None if line.person is None else names.of_mover(line.person),
            "text": str(_notice(table, line, names)) if line.person is None else line.text,
            "spectator": line.person in watching,
        }
        for line in table.chat
    ]


def _notice(table: TableState, line: ChatLine, names: Names) -> Message | str:
    values = dict(line.details)
    if "seat" in values:
        seat, person = values["seat"], values["person"]
        is_there = table.seats[seat].person == person
        values.update(
            name=names.seats[seat] if is_there else names.of_mover(person), number=seat + 1
        )
    if "bot" in values:
        values["bot"] = BOT_TITLES[values["bot"]]
    if seconds := values.get("seconds"):
        size, unit = next(pair for pair in _UNITS if seconds % pair[0] == 0)
        values["time"] = unit.filled(count=seconds // size)
    # Database format 1 stored notices as English sentences.
    return NOTICES[line.text].filled(**values) if line.text in NOTICES else line.text


def _add(table: TableState, person: int | None, text: str, details: dict[str, Any]) -> None:
    number = table.chat[-1].number + 1 if table.chat else 1
    table.chat = (*table.chat, ChatLine(number, person, text, details))[-CHAT_LINES:]
