"""What to say when an optional dependency is not installed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from bonepile.errors import BonepileError


class MissingExtraError(BonepileError, ModuleNotFoundError):
    """One message for a command, and the usual exception for a program's `import`."""

    code = "missing-extra"


@contextmanager
def needs_extra(extra: str, user: str) -> Iterator[None]:
    """Wrap the imports that an extra provides, so that a missing one names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'{user} needs {error.name}. Install it with: pip install "bonepile[{extra}]"'
        ) from None
