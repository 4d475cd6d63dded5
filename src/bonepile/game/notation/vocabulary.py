"""Words that people type, in any language that has a catalogue."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from typing import Generic, TypeVar

from bonepile.i18n import Message, languages, speaking

Meaning = TypeVar("Meaning")


class Vocabulary(Generic[Meaning]):
    """`Vocabulary({PASS: msg_in("typed", "pass, knock")})`.

    Each message lists the spellings of one meaning, the usual one first. Every language is
    understood whoever is reading, so that a text always means the same; English comes first.
    """

    def __init__(self, words: Mapping[Meaning, Message]) -> None:
        self._words = words
        self._spellings: dict[str, dict[str, Meaning]] = {}

    def meaning(self, typed: str) -> Meaning | None:
        """Letter case, accents and spaces around the word do not matter."""
        word = folded(typed)
        for code in languages():
            if word in (spellings := self._spellings_in(code)):
                return spellings[word]
        return None

    def spelling(self, meaning: Meaning) -> str:
        """What to tell the reader to type."""
        return str(self._words[meaning]).partition(",")[0]

    def _spellings_in(self, code: str) -> dict[str, Meaning]:
        if code not in self._spellings:
            with speaking(code):
                self._spellings[code] = {
                    folded(word): meaning
                    for meaning, words in self._words.items()
                    for word in str(words).split(",")
                }
        return self._spellings[code]


def folded(text: str) -> str:
    """Without capitals, accents or spare spaces."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
