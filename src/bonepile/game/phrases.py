"""Small pieces of English that messages share."""

from __future__ import annotations

from collections.abc import Iterable

_NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
]
_LONGEST_QUOTE = 40


def number_word(number: int) -> str:
    return _NUMBER_WORDS[number] if 0 <= number < len(_NUMBER_WORDS) else str(number)


def set_name(max_pip: int) -> str:
    return f"double-{number_word(max_pip)}"


def half_name(number: int) -> str:
    return "blank" if number == 0 else str(number)


def a_half(number: int) -> str:
    """Such as "a 3", "an 8" or "a blank"."""
    return f"{'an' if number in (8, 11) else 'a'} {half_name(number)}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def span(least: int, most: int | None) -> str:
    """Such as "2 to 4", "1 or more", or just "1"."""
    if most is None:
        return f"{least} or more"
    return f"{least} to {most}" if most > least else str(least)


def listed(items: Iterable[object], conjunction: str = "or") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(value: object) -> str:
    """A user's value, short and with its control characters escaped, to stand in a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "...")
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return str(value)
    return f"a {type(value).__name__}"
