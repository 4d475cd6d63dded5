"""What players are told, as measured by benchmarks/folklore.py."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

Verdict = Literal["helps", "hurts", "no clear effect"]


@dataclass(frozen=True, slots=True)
class Finding:
    id: str
    games: tuple[str, ...]
    claim: str
    """The habit, exactly as it was played."""
    gain: float
    """The share of hands won with the habit, less the share when indifferent to it."""
    low: float
    high: float
    """The ends of the gain's 95% interval."""
    verdict: Verdict
    deals: int
    """Each was played from every side, with the habit and without."""
    rigid_gain: float | None
    """The gain over the same player using its own judgement. None for a claim that is no habit."""


@cache
def findings() -> tuple[Finding, ...]:
    text = (files(__package__) / "data" / "folklore.json").read_text(encoding="utf-8")
    return tuple(Finding(**{**row, "games": tuple(row["games"])}) for row in json.loads(text))
