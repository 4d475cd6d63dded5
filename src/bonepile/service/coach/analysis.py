"""What only the analysis board asks: where listed tiles lie, and the computer's replies."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field

from bonepile.bots import DEFAULT_OPPONENT, bot
from bonepile.coach.advice import told_by
from bonepile.engine import moves
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import UNKNOWN, upright
from bonepile.errors import AmbiguousMoveError
from bonepile.game.notation.parsing import TypedMove, read_move, read_tiles, split_moves
from bonepile.game.table_reading import laid_out
from bonepile.game.tile import tile_of
from bonepile.i18n import Message, msg
from bonepile.present.words import places
from bonepile.present.words.voice import Voice
from bonepile.service.coach.requests import GameRequest, ReportRequest, Text
from bonepile.service.requests import Word

_THINKING_SECONDS = 0.15


class TableRequest(GameRequest):
    hand: Text
    table: Annotated[str, Field(max_length=4000)]
    hand_number: int = 0


class ReplyRequest(ReportRequest):
    bot: Word = DEFAULT_OPPONENT
    seed: int | None = None


def table(request: TableRequest) -> dict[str, Any]:
    """The listed tiles as full moves; or, if one is in doubt, a list for each of its places."""
    rules, names = request.rules_and_names()
    held = len(read_tiles(request.hand, rules.max_pip))
    try:
        laid = laid_out(rules, request.table, request.hand_number)
    except AmbiguousMoveError as error:
        listed = split_moves(request.table, rules.max_pip)
        tiles = [upright(read_move(text, rules.max_pip).tile) for text in listed]
        choices = {}
        for choice in error.choices:
            typed = read_move(choice, rules.max_pip)
            listed[tiles.index(upright(typed.tile))] = choice
            choices[" ".join(listed)] = str(_place_of(rules, typed, Voice(names, you=0)))
        return {"choices": choices}
    return {"table": " ".join(map(str, laid)), "held": held}


def _place_of(rules: Rules, typed: TypedMove, voice: Voice) -> Message:
    if typed.train != UNKNOWN:
        owner = None if typed.train == moves.MEXICAN else typed.train
        return places.play_on_train(tile_of(typed.tile), owner, None, voice)
    play = places.play_on_tile(rules.join_sum, moves.on_end(typed.tile, typed.end))
    return msg("{play}, next to {tile}", play=play, tile=tile_of(typed.end))


def reply(request: ReplyRequest) -> dict[str, Any]:
    """The moves up to the seat's next turn, after its own `entry` if it makes one.

    Nothing is kept between requests, so each deals the unseen tiles afresh, in a way that fits all
    that has been played, drawn and passed.
    """
    report, _ = request.report_and_names()
    match = report.view(request.moves).sample(request.seed)
    player = bot(request.bot, request.seed, think=_THINKING_SECONDS)
    if request.entry is not None:
        match.play(request.entry)
    while match.turn is not None and match.turn != report.seat:
        match.play(player.choose(match.view(match.turn)))
    return {"moves": told_by(match.view(report.seat))}
