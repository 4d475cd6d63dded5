"""The parts of a view as JSON-ready data, and back. Compiled."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from bonepile.engine.sight import Sight
from bonepile.engine.tiles import upright
from bonepile.game.move import Move, move_text
from bonepile.game.notation.parsing import parse_tiles, read_move, read_tiles
from bonepile.game.numbers import check_seat
from bonepile.game.openings import opening_dict, read_opening
from bonepile.game.options import rules_from
from bonepile.game.reported_moves import after_report, first_sight
from bonepile.game.result import HandResult, ScoreItem
from bonepile.game.tabletop import End, Event, Train
from bonepile.game.tile import oriented_text, tile_text

if TYPE_CHECKING:
    from bonepile.game.view import View

_BY_SEAT = ("winners", "pips", "play_points", "points", "scores", "went_out", "level")


def lasting_dict(view: View, results: list[dict[str, Any]]) -> dict[str, Any]:
    """The keys that change only when a hand is dealt or ends. `results` are the latest ones."""
    rules, engine = view.rules, view.engine
    return {
        "game": rules.game,
        "rules": rules.options,
        "seat": view.seat,
        "hand_number": view.hand_number,
        "leader": view.leader,
        "opening": opening_dict(view.sight.opening),
        "anticlockwise": rules.anticlockwise,
        "engine": tile_text(engine) if engine else None,
        "result": results[-1] if view.result else None,
        "results": results,
    }


def position_dict(view: View, legal: tuple[Move, ...]) -> dict[str, Any]:
    """The other keys, but for `history`."""
    board, outcome, turn = view.board, view.outcome, view.turn
    return {
        "turn": turn,
        "hand": [tile_text(tile) for tile in view.hand],
        "legal_moves": [move_text(move.code) for move in legal],
        "tile_counts": list(board.tile_counts),
        "boneyard_count": board.boneyard_count(),
        "ends": [_end_dict(end) for end in view.ends],
        "trains": [_train_dict(train) for train in view.trains],
        "count": view.count,
        "scores": list(view.scores),
        "hand_over": turn is None,
        "is_over": outcome is not None,
        "winners": list(outcome.winners) if outcome else [],
        "outcome": outcome.to_dict() if outcome else None,
    }


def _end_dict(end: End) -> dict[str, Any]:
    return {
        "name": end.name,
        "tile": tile_text(end.tile),
        "number": end.number,
        "needs": end.needs,
        "openings": end.openings,
        "unopened_arms": end.unopened_arms,
        "count": end.count,
        "is_available": end.is_available,
    }


def _train_dict(train: Train) -> dict[str, Any]:
    return {
        "name": train.name,
        "owner": train.owner,
        "has_marker": train.has_marker,
        "has_open_double": train.has_open_double,
    }


def event_dict(event: Event) -> dict[str, Any]:
    written: dict[str, Any] = {"seat": event.seat, "move": move_text(event.move.code)}
    if event.drawn:
        written["drawn"] = tile_text(event.drawn)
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
