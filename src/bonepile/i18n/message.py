"""A message: one whole translatable text, and the values that it names. Compiled."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from bonepile.i18n.languages import ENGLISH, language


class Message:
    """The English text is its key in the catalogues. `str` puts it into words.

    A value may be a message too, such as a game's title or a list of names.
    """

    def __init__(
        self, text: str, values: dict[str, Any], plural: str = "", context: str = ""
    ) -> None:
        self.text = text
        self.values = values
        self.plural = plural
        self.context = context

    def filled(self, **values: object) -> Message:
        """For a message that is kept in a table, and given its values later."""
        return Message(self.text, self.values | values, self.plural, self.context)

    def __str__(self) -> str:
        if language() != ENGLISH:
            return self._translated().format_map(self.values)
        is_plural = bool(self.plural) and self.values["count"] != 1
        return (self.plural if is_plural else self.text).format_map(self.values)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.text, self.values, self.plural, self.context)

    def _parts(self) -> tuple[object, ...]:
        return self.text, self.context, self.values

    def _translated(self) -> str:
        from bonepile.i18n.catalogues import translations

        catalogue = translations(language())
        if self.plural:
            return catalogue.ngettext(self.text, self.plural, self.values["count"])
        if self.context:
            return catalogue.pgettext(self.context, self.text)
        return catalogue.gettext(self.text)


# Compiled, even a positional parameter would clash with a value of its name. Hence the underscores.
def msg(_text: str, /, **values: object) -> Message:
    """`msg("{name} passes.", name=name)`. The text must be a literal, to be found by Babel."""
    return Message(_text, values)


def plural(_one: str, _many: str, /, **values: object) -> Message:
    """The value `count` picks the form: `plural("{count} tile", "{count} tiles", count=n)`."""
    return Message(_one, values, _many)


def msg_in(_context: str, _text: str, /, **values: object) -> Message:
    """For a text with several meanings: `msg_in("game", "Draw")`, `msg_in("move", "Draw")`."""
    return Message(_text, values, context=_context)


def all_of(items: Iterable[object]) -> Message:
    """A list of one or more, such as "North, East and South"."""
    return _listed(items, msg("{most} and {last}"))


def one_of(items: Iterable[object]) -> Message:
    """A list of one or more, such as "6, 9 or 12"."""
    return _listed(items, msg("{most} or {last}"))


def _listed(items: Iterable[object], pattern: Message) -> Message:
    *most, last = items
    if not most:
        return Message("{last}", {"last": last})
    places = {f"item{at}": item for at, item in enumerate(most)}
    with_commas = Message(", ".join(f"{{{place}}}" for place in places), places)
    return pattern.filled(most=with_commas, last=last)
