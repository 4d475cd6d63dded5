"""Finds every translatable text, and brings a language's catalogue up to date with them.

.venv/bin/python -m scripts.messages es
"""

from __future__ import annotations

import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from bonepile.learn.texts import with_prose_changed

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "bonepile"
LOCALES = PACKAGE / "i18n" / "locales"


def _extract_prose(file: BinaryIO, *_: object, **__: object) -> Iterator[Any]:
    """Babel's extractor for the learning texts. A text's context is the name of its file."""
    path, texts = Path(file.name), list[str]()
    entries = list(tomllib.load(file).values()) if path.suffix == ".toml" else json.load(file)
    with_prose_changed(entries, texts.append)
    return ((0, "msg_in", (path.stem, text), []) for text in texts)


_READERS: list[tuple[str, Any]] = [
    ("**.py", "python"),
    ("**.js", "javascript"),
    ("**.html", "jinja2"),
    ("learn/content/*.toml", _extract_prose),
    ("**/folklore.json", _extract_prose),
]
_OPTIONS = {
    "**.js": {"parse_template_string": "true", "jsx": ""},
    "**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"},
}
_IN_CONTEXT = DEFAULT_KEYWORDS["pgettext"]
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "msg": None,
    "plural": (1, 2),
    "msg_in": _IN_CONTEXT,
    "msgIn": _IN_CONTEXT,
}


def extracted() -> Catalog:
    catalogue = Catalog(project="Bonepile")
    found = extract_from_dir(PACKAGE, _READERS, _OPTIONS, _KEYWORDS, ["Translators:"])
    for path, _, text, comments, context in found:
        place = (Path(path).as_posix(), 0)
        catalogue.add(text, None, [place], auto_comments=comments, context=context)
    return catalogue


def update(language: str) -> Path:
    path = LOCALES / f"{language}.po"
    catalogue = Catalog(locale=language, project="Bonepile", fuzzy=False)
    if path.exists():
        with path.open("rb") as old:
            catalogue = read_po(old)
    catalogue.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
    LOCALES.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, 0, sort_by_file=True, ignore_obsolete=True, include_lineno=False)
    return path


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(update(sys.argv[1]))
