"""JSON files, as editors save them."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from typing import Any

from bonepile.errors import RecordError
from bonepile.game.phrases import quoted

LARGEST_FILE = 5_000_000
DEEPEST_NESTING = 100


def read_json(path: str | os.PathLike[str]) -> Any:
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise RecordError(
            f"Cannot read {os.fspath(path)}: {error.strerror}.", "unreadable"
        ) from error
    return parse_json(data)


def parse_json(data: bytes) -> Any:
    if len(data) > LARGEST_FILE:
        raise RecordError("The file is over 5 MB, which is too large for a record.", "too-large")
    try:
        text = data.decode(json.detect_encoding(data))
        if not text.strip():
            raise RecordError("The file is empty.", "not-json")
        parsed = json.loads(text, parse_float=_number)
    except UnicodeDecodeError as error:
        raise RecordError(
            f"The file is cut off, or is not UTF-8 or UTF-16 text (see byte {error.start}).",
            "not-json",
        ) from error
    except json.JSONDecodeError as error:
        raise RecordError(_why_not_json(error), "not-json") from error
    except ValueError as error:
        raise RecordError("The file holds a number that is far too long.", "not-json") from error
    except RecursionError:
        raise _too_deep() from None
    _check_depth(parsed)
    return parsed


def write_json(path: str | os.PathLike[str], data: object) -> None:
    """Replace the file in one step, so that a failure leaves what was there."""
    text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    # A lone surrogate in a name cannot be UTF-8; this writes it as its JSON escape.
    content = text.encode("utf-8", "backslashreplace")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device, such as /dev/stdout, is written to and must never be replaced.
            with open(path, "wb") as stream:
                stream.write(content)
        else:
            _replace(os.path.realpath(path), content)  # A link stays a link.
    except OSError as error:
        raise RecordError(
            f"Cannot write {os.fspath(path)}: {error.strerror}.", "unwritable"
        ) from error


def _replace(target: str, content: bytes) -> None:
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some tools write 6 as 6.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _why_not_json(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    is_cut_word = any(word.startswith(rest) for word in ("true", "false", "null"))
    is_cut_escape = error.msg.startswith("Invalid \\u") and '"' not in rest
    if is_cut_word or is_cut_escape or error.msg.startswith("Unterminated"):
        return f"The file is cut off: it ends at line {error.lineno}, before the record does."
    if rest == error.doc.strip():
        start = quoted(rest.splitlines()[0])
        return f"The file is not JSON: it begins with {start}, where a record begins with {{."
    return f"The file is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."


def _check_depth(parsed: object) -> None:
    level = [parsed]
    for _ in range(DEEPEST_NESTING):
        level = [
            child
            for item in level
            if isinstance(item, list | dict)
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    if level:
        raise _too_deep()


def _too_deep() -> RecordError:
    return RecordError("The file is nested too deeply to be a record.", "too-deep")
