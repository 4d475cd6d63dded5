"""What the coach's processes do. Each job gives JSON, ready to send."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import asdict
from typing import Any

from pydantic_core import to_json

from bonepile import coach
from bonepile.bots.search.budget import Budget
from bonepile.coach import hints, reviewing
from bonepile.coach.advice import Report, advise, cause_of, own_train, told_by
from bonepile.coach.arguments import seat_names
from bonepile.coach.evaluation import weigh
from bonepile.coach.puzzles import puzzle_numbered
from bonepile.coach.reasons import reasons_for
from bonepile.coach.scorepad import Entry, score_pad
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.errors import AmbiguousMoveError, BonepileError, IllegalMoveError
from bonepile.game.deal import read_deal
from bonepile.game.hand import Hand
from bonepile.game.match import Match
from bonepile.game.move import move_text
from bonepile.game.notation.resolving import find_move
from bonepile.game.options import rules_from
from bonepile.game.record.files import parse_json
from bonepile.game.report import checked_opening
from bonepile.game.tile import oriented_text
from bonepile.game.view import View
from bonepile.present.layout import lay_out
from bonepile.present.position import words_of
from bonepile.present.words import Commentary, game_title
from bonepile.server.coaching import bodies

_LONGEST_NAME = 40


def hint(view: View, names: list[str]) -> bytes:
    train = own_train(view)
    found = coach.hint(view, names=names)
    return to_json({"hint": found.to_dict(), "train": train and train.to_dict()})


def tracker(view: View, _: list[str]) -> bytes:
    return to_json({"tracker": coach.track(view).to_dict()})


def position(order: bodies.Report) -> bytes:
    """What the table widget draws. An entry with several meanings gives `choices` in its place."""
    report, names = _report(order)
    view = report.view(order.moves)
    if order.entry is not None:
        try:
            view = report.view([*order.moves, order.entry])
        except AmbiguousMoveError as error:
            meanings = [report.view([*order.moves, choice]) for choice in error.choices]
            texts = [Commentary(one, names).event(one.history[-1]) for one in meanings]
            return to_json({"choices": dict(zip(error.choices, texts, strict=True))})
        except BonepileError as error:
            raise BonepileError(cause_of(error), error.code) from None
    says = Commentary(view, names)
    can_idle = view.turn is not None and (view.history or view.rules.is_round_game)
    seats = [
        {"kind": "human", "name": name, "person": seat, "connected": True}
        for seat, name in enumerate(names)
    ]
    return to_json(
        {
            "view": view.to_dict(),
            "layout": lay_out(view, order.layout).to_dict(),
            "words": words_of(view, says) | {"events": says.events()},
            "seats": seats,
            "moves": told_by(view),
            "idle_move": move_text(view._board.idle_move()) if can_idle else None,
        }
    )


def advice(order: bodies.Report) -> bytes:
    report, names = _report(order)
    return to_json(advise(report.view(order.moves), names).to_dict())


def verdict(order: bodies.Report) -> bytes:
    """The grade of the move `entry`, as a review would give it."""
    report, names = _report(order)
    view = report.view(order.moves)
    move = view.parse_move(order.entry or "")._code
    weighing = weigh(view, Budget(*hints.USUAL_EFFORT), Rng(0), played=move)
    return to_json(reviewing.choice_in(view, weighing, move, names).to_dict())


def puzzle(number: int, guess: str | None) -> bytes:
    found = puzzle_numbered(number)
    view, listed = found.view, list(found.chances)
    names = seat_names(view.rules, None)
    moves = [view.parse_move(text) for text in listed]
    reasons = reasons_for(view, [move._code for move in moves], names)
    candidates = [
        {
            "move": text,
            "text": Commentary(view, names).move(move),
            "chance": found.chances[text],
            "reasons": reasons[move._code],
        }
        for text, move in zip(listed, moves, strict=True)
    ]
    return to_json(
        {
            "guess": guess and found.listed_as(guess),
            "obvious": found.listed_as(found.obvious),
            "candidates": candidates,
            "deals": found.deals,
        }
    )


def score(order: bodies.Pad) -> bytes:
    rules, names = _game(order)
    entries = [Entry(entry.left, entry.out, entry.fives) for entry in order.entries]
    return to_json(asdict(score_pad(rules, names, entries)) | {"title": game_title(rules)})


def record(file: bytes) -> bytes:
    """Each hand of a record, in a form that stands alone, so that the server need keep nothing."""
    match = Match.from_record(parse_json(file))
    rules = match.rules
    names = [name[:_LONGEST_NAME].encode("utf-8", "replace").decode() for name in match.players]
    hands = [
        {
            **hand.opening._asdict(),
            "deal": hand.deal.to_dict(rules),
            "moves": list(map(move_text, hand.moves)),
        }
        for hand in reviewing.chosen_hands(match, None)
    ]
    game = {"game": rules.game, "rules": rules.options, "names": names}
    return to_json({"title": game_title(rules), "game": game, "hands": hands})


def review(order: bodies.RecordedHand) -> Generator[float, None, bytes]:
    rules, names = _game(order)
    hand = _replayed(rules, order)
    reviewer = reviewing.Reviewer(hand, names, reviewing.USUAL_EFFORT, 0)
    for done, _ in enumerate(reviewer.run(), 1):
        yield done / len(hand.moves)
    seen: list[dict[str, Any]] = []
    for sight in map(hand.seen_by, range(rules.players)):
        dealt = " ".join(map(oriented_text, sight.dealt))
        seen.append({"hand": dealt, "moves": told_by(View(sight))})
    return to_json({"review": reviewer.findings().to_dict() | {"seen": seen}})


def _game(order: bodies.Game) -> tuple[Rules, tuple[str, ...]]:
    rules = rules_from(order.game, order.rules)
    return rules, seat_names(rules, order.names)


def _report(order: bodies.Report) -> tuple[Report, tuple[str, ...]]:
    rules, names = _game(order)
    return Report(
        rules, order.hand, order.seat, order.leader, order.hand_number, order.scores
    ), names


def _replayed(rules: Rules, order: bodies.RecordedHand) -> Hand:
    opening = checked_opening(rules, order.hand_number, order.leader, order.scores)
    hand = Hand(rules, read_deal(rules, opening.hand_number, order.deal), opening, [])
    for place, text in enumerate(order.moves, 1):
        try:
            hand.apply(find_move(hand.board, text))
        except BonepileError as error:
            raise IllegalMoveError(f"Move {place}: {error}", error.code) from None
    return hand
