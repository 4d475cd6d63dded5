"""JSON files, as editors save them."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from typing import Any

from bonepile.errors import RecordError
from bonepile.game.phrases import quoted
from bonepile.i18n import Message, msg

LARGEST_FILE = 100_000_000
LARGEST_UPLOAD = 5_000_000
DEEPEST_NESTING = 100


def read_json(path: str | os.PathLike[str]) -> Any:
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        why = msg("Cannot read {path}: {reason}.", path=os.fspath(path), reason=error.strerror)
        raise RecordError(why, "unreadable") from error
    return parse_json(data, LARGEST_FILE)


def parse_json(data: bytes, largest: int = LARGEST_UPLOAD) -> Any:
    _check_size(data, largest)
    try:
        parsed = json.loads(data, parse_float=_number)
    except UnicodeDecodeError as error:
        why = msg(
            "The file is cut off, or is not UTF-8 or UTF-16 text (see byte {byte}). "
            "Save it again as UTF-8.",
            byte=error.start,
        )
        raise RecordError(why, "not-json") from error
    except json.JSONDecodeError as error:
        raise RecordError(_why_not_json(error), "not-json") from error
    except ValueError as error:
        raise _number_too_long() from error
    except RecursionError:
        raise _too_deep() from None
    _check_depth(parsed)
    return parsed


def write_json(
    path: str | os.PathLike[str], data: object, *, replace: bool = True, private: bool = False
) -> None:
    """Write what `read_json` can read back. A failure leaves any earlier file as it was.

    Unless `replace`, an existing file is an error. Only its owner can read a `private` file.
    """
    try:
        text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    except ValueError as error:
        raise _number_too_long() from error
    # A lone surrogate in a name cannot be UTF-8; this writes it as its JSON escape.
    content = text.encode("utf-8", "backslashreplace")
    _check_size(content, LARGEST_FILE)
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device, such as /dev/stdout, is written to and must never be replaced.
            with open(path, "wb") as stream:
                stream.write(content)
        elif replace:
            _replace(os.path.realpath(path), content, private)  # A link stays a link.
        else:
            _create(path, content, 0o600 if private else 0o666)
    except FileExistsError as error:
        raise RecordError(msg("{path} already exists.", path=os.fspath(path)), "exists") from error
    except OSError as error:
        why = msg("Cannot write {path}: {reason}.", path=os.fspath(path), reason=error.strerror)
        raise RecordError(why, "unwritable") from error


def _create(path: str | os.PathLike[str], content: bytes, mode: int) -> None:
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        os.remove(path)
        raise


def _replace(target: str, content: bytes, private: bool) -> None:
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    _create(draft, content, 0o600 if private or os.path.exists(target) else 0o666)
    try:
        if not private:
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


def _why_not_json(error: json.JSONDecodeError) -> Message:
    whole, rest = error.doc.strip(), error.doc[error.pos :].strip()
    if not whole:
        return msg("The file is empty.")
    is_cut_word = any(word.startswith(rest) for word in ("true", "false", "null"))
    is_cut_escape = error.msg.startswith("Invalid \\u") and '"' not in rest
    if is_cut_word or is_cut_escape or error.msg.startswith("Unterminated"):
        return msg(
            "The file is cut off: it ends at line {line}, before the record does.",
            line=error.lineno,
        )
    if rest == whole:
        return msg(
            "The file is not JSON: it begins with {start}, where a record begins with {brace}.",
            start=quoted(rest.splitlines()[0]),
            brace="{",
        )
    return msg(
        "The file is not valid JSON at line {line}, column {column}, where it has {text}.",
        line=error.lineno,
        column=error.colno,
        text=quoted(rest.splitlines()[0]),
    )


def _check_size(data: bytes, largest: int) -> None:
    if len(data) > largest:
        why = msg("The file is over {size} MB, which is too large.", size=largest // 1_000_000)
        raise RecordError(why, "too-large")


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


def _number_too_long() -> RecordError:
    return RecordError(msg("The file holds a number that is far too long."), "not-json")


def _too_deep() -> RecordError:
    return RecordError(msg("The file is nested too deeply to be a record."), "too-deep")
