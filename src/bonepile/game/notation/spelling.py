"""One spelling for all the ways in which the same thing is typed, pasted or said."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import product

from bonepile.game.notation.vocabulary import Vocabulary, folded
from bonepile.game.phrases import NUMBER_WORDS
from bonepile.i18n import languages, msg, msg_in, speaking

NUMBERS = {word.text: number for number, word in enumerate(NUMBER_WORDS)} | {"blank": 0}

_WORDS = Vocabulary(
    {
        **{word.text: word for word in NUMBER_WORDS},
        # Translators: each "typed" text lists the words that a player may type for one thing.
        "blank": msg_in("typed", "blank, blanks"),
        "double": msg_in("typed", "double"),
        "draw": msg_in("typed", "draw"),
        "pass": msg_in("typed", "pass, knock"),
        "stop": msg_in("typed", "stop"),
        ",": msg_in("typed", "and"),
        "@": msg_in("typed", "on"),
        "mex": msg_in("typed", "mex, mexican, m"),
        "own": msg_in("typed", "own, my, your, their"),
        "train": msg_in("typed", "train"),
        # Translators: as in "5-2 on the 4, with the 2 out".
        "with": msg_in("typed", "with"),
        # Translators: words to pass over, so that a move or a hand can be typed as it is shown.
        " ": msg_in("typed", "the, a, out, lead, tile, move, matador, hand, you, hold"),
    }
)
_PART_OF_NOTATION = ("x", "t")  # As in 6x4 and t0.

_CHARACTERS = {
    **{
        first + 7 * left + right: f"[{left}-{right}]"
        for first in (0x1F031, 0x1F063)  # Unicode has each tile lying and standing.
        for left in range(7)
        for right in range(7)
    },
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-"),
    **dict.fromkeys(map(ord, "*'\"`\u2018\u2019\u201c\u201d\xab\xbb"), " "),
    **dict.fromkeys(map(ord, "\ufeff\u200b\ufe0e\ufe0f")),
    ord("\N{MULTIPLICATION SIGN}"): "x",
}


def plain(text: str) -> str:
    """In lower case and in English, with single spaces, and without quotes or filler words."""
    simple = unicodedata.normalize("NFKC", text).translate(_CHARACTERS).lower()
    return " ".join(re.sub(r"[^\W\d_]+", _in_english, simple).split())


def number_trains(text: str, names: Sequence[str]) -> str:
    """With "North's train" as `t0`, in any language. `names` are by seat."""
    typed, known = folded(text), list(map(folded, names))
    named = [name for name in known if name in typed and known.count(name) == 1]
    for name, code in product(sorted(named, key=len, reverse=True), languages()):
        with speaking(code):
            train = folded(str(msg("{name}'s train", name=name)))
        pattern = re.escape(train).replace("'", "['\u2019]?")
        numbered = re.sub(rf"(?<!\w){pattern}(?!\w)", f"t{known.index(name)}", typed)
        if numbered != typed:
            return numbered
    return text


def _in_english(found: re.Match[str]) -> str:
    word = found.group()
    return word if word in _PART_OF_NOTATION else _WORDS.meaning(word) or word
