"""What the server's coach answers, read into the coach's own types."""

from __future__ import annotations

from typing import Any

from bonepile.cli.output import inert
from bonepile.cli.terminal.remote.link import reading_an_answer
from bonepile.coach import Candidate, Count, Hint, Holding, Tracker, TrainPlan
from bonepile.engine.tiles import first_half, last_half
from bonepile.game.notation.parsing import parse_tile, parse_tiles, read_tiles
from bonepile.game.view import View


@reading_an_answer()
def hint_from(sent: dict[str, Any], view: View) -> tuple[Hint, TrainPlan | None]:
    hint, train = sent["hint"], sent["train"]
    candidates = tuple(_candidate(one, view) for one in hint["candidates"])
    return Hint(candidates, int(hint["deals"]), bool(hint["is_exact"])), train and _train(
        train, view
    )


@reading_an_answer()
def tracker_from(sent: dict[str, Any], view: View) -> Tracker:
    tracker = sent["tracker"]
    return Tracker(
        down=parse_tiles(tracker["down"]),
        held=parse_tiles(tracker["held"]),
        unseen=parse_tiles(tracker["unseen"]),
        numbers=tuple(map(_count, tracker["numbers"])),
        matadors=tracker["matadors"] and _count(tracker["matadors"]),
        others=tuple(_holding(other, view) for other in tracker["others"]),
        is_consistent=bool(tracker["is_consistent"]),
    )


def _candidate(sent: dict[str, Any], view: View) -> Candidate:
    return Candidate(
        move=view.parse_move(sent["move"]),
        text=inert(sent["text"]),
        chance=float(sent["chance"]),
        chance_margin=sent["chance_margin"] and float(sent["chance_margin"]),
        points=float(sent["points"]),
        points_margin=sent["points_margin"] and float(sent["points_margin"]),
        is_close=bool(sent["is_close"]),
        reasons=tuple(map(inert, sent["reasons"])),
    )


def _train(sent: dict[str, Any], view: View) -> TrainPlan:
    laid = read_tiles(sent["train"], view.rules.max_pip)
    train = tuple((first_half(tile), last_half(tile)) for tile in laid)
    return TrainPlan(train, parse_tiles(sent["spare"]), bool(sent["is_exact"]))


def _count(sent: dict[str, Any]) -> Count:
    return Count(*(int(sent[name]) for name in Count._fields))


def _holding(sent: dict[str, Any], view: View) -> Holding:
    if sent["seat"] not in range(view.rules.players):
        raise ValueError("no such seat")
    return Holding(
        seat=int(sent["seat"]),
        tiles=int(sent["tiles"]),
        lacks=tuple(map(int, sent["lacks"])),
        lacks_matador=bool(sent["lacks_matador"]),
        chances={parse_tile(tile): float(chance) for tile, chance in sent["chances"].items()},
    )
