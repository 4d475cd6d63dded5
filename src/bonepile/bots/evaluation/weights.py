"""Which learned weights suit a set of rules, and the files that hold them."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from functools import cache

from librt.vecs import vec

from bonepile.bots.evaluation.features import FEATURE_SIZE, PLAY_FEATURES_VERSION
from bonepile.bots.evaluation.network import Network
from bonepile.bots.evaluation.policy import Policy
from bonepile.bots.evaluation.position_features import POSITION_FEATURES_VERSION
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError

WEIGHTS_FOLDER = os.path.join(os.path.dirname(__file__), "data")


def style_of(rules: Rules) -> str:
    """The name of the policy's weights."""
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


def network_style_of(rules: Rules) -> str | None:
    """The name of the network's weights. A network serves only the games that it has played."""
    table = (rules.players, rules.max_pip, rules.hand_size, rules.spinners, rules.scoring)
    drawing = (rules.drawing, rules.reserve, rules.voluntary_draw)
    is_known = table == (2, 6, 7, "none", "pips") and drawing == ("until-playable", 0, False)
    return "sum-draw-network" if is_known and rules.join == "sum" else None


def policy_for(rules: Rules) -> Policy:
    return Policy(rules, _policy_weights(style_of(rules)))


def network_for(rules: Rules) -> Network | None:
    style = network_style_of(rules)
    return Network(rules, _network_weights(style)) if style else None


@cache
def _policy_weights(style: str) -> vec[float]:
    rows = read_weights(WEIGHTS_FOLDER, style)
    return vec[float](
        [weight for row in rows for weight in row + [0.0] * (FEATURE_SIZE - len(row))]
    )


@cache
def _network_weights(style: str) -> list[vec[float]]:
    return [vec[float](layer) for layer in read_weights(WEIGHTS_FOLDER, style)]


def _version_and_scale(style: str) -> tuple[int, int]:
    is_network = style.endswith("-network")
    return (POSITION_FEATURES_VERSION, 1000) if is_network else (PLAY_FEATURES_VERSION, 100)


def read_weights(folder: str, style: str) -> list[list[float]]:
    path = os.path.join(folder, f"{style}.json")
    with open(path, encoding="utf-8") as file:
        saved = json.load(file)
    version, scale = _version_and_scale(style)
    found = saved.get("features") if isinstance(saved, dict) else None
    if found != version:
        raise BonepileError(
            f"{path} is for version {found} of the features, not {version}. Train it again.",
            "stale-weights",
        )
    return [[weight / scale for weight in row] for row in saved["rows"]]


def write_weights(folder: str, style: str, rows: Sequence[Sequence[float]]) -> None:
    """A row for each feature of a policy, or for each layer of a network, in whole numbers."""
    version, scale = _version_and_scale(style)
    lines = [
        json.dumps([round(weight * scale) for weight in row], separators=(",", ":")) for row in rows
    ]
    with open(os.path.join(folder, f"{style}.json"), "w", encoding="utf-8", newline="\n") as file:
        file.write(f'{{"features": {version}, "rows": [\n' + ",\n".join(lines) + "\n]}\n")
