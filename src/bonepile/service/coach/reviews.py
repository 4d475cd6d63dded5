"""Reading a record, and reviewing one of its hands."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from bonepile.coach import reviewing
from bonepile.coach.advice import report_of
from bonepile.coach.drills import drills_in_hand
from bonepile.coach.progress import summarise
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError, IllegalMoveError
from bonepile.game.deal import read_deal
from bonepile.game.hand import Hand
from bonepile.game.match import Match
from bonepile.game.move import move_text
from bonepile.game.notation.resolving import find_move
from bonepile.game.openings import opening_dict, read_opening
from bonepile.game.record.files import parse_json
from bonepile.game.view import View
from bonepile.i18n import msg
from bonepile.present.words import game_title
from bonepile.present.words.voice import Voice
from bonepile.service.coach.requests import HandRequest

Progress = Callable[[float], object]
"""Told the share of a job that is done."""

_LONGEST_NAME = 40


def record(file: bytes) -> dict[str, Any]:
    """Each hand of a record, in a form that stands alone, so that the server need keep nothing."""
    match = Match.from_record(parse_json(file))
    rules = match.rules
    made_by = reviewing.movers_by_hand(match)
    hands = [
        {
            **opening_dict(hand.opening),
            "deal": hand.deal.to_dict(rules),
            "moves": list(map(move_text, hand.moves)),
            "made_by": {at: _short(name) for at, name in made_by[hand.opening.hand_number].items()},
        }
        for hand in reviewing.chosen_hands(match, None)
    ]
    game = {"game": rules.game, "rules": rules.options, "names": list(map(_short, match.players))}
    return {"title": str(game_title(rules)), "game": game, "hands": hands}


def review(request: HandRequest, progress: Progress) -> dict[str, Any]:
    rules, names = request.rules_and_names()
    hand = _replayed(rules, request)
    reviewer = reviewing.Reviewer(hand, Voice(names, request.you), reviewing.USUAL_EFFORT, 0)
    for done, _ in enumerate(reviewer.run(request.made_by), 1):
        progress(done / len(hand.moves))
    found, seats = reviewer.findings(), range(rules.players)
    reports = [report_of(View(hand.seen_by(seat))) for seat in seats]
    by_seat = {
        "seen": [{"hand": report["hand"], "moves": report["moves"]} for report in reports],
        "summaries": [summarise([found], seat).to_dict() for seat in seats],
        "drills": [[one.to_dict() for one in drills_in_hand(hand, found, seat)] for seat in seats],
    }
    return {"review": found.to_dict() | by_seat}


def _short(name: str) -> str:
    return name[:_LONGEST_NAME].encode("utf-8", "replace").decode()


def _replayed(rules: Rules, request: HandRequest) -> Hand:
    opening = read_opening(rules, dict(request))
    deal = read_deal(rules, opening.hand_number, request.deal, opening.setup)
    hand = Hand(rules, deal, opening, [])
    for number, text in enumerate(request.moves, 1):
        try:
            hand.apply(find_move(hand.board, text))
        except BonepileError as error:
            cause = msg("Move {number}: {cause}", number=number, cause=error.message)
            raise IllegalMoveError(cause, error.code) from None
    return hand
