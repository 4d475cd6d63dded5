"""Questions about one position: how it looks, what to play, and how good a move is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from bonepile import coach
from bonepile.coach.advice import Report, advise, cause_of, ending_text, own_train, told_by
from bonepile.coach.grading import judge
from bonepile.engine.position import distinct_moves
from bonepile.errors import AmbiguousMoveError, BonepileError
from bonepile.game.move import move_text
from bonepile.game.notation.spelling import number_trains
from bonepile.game.view import View
from bonepile.present.position import position as position_for_page
from bonepile.present.words import Commentary
from bonepile.present.words.voice import Voice
from bonepile.service.coach.requests import ReportRequest


def at_table(
    question: str, view: View, names: Sequence[str], bots: Sequence[str | None] | None
) -> dict[str, Any]:
    """The `tracker`, or else a hint."""
    if question == "tracker":
        return {"tracker": coach.track(view, bots=bots).to_dict()}
    train = own_train(view)
    return {"hint": coach.hint(view, names=names).to_dict(), "train": train and train.to_dict()}


def position(request: ReportRequest) -> dict[str, Any]:
    """What the table widget draws. An entry with several meanings gives `choices` in its place."""
    report, names = request.report_and_names()
    view = report.view(request.moves)
    if request.entry is not None:
        try:
            view = report.view([*request.moves, number_trains(request.entry, names)])
        except AmbiguousMoveError as error:
            return {"choices": _meanings(report, request.moves, error.choices, names)}
        except BonepileError as error:
            raise BonepileError(cause_of(error), error.code) from None
    says = Commentary(view, names, second_person=request.is_mine)
    # The widget names every seat of a person who has several, and calls a lone one "You".
    people = range(len(names)) if request.is_mine else [0] * len(names)
    return position_for_page(view, says, request.layout) | {
        "seats": [
            {"kind": "human", "name": name, "person": person, "connected": True}
            for name, person in zip(names, people, strict=True)
        ],
        "moves": told_by(view),
        "idle_move": _idle_move(view),
        "ending": ending_text(view, names) if view.hand_over else None,
    }


def _idle_move(view: View) -> str | None:
    """What the seat on turn does if it lays no tile."""
    board = view.board
    if view.hand_over or not (board.end_count or board.may_pass_lead):
        return None
    return move_text(board.idle_move()) if board.end_count else "pass"


def _meanings(
    report: Report, moves: list[str], choices: Sequence[str], names: Sequence[str]
) -> dict[str, str]:
    """Each choice in words. Of those that lead to the same position, only the first is listed."""
    views = [report.view([*moves, choice]) for choice in choices]
    after = {view.history[-1].move.code: view for view in views}
    return {
        move_text(move): str(Commentary(after[move], names).event(after[move].history[-1]))
        for move in distinct_moves(report.view(moves).board, list(after))
    }


def advice(request: ReportRequest) -> dict[str, Any]:
    report, names = request.report_and_names()
    return advise(report.view(request.moves), names).to_dict()


def verdict(request: ReportRequest) -> dict[str, Any]:
    """The grade of the move `entry`, as a review would give it."""
    report, names = request.report_and_names()
    view = report.view(request.moves)
    voice = Voice(names, view.seat if request.is_mine else None)
    return judge(view, view.parse_move(number_trains(request.entry or "", names)), voice).to_dict()
