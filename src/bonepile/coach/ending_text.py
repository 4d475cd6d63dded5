"""Who won a hand at a real table, as far as one seat can tell."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.coach.whereabouts import possible_holders
from bonepile.engine.board import OUT, TARGET_REACHED
from bonepile.engine.opening import copy_board
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.scoring.settlement import Settlement
from bonepile.game.result import result_of
from bonepile.game.view import View
from bonepile.i18n import msg, plural
from bonepile.present.words.results import headline
from bonepile.present.words.voice import Voice


def ending_text(view: View, names: Sequence[str]) -> str:
    """The hand must be over. It is scored on one deal that fits, and only what is sure is told."""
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
