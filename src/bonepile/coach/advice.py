"""Advice for a game at a real table: the hint, the tracker and the best train, from a report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bonepile.coach.hints import Hint, hint
from bonepile.coach.tile_holders import possible_holders
from bonepile.coach.tracking import Tracker, track
from bonepile.coach.trains import TrainPlan, plan_train
from bonepile.engine.board import OUT, TARGET_REACHED
from bonepile.engine.opening import copy_board
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.scoring.settlement import Settlement
from bonepile.errors import BonepileError, RulesError
from bonepile.game.notation.parsing import read_tiles
from bonepile.game.numbers import check_seat
from bonepile.game.openings import opening_dict, read_opening
from bonepile.game.options import rules_from
from bonepile.game.reported_moves import after_report, first_sight
from bonepile.game.result import result_of
from bonepile.game.tile import tiles_of
from bonepile.game.view import View
from bonepile.i18n import msg, plural
from bonepile.present.words.results import headline
from bonepile.present.words.voice import Voice

CONTRADICTION = msg(
    "No deal fits these moves: somebody drew or passed while holding a play, or the wrong player "
    "led. If an entry is wrong, undo it. Until then, draws and passes are taken to prove nothing."
)


class Report(NamedTuple):
    """How a hand began, as one of its players tells it."""

    rules: Rules
    hand: str | Sequence[str]
    seat: int = 0
    leader: int = 0
    hand_number: int = 0
    scores: Sequence[int] | None = None
    lead_by: str | None = None
    setup: Mapping[str, Any] | None = None
    """For a hand taken up in the middle: its table and counts. `hand` is then the tiles held."""

    def view(self, moves: Sequence[str]) -> View:
        if not self.setup:
            self._check_size()
        opening = read_opening(self.rules, self._asdict())
        sight = first_sight(self.rules, opening, check_seat(self.rules, self.seat), self.hand)
        return View(after_report(sight, moves))

    def _check_size(self) -> None:
        count, size = len(read_tiles(self.hand, self.rules.max_pip)), self.rules.hand_size
        if count != size:
            refusal = plural(
                "That is {count} tile, but each player is dealt {size}.",
                "That is {count} tiles, but each player is dealt {size}.",
                count=count,
                size=size,
            )
            raise RulesError(refusal, "bad-deal")


def told_by(view: View) -> list[str]:
    """The hand's moves as the view's seat would report them."""
    return [f"draw={event.drawn}" if event.drawn else str(event.move) for event in view.history]


def report_of(view: View) -> dict[str, Any]:
    """The view as JSON-ready data that stands alone, which `view_of` reads."""
    return {
        "game": view.rules.game,
        "rules": view.rules.options,
        "seat": view.seat,
        **opening_dict(view.sight.opening),
        "hand": " ".join(map(str, tiles_of(view.sight.dealt))),
        "moves": told_by(view),
    }


def view_of(report: Mapping[str, Any]) -> View:
    rules = rules_from(report.get("game", "matador"), report.get("rules", {}))
    opening = {part: report[part] for part in Report._fields[1:] if part in report}
    return Report(rules, **opening).view(report.get("moves", ()))


def cause_of(error: BonepileError) -> str:
    """The message without the move's number, for somebody who has just entered that move."""
    return str(error.cause or error)


@dataclass(frozen=True, slots=True)
class Advice:
    view: View
    tracker: Tracker
    hint: Hint | None
    """None unless the seat is on turn."""
    train: TrainPlan | None
    """The best run for the seat's own train, in Mexican Train."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "view": self.view.to_dict(),
            "tracker": self.tracker.to_dict(),
            "hint": self.hint.to_dict() if self.hint else None,
            "train": self.train.to_dict() if self.train else None,
            "warning": None if self.tracker.is_consistent else str(CONTRADICTION),
        }


def advise(
    view: View, names: Sequence[str], *, seed: int = 0, playouts: int | None = None
) -> Advice:
    is_on_turn = bool(view.legal_moves())
    return Advice(
        view=view,
        hint=hint(view, names=names, seed=seed, playouts=playouts) if is_on_turn else None,
        tracker=track(view, bots=[None] * view.rules.players, seed=seed, deals=playouts),
        train=own_train(view),
    )


def own_train(view: View) -> TrainPlan | None:
    if not view.trains or view.seat is None or view.hand_over:
        return None
    return plan_train(view.hand, view.ends[view.seat].number)


def ending_text(view: View, names: Sequence[str]) -> str:
    """Who won a finished hand, as far as one seat can tell. It is scored on a deal that fits."""
    sampler, board = Sampler(view.sight, Rng(0)), copy_board(view.board)
    sampler.fill(board)
    result, voice = result_of(Settlement(board)), Voice(names, view.seat)
    all_are_placed = all(len(seats) == 1 for seats in possible_holders(sampler).values())
    if not (all_are_placed or board.ending in (OUT, TARGET_REACHED)):
        verdict = str(msg("Count the pips to see who wins it."))
    elif result.winners:
        theirs = plural("{names} wins the hand.", "{names} win the hand.")
        verdict = voice.say(result.winners, msg("You win the hand."), theirs)
    else:
        verdict = str(msg("The pips are level, so nobody scores."))
    return f"{headline(view.rules, result, voice)} {verdict}"
