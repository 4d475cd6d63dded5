"""What the seat on turn must do, such as lead, cover a double, draw or pass. Compiled."""

from __future__ import annotations

from bonepile.engine.trains import TrainBoard
from bonepile.game.move import MoveKind
from bonepile.game.phrases import any_half
from bonepile.game.view import View
from bonepile.i18n import Message, msg, plural
from bonepile.present.words.voice import Voice


def duty(view: View, seat: int, voice: Voice) -> str | None:
    family, kinds = view.rules.family, [move.kind for move in view.legal_moves()]
    task = None
    if family == "trains":
        task = _on_trains(view, seat, voice, kinds)
    elif family == "feet":
        task = _open_foot(view)
    elif not view.ends:
        return str(_lead(view, voice.you == seat, kinds).filled(name=voice.names[seat]))
    elif kinds and not view.hand:
        return str(msg("A partner who is out only passes."))
    if kinds == ["draw"] or kinds == ["pass"]:
        stuck = _stuck(kinds[0], voice.you == seat).filled(name=voice.names[seat])
        return f"{task} {stuck}" if task else str(stuck)
    return str(task) if task else None


def _lead(view: View, is_you: bool, kinds: list[MoveKind]) -> Message:
    if not kinds:
        return msg("{name} leads.")
    if "pass" in kinds:
        if is_you:
            return msg("Lead any tile, or pass the lead to your partner.")
        return msg("{name} leads any tile, or passes the lead to a partner.")
    if len(kinds) == 1 and len(view.hand) > 1:
        tile = view.legal_moves()[0].tile
        if is_you:
            return msg("You lead {tile}, the highest double.", tile=tile)
        return msg("{name} leads {tile}, the highest double.", tile=tile)
    return msg("You lead any tile.") if is_you else msg("{name} leads any tile.")


def _stuck(kind: str, is_you: bool) -> Message:
    if is_you and kind == "draw":
        return msg("Nothing fits, so you must draw.")
    if is_you:
        return msg("Nothing fits, so you must pass.")
    if kind == "draw":
        return msg("Nothing fits, so {name} must draw.")
    return msg("Nothing fits, so {name} must pass.")


def _on_trains(view: View, seat: int, voice: Voice, kinds: list[MoveKind]) -> Message | None:
    board, name = view.board, voice.names[seat]
    assert isinstance(board, TrainBoard)
    if board.first_turns_left:
        return _first_turn(seat, voice, kinds)
    if board.must_start_own_train():
        if seat == voice.you:
            return msg("You must begin your own train first.")
        return msg("{name} must begin their own train first.", name=name)
    if board.has_free_tile:
        return msg("The double earns one more tile, on any open train.")
    return _open_double(view, voice)


def _first_turn(seat: int, voice: Voice, kinds: list[MoveKind]) -> Message:
    if seat == voice.you:
        if kinds == ["stop"]:
            return msg("First turn: nothing more fits your train, so stop.")
        return msg("First turn: you may lay a chain of tiles on your train, then stop.")
    name = voice.names[seat]
    if kinds == ["stop"]:
        return msg("First turn: nothing more fits {name}'s train.", name=name)
    return msg(
        "First turn: {name} may lay a chain of tiles on their own train, then stop.", name=name
    )


def _open_double(view: View, voice: Voice) -> Message | None:
    for train, end in zip(view.trains, view.ends, strict=True):
        if train.has_open_double and end.is_available:
            if train.owner is None:
                text = msg("The double {tile} on the Mexican train must be covered with {half}.")
            elif train.owner == voice.you:
                text = msg("The double {tile} on your train must be covered with {half}.")
            else:
                text = msg(
                    "The double {tile} on {name}'s train must be covered with {half}.",
                    name=voice.names[train.owner],
                )
            return text.filled(tile=end.tile, half=any_half(end.number))
    return None


def _open_foot(view: View) -> Message | None:
    for end in view.ends:
        if end.tile.is_double:
            if end.tile == view.engine:
                text = plural(
                    "The engine {tile} needs {count} more toe: {half}.",
                    "The engine {tile} needs {count} more toes, each {half}.",
                )
            else:
                text = plural(
                    "The foot on {tile} needs {count} more toe: {half}.",
                    "The foot on {tile} needs {count} more toes, each {half}.",
                )
            return text.filled(tile=end.tile, count=end.openings, half=any_half(end.number))
    return None
