"""Fractions as the reader writes them, to be values in a message."""

from __future__ import annotations

from typing import NamedTuple

from bonepile.i18n.languages import language


class Number(NamedTuple):
    value: float
    pattern: str

    def __str__(self) -> str:
        from babel.numbers import format_decimal  # Slow to import.

        return format_decimal(self.value, self.pattern, language())


def decimal(value: float, places: int = 1, *, signed: bool = False) -> Number:
    pattern = f"#,##0.{'0' * places}".rstrip(".")
    return Number(value, f"+{pattern};-{pattern}" if signed else pattern)


def percent(share: float, places: int = 0) -> Number:
    """0.65 is "65%"."""
    return Number(share, f"0.{'0' * places}".rstrip(".") + "%")
