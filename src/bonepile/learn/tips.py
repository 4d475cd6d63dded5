"""Tips, each with its measured effect. The figures and verdicts come from `coach/folklore.py`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from bonepile.coach.folklore import Finding
from bonepile.i18n import Message, all_of, decimal, msg
from bonepile.learn.texts import Article, entries, translated
from bonepile.present.words import GAME_CARDS

_VERDICTS = {
    "helps": msg("Helps"),
    "no clear effect": msg("No clear effect"),
    "not tested": msg("Not tested"),
    "hurts": msg("Hurts"),
}
"""From the best to the worst."""
_OF_A_SUBJECT = {"helps": msg("{subject} helps"), "hurts": msg("{subject} hurts")}


@dataclass(frozen=True, slots=True)
class Tip:
    entry: Article
    finding: Finding | None

    @property
    def verdict(self) -> str:
        return self.finding.verdict if self.finding else "not tested"

    @property
    def label(self) -> str:
        if self.entry.subject and self.verdict in _OF_A_SUBJECT:
            return str(_OF_A_SUBJECT[self.verdict].filled(subject=self.entry.subject))
        return str(_VERDICTS[self.verdict])

    @property
    def claim(self) -> str:
        return translated("folklore", self.finding.claim) if self.finding else ""

    @property
    def tested_in(self) -> tuple[str, ...]:
        return self.finding.games if self.finding else (self.entry.games[0],)


def games_of(tips: Iterable[Tip]) -> Message:
    """The titles of the games in which these were tested."""
    games = dict.fromkeys(game for tip in tips for game in tip.tested_in)
    return all_of(GAME_CARDS[game].title for game in games)


def ranked_tips(findings: Iterable[Finding], game: str | None = None) -> list[Tip]:
    """The habits that gain most come first, those that lose come after, and beliefs last."""
    found = {finding.id: finding for finding in findings}
    return sorted((Tip(entry, found.get(entry.id)) for entry in entries("tips", game)), key=_rank)


def tips_by_game(findings: Iterable[Finding]) -> list[list[Tip]]:
    """Every tip, among those that were tested in the same games."""
    tips = ranked_tips(findings)
    written = [entry.id for entry in entries("tips")]
    in_order = sorted(tips, key=lambda tip: written.index(tip.entry.id))
    groups = dict.fromkeys(tip.tested_in for tip in in_order)
    return [[tip for tip in tips if tip.tested_in == games] for games in groups]


def in_hundred(share: float) -> str:
    """A share of hands as so many more or fewer in a hundred, such as "+3.1"."""
    wins = round(100 * share, 1) + 0.0  # Adding 0.0 turns -0.0 into 0.0.
    return str(decimal(wins, signed=bool(wins))).replace("-", "\u2212")


def _rank(tip: Tip) -> tuple[bool, int, float]:
    gain = tip.finding.gain if tip.finding else 0.0
    return bool(tip.entry.subject), list(_VERDICTS).index(tip.verdict), -gain
