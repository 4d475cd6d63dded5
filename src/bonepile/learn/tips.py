"""Tips beside what experiment made of them. No figure or verdict is written here."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from bonepile.coach.folklore import Finding
from bonepile.game.phrases import listed, sentence_case
from bonepile.learn.texts import Entry, entries
from bonepile.present.words import GAME_CARDS

_ORDER = ("helps", "no clear effect", "not tested", "hurts")


@dataclass(frozen=True, slots=True)
class Tip:
    entry: Entry
    finding: Finding | None

    @property
    def verdict(self) -> str:
        return self.finding.verdict if self.finding else "not tested"

    @property
    def label(self) -> str:
        if self.entry.subject and self.verdict in ("helps", "hurts"):
            return f"{self.entry.subject} {self.verdict}"
        return sentence_case(self.verdict)

    @property
    def tested_in(self) -> str:
        games = self.finding.games if self.finding else self.entry.games[:1]
        return listed((GAME_CARDS[game].title for game in games), "and")


def ranked_tips(findings: Iterable[Finding], game: str | None = None) -> list[Tip]:
    """The habits that gain most come first, those that lose come after, and beliefs last."""
    found = {finding.id: finding for finding in findings}
    return sorted((Tip(entry, found.get(entry.id)) for entry in entries("tips", game)), key=_rank)


def tips_by_game(findings: Iterable[Finding]) -> dict[str, list[Tip]]:
    """Every tip, under the games in which it was tested."""
    tips = ranked_tips(findings)
    written = [entry.id for entry in entries("tips")]
    in_order = sorted(tips, key=lambda tip: written.index(tip.entry.id))
    titles = dict.fromkeys(tip.tested_in for tip in in_order)
    return {title: [tip for tip in tips if tip.tested_in == title] for title in titles}


def in_hundred(share: float) -> str:
    """A share of hands as so many more or fewer in a hundred, such as "+3.1"."""
    return f"{100 * share:+z.1f}".replace("-", "\u2212").replace("+0.0", "0.0")


def _rank(tip: Tip) -> tuple[bool, int, float]:
    gain = tip.finding.gain if tip.finding else 0.0
    return bool(tip.entry.subject), _ORDER.index(tip.verdict), -gain
