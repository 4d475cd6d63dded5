"""Finds every translatable text, and brings a language's catalogue up to date with them.

.venv/bin/python -m scripts.messages es
"""

from __future__ import annotations

import ast
import json
import re
import sys
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from bonepile.learn.texts import with_prose_changed

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "bonepile"
LOCALES = PACKAGE / "i18n" / "locales"

Found = tuple[int, str, tuple[str, ...], list[str]]
"""As Babel's extractors give it: the line, the function, its texts and any comments."""

_TEXTS_OF_A_CALL = {"N_": 1, "msg": 1, "plural": 2, "msg_in": 2, "msgIn": 2}
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_TEXT = rf"{_STRING}(?:\s*\+\s*{_STRING})*"
_SCRIPT_CALL = re.compile(rf"\b(msg|msgIn|plural)\(\s*({_TEXT})(?:,\s*({_TEXT}))?")


# Babel's own readers of Python and JavaScript miss a message that is a value of another.
def _in_python(file: BinaryIO, *_: object, **__: object) -> Iterator[Found]:
    source = file.read().decode()
    lines = source.splitlines()
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            name = call.func.id
            texts = [
                getattr(it, "value", None) for it in call.args[: _TEXTS_OF_A_CALL.get(name, 0)]
            ]
            if not all(isinstance(text, str) for text in texts):
                raise ValueError(f"{file.name}:{call.lineno}: {name} needs a literal text.")
            if texts:
                yield call.lineno, name, tuple(map(str, texts)), _comments(lines, call.lineno)


def _in_script(file: BinaryIO, *_: object, **__: object) -> Iterator[Found]:
    source = file.read().decode()
    lines = source.splitlines()
    for call in _SCRIPT_CALL.finditer(source):
        name, *sums = filter(None, call.groups())
        texts = tuple("".join(map(ast.literal_eval, re.findall(_STRING, it))) for it in sums)
        line = source.count("\n", 0, call.start()) + 1
        if not lines[line - 1].lstrip().startswith(("*", "//")):
            yield line, name, texts, _comments(lines, line)


def _in_prose(file: BinaryIO, *_: object, **__: object) -> Iterator[Found]:
    """The learning texts. A text's context is the name of its file."""
    path, texts = Path(file.name), list[str]()
    entries = list(tomllib.load(file).values()) if path.suffix == ".toml" else json.load(file)
    with_prose_changed(entries, texts.append)
    return ((0, "msg_in", (path.stem, text), []) for text in texts)


def _comments(lines: Sequence[str], line: int) -> list[str]:
    return re.findall("Translators:.*", lines[line - 2])


_READERS: list[tuple[str, Any]] = [
    ("**.py", _in_python),
    ("**.js", _in_script),
    ("**.html", "jinja2"),
    ("learn/content/*.toml", _in_prose),
    ("**/folklore.json", _in_prose),
]
_OPTIONS = {"**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}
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
