"""The names of things that many messages mention."""

from __future__ import annotations

from bonepile.i18n import Message, msg, msg_in

NUMBER_WORDS = (
    msg_in("number", "zero"),
    msg_in("number", "one"),
    msg_in("number", "two"),
    msg_in("number", "three"),
    msg_in("number", "four"),
    msg_in("number", "five"),
    msg_in("number", "six"),
    msg_in("number", "seven"),
    msg_in("number", "eight"),
    msg_in("number", "nine"),
    msg_in("number", "ten"),
    msg_in("number", "eleven"),
    msg_in("number", "twelve"),
    msg_in("number", "thirteen"),
    msg_in("number", "fourteen"),
    msg_in("number", "fifteen"),
    msg_in("number", "sixteen"),
)
_ANY_HALF = (
    msg_in("half of a tile", "a blank"),
    msg_in("half of a tile", "a 1"),
    msg_in("half of a tile", "a 2"),
    msg_in("half of a tile", "a 3"),
    msg_in("half of a tile", "a 4"),
    msg_in("half of a tile", "a 5"),
    msg_in("half of a tile", "a 6"),
    msg_in("half of a tile", "a 7"),
    msg_in("half of a tile", "an 8"),
    msg_in("half of a tile", "a 9"),
    msg_in("half of a tile", "a 10"),
    msg_in("half of a tile", "an 11"),
    msg_in("half of a tile", "a 12"),
    msg_in("half of a tile", "a 13"),
    msg_in("half of a tile", "a 14"),
    msg_in("half of a tile", "a 15"),
)
_LONGEST_QUOTE = 40


def number_word(number: int) -> Message:
    """Such as "seven", for what the ends add up to in Matador."""
    return NUMBER_WORDS[number]


def set_name(max_pip: int) -> Message:
    return msg("double-{number}", number=number_word(max_pip))


def half_name(number: int) -> Message | str:
    """Such as "3" or "blank"."""
    return str(number) if number else msg_in("half of a tile", "blank")


def any_half(number: int) -> Message:
    """Such as "a 3", "an 8" or "a blank"."""
    return _ANY_HALF[number]


def span(least: int, most: int | None) -> Message | str:
    """Such as "2 to 4", "1 or more", or just "1"."""
    if most is None:
        return msg("{least} or more", least=least)
    return msg("{least} to {most}", least=least, most=most) if most > least else str(least)


def quoted(value: object) -> Message | str:
    """A user's value, short and with its control characters escaped, to stand in a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "...")
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE:
        return msg("a huge number")
    if value is None or isinstance(value, int | float):
        return str(value)
    # Translators: {kind} is the name of a Python type, such as list or dict.
    return msg("a {kind}", kind=type(value).__name__)
