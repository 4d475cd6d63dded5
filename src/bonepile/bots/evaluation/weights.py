"""Which learned weights suit a set of rules."""

from __future__ import annotations

import json
import os
from functools import cache

from librt.vecs import vec

from bonepile.bots.evaluation.features import FEATURE_SIZE
from bonepile.bots.evaluation.policy import Policy
from bonepile.engine.rules import Rules

WEIGHTS_FOLDER = os.path.join(os.path.dirname(__file__), "data")

# A file has a row of whole hundredths for each feature, less the row's trailing zeros.
_SCALE = 100


def style_of(rules: Rules) -> str:
    if rules.is_round_game:
        return rules.family
    if rules.scoring == "fives-and-threes":
        return rules.scoring
    if rules.scores_fives:
        return "fives-branching" if rules.spinners == "all" else "fives"
    if rules.teams:
        return "sum-teams" if rules.join == "sum" else _partnership_style(rules)
    drawing = "block" if rules.drawing == "none" else "draw"
    if rules.join == "match":
        if rules.spinners != "none":
            return f"match-{drawing}-branching"
        return f"match-{drawing}" + ("-group" if drawing == "block" and rules.players > 2 else "")
    if drawing == "draw" and rules.players > 2:
        return "sum-draw-group"
    return f"sum-{drawing}" + ("-large" if drawing == "draw" and rules.max_pip > 6 else "")


def _partnership_style(rules: Rules) -> str:
    if rules.max_pip > 6:
        return "match-teams-large"
    if rules.scoring == "hands":
        return "match-teams-hands"
    return "match-teams-bonus" if rules.capicua or rules.chuchazo else "match-teams"


def policy_for(rules: Rules) -> Policy:
    return Policy(rules, _read_weights(style_of(rules)))


@cache
def _read_weights(style: str) -> vec[float]:
    with open(os.path.join(WEIGHTS_FOLDER, f"{style}.json"), encoding="utf-8") as file:
        rows = json.load(file)
    padded = (row + [0] * (FEATURE_SIZE - len(row)) for row in rows)
    return vec[float]([weight / _SCALE for row in padded for weight in row])


def write_weights(folder: str, style: str, weights: vec[float]) -> None:
    lines = []
    for first in range(0, len(weights), FEATURE_SIZE):
        row = [round(weight * _SCALE) for weight in weights[first : first + FEATURE_SIZE]]
        while row and not row[-1]:
            row.pop()
        lines.append(json.dumps(row, separators=(",", ":")))
    with open(os.path.join(folder, f"{style}.json"), "w", encoding="utf-8", newline="\n") as file:
        file.write("[\n" + ",\n".join(lines) + "\n]\n")
