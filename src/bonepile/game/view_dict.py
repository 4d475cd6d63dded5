"""The parts of a view as JSON-ready data, and back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from bonepile.engine.sight import Sight
from bonepile.engine.tiles import upright
from bonepile.game.move import move_text
from bonepile.game.notation.parsing import parse_tiles, read_move, read_tiles
from bonepile.game.numbers import check_seat
from bonepile.game.openings import read_opening
from bonepile.game.options import rules_from
from bonepile.game.reported_moves import after_report, first_sight
from bonepile.game.result import HandResult, ScoreItem
from bonepile.game.tabletop import End, Event, Train
from bonepile.game.tile import oriented_text

_BY_SEAT = ("winners", "pips", "play_points", "points", "scores", "went_out", "level")


def end_dict(end: End) -> dict[str, Any]:
    return {
        "name": end.name,
        "tile": str(end.tile),
        "number": end.number,
        "needs": end.needs,
        "openings": end.openings,
        "unopened_arms": end.unopened_arms,
        "count": end.count,
        "is_available": end.is_available,
    }


def train_dict(train: Train) -> dict[str, Any]:
    return {
        "name": train.name,
        "owner": train.owner,
        "has_marker": train.has_marker,
        "has_open_double": train.has_open_double,
    }


def event_dict(event: Event) -> dict[str, Any]:
    written: dict[str, Any] = {"seat": event.seat, "move": move_text(event.move.code)}
    if event.drawn:
        written["drawn"] = str(event.drawn)
    if event.points:
        written["points"] = event.points
    if event.items:
        written["items"] = [item.to_dict() for item in event.items]
    return written


def read_sight(data: Mapping[str, Any]) -> Sight:
    """The moves are replayed and checked. What follows from them is worked out again."""
    rules = rules_from(data["game"], data["rules"])
    seat = None if data["seat"] is None else check_seat(rules, data["seat"])
    opening = read_opening(rules, data["opening"])
    history = data["history"]
    own = [event for event in history if event["seat"] == seat]
    laid = [read_move(event["move"], rules.max_pip) for event in own]
    held = {*read_tiles(data["hand"], rules.max_pip), *(m.tile for m in laid if m.word < 0)}
    drawn = read_tiles([event["drawn"] for event in own if "drawn" in event], rules.max_pip)
    dealt = sorted(set(map(upright, held)).difference(map(upright, drawn)))
    return after_report(
        first_sight(rules, opening, seat, list(map(oriented_text, dealt))),
        [f"draw={event['drawn']}" if "drawn" in event else event["move"] for event in history],
    )


def read_result(data: Mapping[str, Any]) -> HandResult:
    return HandResult(
        reason=data["reason"],
        tiles_left=tuple(map(parse_tiles, data["tiles_left"])),
        counted=int(data["counted"]),
        hand_number=int(data["hand_number"]),
        items=tuple(
            ScoreItem(item["kind"], tuple(map(int, item["side"])), int(item["points"]))
            for item in data["items"]
        ),
        winner=data["winner"],
        leader=data["leader"],
        blocker=data["blocker"],
        **{name: tuple(map(int, data[name])) for name in _BY_SEAT},
    )
