"""A pseudo-language with no ASCII letters, in which any text that was not translated stands out."""

import re
import string

from babel.messages import Catalog
from babel.messages.pofile import write_po

from scripts.messages import extracted

PSEUDO = "eo"
"""It borrows Esperanto's code, so that Babel and the browser know how to write its numbers."""

_LETTERS = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
_KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)[sd]|<[^<>]*>|&\w+;|\]\([^()]*\))")


def disguised(text):
    parts = _KEPT.split(text)
    return "".join(part if at % 2 else part.translate(_LETTERS) for at, part in enumerate(parts))


def write_catalogue(folder):
    catalogue = Catalog(locale=PSEUDO, fuzzy=False)
    for entry in extracted():
        if entry.id:
            text = tuple(map(disguised, entry.id)) if entry.pluralizable else disguised(entry.id)
            catalogue.add(entry.id, text, entry.locations, context=entry.context)
    with (folder / f"{PSEUDO}.po").open("wb") as file:
        write_po(file, catalogue)


def untranslated(text, allowed=()):
    """The words in the text that bypassed the catalogue, other than `allowed` names and codes."""
    for name in sorted(allowed, key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", " ", text)
    return sorted(set(re.findall(r"[A-Za-z]{2,}", text)))
