"""Why a move is refused, in a player's words. No reason rests on another seat's tiles."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.engine import moves
from bonepile.engine.board import NOBODY, Board
from bonepile.engine.feet import FootBoard
from bonepile.engine.tiles import UNKNOWN
from bonepile.engine.trains import TrainBoard
from bonepile.errors import IllegalMoveError
from bonepile.game.move import train_name
from bonepile.game.notation.parsing import TypedMove
from bonepile.game.phrases import a_half, counted, half_name, listed, number_word, sentence_case
from bonepile.game.tabletop import End, ends_of
from bonepile.game.tile import Tile, oriented_text, tile_of


def hand_is_over() -> IllegalMoveError:
    return IllegalMoveError("This hand is over.", "hand-over")


def match_is_over() -> IllegalMoveError:
    return IllegalMoveError("The match is over.", "match-over")


def must_lead() -> IllegalMoveError:
    return IllegalMoveError("The hand begins with a lead: lay a tile.", "must-lead")


def already_led() -> IllegalMoveError:
    return IllegalMoveError("That move is a lead, and this hand has begun.", "already-led")


def of_word(board: Board, word: int) -> IllegalMoveError:
    """Why `draw`, `pass` or `stop` is not legal."""
    legal = board.legal()
    if moves.kind_of(legal[0]) == moves.LEAD:
        return must_lead()
    if moves.STOP in legal:
        return IllegalMoveError(
            "You have begun your train: lay another tile, or end your turn with stop.", "must-stop"
        )
    if word == moves.STOP:
        return IllegalMoveError(
            "Stop only ends a first turn in Mexican Train, after at least one tile.", "cannot-stop"
        )
    if word == moves.DRAW and not board.can_draw():
        return IllegalMoveError(_why_no_draw(board), "cannot-draw")
    if legal == [moves.DRAW]:
        return IllegalMoveError("Nobody may pass while they can draw.", "must-draw")
    verb = "draw" if word == moves.DRAW else "pass"
    return IllegalMoveError(f"You hold a tile that fits, so you cannot {verb}.", "must-play")


def _why_no_draw(board: Board) -> str:
    if not board.draws_allowed:
        return "There is no drawing in this game."
    if not board.boneyard_count():
        return "The boneyard is empty."
    if not board.drawable_count():
        return f"Nobody may draw the boneyard's last {counted(board.boneyard_count(), 'tile')}."
    return "You have had your one draw this turn."


def of_absent_tile(board: Board, tile: int) -> IllegalMoveError:
    if board.is_laid(tile):
        return IllegalMoveError(f"{tile_of(tile)} is already on the table.", "already-laid")
    return IllegalMoveError(f"You do not hold {tile_of(tile)}.", "not-in-hand")


def of_lead(typed: TypedMove, legal: Sequence[int]) -> IllegalMoveError:
    if typed.names_a_place:
        return IllegalMoveError(
            f"The table is empty, so the lead needs no end: just {tile_of(typed.tile)}.",
            "no-such-end",
        )
    return IllegalMoveError(
        f"The highest double must be led, and that is {tile_of(legal[0])}.", "must-lead-double"
    )


def of_missing_end(board: Board, typed: TypedMove) -> IllegalMoveError:
    if typed.train != UNKNOWN:
        missing = f"There is no train {train_name(typed.train)}"
    elif typed.number != UNKNOWN:
        missing = f"No open end shows {a_half(typed.number)}"
    else:
        missing = f"{oriented_text(typed.end)} is not an open end"
    ends = [
        f"{end.name} ({end.number})" if isinstance(board, TrainBoard) else end.name
        for end in ends_of(board)
        if end.is_available
    ]
    where = f"You can play on {listed(ends)}." if ends else "No end is open."
    return IllegalMoveError(f"{missing}. {where}", "no-such-end")


def of_placement(board: Board, tile: Tile, named: Sequence[End]) -> IllegalMoveError:
    """Why a tile in hand goes on none of the ends that were named."""
    available = [end for end in named if end.is_available]
    is_barred = any(end.needs in tile for end in named)
    if named and (is_barred or not available):
        return _of_barred_end(board)
    if board.join_sum:
        return _of_wrong_sum(board, tile, available)
    numbers = list(dict.fromkeys(end.number for end in available))
    if len(numbers) == 1:
        need = f"An open {half_name(numbers[0])} needs {a_half(numbers[0])}"
        return IllegalMoveError(f"{need}; {tile} has none.", "does-not-fit")
    if not numbers:
        return IllegalMoveError("No end is open.", "does-not-fit")
    return IllegalMoveError(
        f"The open ends need {listed(map(a_half, numbers))}; {tile} has {_none_of(len(numbers))}.",
        "does-not-fit",
    )


def _none_of(count: int) -> str:
    return "neither" if count == 2 else "none of them"


def _of_wrong_sum(board: Board, tile: Tile, ends: Sequence[End]) -> IllegalMoveError:
    matched = [end for end in ends if end.number in tile]
    needs = {end.number: end.needs for end in matched or ends}
    answers = [a_half(answer) for answer in needs.values() if answer is not None]
    if not answers:
        reason = f"only a matador goes on a blank, and {tile} is not one."
    else:
        subject = f"an open {half_name(next(iter(needs)))} needs"
        reason = (
            f"{subject if len(needs) == 1 else 'the open ends need'} "
            f"{listed([*answers, 'a matador'])}; {tile} has {_none_of(len(answers) + 1)}."
        )
    if matched:
        return IllegalMoveError(
            f"Ends add to {number_word(board.join_sum)} here: {reason}", "matched-by-habit"
        )
    return IllegalMoveError(sentence_case(reason), "does-not-fit")


def _of_barred_end(board: Board) -> IllegalMoveError:
    first = next(end for end in ends_of(board) if end.is_available)
    if isinstance(board, FootBoard):
        return IllegalMoveError(
            f"The foot on {first.tile} comes first: it needs "
            f"{counted(first.openings, 'more toe')}, and a toe needs {a_half(first.number)}.",
            "must-finish-foot",
        )
    assert isinstance(board, TrainBoard)
    if board.first_turns_left:
        return IllegalMoveError(
            f"In your first turn you play only on your own train, {first.name}, "
            f"which needs {a_half(first.number)}.",
            "own-train-only",
        )
    if board.train_to_cover() != NOBODY:
        return IllegalMoveError(
            f"The open double {first.tile} on {first.name} must be covered first, "
            f"with {a_half(first.number)}.",
            "must-cover-double",
        )
    return IllegalMoveError(
        "Another player's train is open to you only while it has a marker.", "train-closed"
    )
