"""Finds every translatable text, and brings a language's catalogue up to date with them.

.venv/bin/python -m scripts.messages es
"""

from __future__ import annotations

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "bonepile"
LOCALES = PACKAGE / "i18n" / "locales"

_READERS = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2")]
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
