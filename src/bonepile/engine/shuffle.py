"""The shuffle behind every real deal. Released seeds and fair deals depend on each step."""

import hashlib
from typing import final

from mypy_extensions import i64


@final
class _ByteStream:
    """SHA-256 of the key and a four-byte big-endian counter, block after block."""

    def __init__(self, key: bytes) -> None:
        self.key = key
        self.block = b""
        self.blocks = 0
        self.used: i64 = 32

    def below(self, limit: i64) -> i64:
        """Bytes in the incomplete last multiple of `limit` are skipped, which removes all bias."""
        while True:
            if self.used == 32:
                self.block = hashlib.sha256(self.key + self.blocks.to_bytes(4, "big")).digest()
                self.blocks += 1
                self.used = 0
            byte: i64 = self.block[self.used]
            self.used += 1
            if byte < 256 - 256 % limit:
                return byte % limit


def shuffle(key: bytes, tiles: list[int], players: i64) -> int:
    """Shuffle `tiles` in place (Fisher-Yates, from the back), then draw a starter by lot."""
    stream = _ByteStream(key)
    last: i64 = len(tiles) - 1
    while last > 0:
        other = stream.below(last + 1)
        tiles[last], tiles[other] = tiles[other], tiles[last]
        last -= 1
    return stream.below(players)
