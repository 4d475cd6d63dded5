"""Worked examples of the rules: `play` lists moves to make, `expect` what must then hold."""

import json
from pathlib import Path

import pytest

import bonepile

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text(encoding="utf-8"))


def observe(match):
    return {
        "turn": match.turn,
        "legal": sorted(map(str, match.legal_moves())),
        "scores": list(match.scores),
        "hand_over": match.hand_over,
        "is_over": match.is_over,
        "winners": list(match.winners),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_example(case):
    match = bonepile.Match(bonepile.rules(case["game"], **case["rules"]), deal=case["deal"])
    for step in case["steps"]:
        for move in step.get("play", []):
            match.play(move)
        expected = step.get("expect", {})
        assert {key: observe(match)[key] for key in expected} == expected
