"""The translations, read from .po files when a language is first used."""

from __future__ import annotations

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import TYPE_CHECKING

from bonepile.i18n.languages import ENGLISH, catalogue_paths

if TYPE_CHECKING:
    from babel.messages import Catalog


@cache
def translations(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    return GNUTranslations(BytesIO(compiled(language)))


def compiled(language: str) -> bytes:
    """The catalogue as a .mo file. The static site ships these, as a browser parses .po slowly."""
    if (path := catalogue_paths()[language]).endswith(".mo"):
        with open(path, "rb") as file:
            return file.read()
    from babel.messages.mofile import write_mo

    written = BytesIO()
    write_mo(written, _catalogue(language), use_fuzzy=False)
    return written.getvalue()


@cache
def for_scripts(language: str) -> dict[str, object]:
    """What js/site/i18n.js needs: the scripts' messages, and the plural form of each count."""
    if language == ENGLISH:
        return {}
    from gettext import c2py

    catalogue = _catalogue(language)
    texts = {
        _key(entry.context, entry.id if isinstance(entry.id, str) else entry.id[0]): entry.string
        for entry in catalogue
        if not entry.fuzzy and any(path.endswith(".js") for path, _ in entry.locations)
    }
    # Plural rules repeat with every hundred from 100 on.
    return {"texts": texts, "forms": list(map(c2py(catalogue.plural_expr), range(200)))}


def _key(context: str | None, text: str) -> str:
    return f"{context}\x04{text}" if context else text


@cache
def _catalogue(language: str) -> Catalog:
    from babel.messages.pofile import read_po  # Slow to import, and English never needs it.

    with open(catalogue_paths()[language], "rb") as file:
        return read_po(file)
