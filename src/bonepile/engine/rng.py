"""Fast random numbers for playouts, the same compiled or interpreted. Not for dealing to people."""

import hashlib
import os
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

# Multiply-with-carry in base 2**31, which never leaves 63 bits. The multiplier makes
# multiplier * base - 1 a safe prime, so the period is about 2**61.
_MULTIPLIER: Final = 1_967_773_818
_LOW: Final = 0x7FFFFFFF


def scrambled(state: i64) -> i64:
    """One step of the generator. It serves as a hash too."""
    return _MULTIPLIER * (state & _LOW) + (state >> 31)


@final
class Rng:
    def __init__(self, seed: int | None = None) -> None:
        key = os.urandom(16) if seed is None else hex(seed).encode()
        self.state: i64 = int.from_bytes(hashlib.sha256(key).digest()[:7], "big") + 1

    def _next(self) -> i64:
        self.state = scrambled(self.state)
        return self.state & _LOW

    def below(self, limit: i64) -> i64:
        return self._next() * limit >> 31

    def fraction(self) -> float:
        return float(self._next()) / 2147483648.0

    def shuffle_from(self, items: vec[i64], first: i64) -> None:
        last: i64 = len(items) - 1
        while last > first:
            other = first + self.below(last + 1 - first)
            item = items[last]
            items[last] = items[other]
            items[other] = item
            last -= 1
