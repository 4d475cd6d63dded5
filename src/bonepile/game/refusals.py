"""Why a move is refused, in a player's words. No reason rests on another seat's tiles."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.engine import moves
from bonepile.engine.board import NOBODY, Board
from bonepile.engine.feet import FootBoard
from bonepile.engine.tiles import UNKNOWN
from bonepile.engine.trains import TrainBoard
from bonepile.errors import IllegalMoveError
from bonepile.game.board_parts import ends_of
from bonepile.game.move import train_name
from bonepile.game.notation.parsing import TypedMove
from bonepile.game.phrases import any_half, half_name, number_word
from bonepile.game.tabletop import End
from bonepile.game.tile import Tile, oriented_text, tile_of
from bonepile.i18n import Message, msg, one_of, plural


def hand_is_over() -> IllegalMoveError:
    return IllegalMoveError(msg("This hand is over."), "hand-over")


def match_is_over() -> IllegalMoveError:
    return IllegalMoveError(msg("The match is over."), "match-over")


def must_lead() -> IllegalMoveError:
    return IllegalMoveError(msg("The hand begins with a lead: lay a tile."), "must-lead")


def already_led() -> IllegalMoveError:
    return IllegalMoveError(msg("That move is a lead, and this hand has begun."), "already-led")


def of_word(board: Board, word: int) -> IllegalMoveError:
    """Why `draw`, `pass` or `stop` is not legal."""
    legal = board.legal()
    if moves.kind_of(legal[0]) == moves.LEAD:
        return must_lead()
    if moves.STOP in legal:
        why = msg("You have begun your train: lay another tile, or end your turn with stop.")
        return IllegalMoveError(why, "must-stop")
    if word == moves.STOP:
        why = msg("Stop only ends a first turn in Mexican Train, after at least one tile.")
        return IllegalMoveError(why, "cannot-stop")
    if word == moves.DRAW and board.teams and not board.tile_counts[board.turn]:
        return IllegalMoveError(msg("A partner who is out only passes."), "cannot-draw")
    if word == moves.DRAW and not board.can_draw():
        return IllegalMoveError(_why_no_draw(board), "cannot-draw")
    if legal == [moves.DRAW]:
        return IllegalMoveError(msg("Nobody may pass while they can draw."), "must-draw")
    if word == moves.DRAW:
        return IllegalMoveError(msg("You hold a tile that fits, so you cannot draw."), "must-play")
    return IllegalMoveError(msg("You hold a tile that fits, so you cannot pass."), "must-play")


def _why_no_draw(board: Board) -> Message:
    if not board.draws_allowed:
        return msg("There is no drawing in this game.")
    if not board.boneyard_count():
        return msg("The boneyard is empty.")
    if not board.drawable_count():
        return plural(
            "Nobody may draw the boneyard's last {count} tile.",
            "Nobody may draw the boneyard's last {count} tiles.",
            count=board.boneyard_count(),
        )
    return msg("You have had your one draw this turn.")


def of_absent_tile(board: Board, tile: int) -> IllegalMoveError:
    if board.is_laid(tile):
        why = msg("{tile} is already on the table.", tile=tile_of(tile))
        return IllegalMoveError(why, "already-laid")
    return IllegalMoveError(msg("You do not hold {tile}.", tile=tile_of(tile)), "not-in-hand")


def of_lead(typed: TypedMove, legal: Sequence[int]) -> IllegalMoveError:
    if typed.names_a_place:
        why = msg("The table is empty, so the lead needs no end: just {tile}.")
        return IllegalMoveError(why.filled(tile=tile_of(typed.tile)), "no-such-end")
    why = msg("The highest double must be led, and that is {tile}.", tile=tile_of(legal[0]))
    return IllegalMoveError(why, "must-lead-double")


def of_missing_end(board: Board, typed: TypedMove) -> IllegalMoveError:
    if typed.train != UNKNOWN:
        missing = msg("There is no train {train}.", train=train_name(typed.train))
    elif typed.number != UNKNOWN:
        shown = any_half(typed.number) if typed.number <= board.max_pip else typed.number
        missing = msg("No open end shows {half}.", half=shown)
    else:
        missing = msg("{end} is not an open end.", end=oriented_text(typed.end))
    ends = [
        f"{end.name} ({end.number})" if isinstance(board, TrainBoard) else end.name
        for end in ends_of(board)
        if end.is_available
    ]
    where = msg("You can play on {ends}.", ends=one_of(ends)) if ends else msg("No end is open.")
    both = Message("{missing} {where}", {"missing": missing, "where": where})
    return IllegalMoveError(both, "no-such-end")


def of_placement(board: Board, tile: Tile, named: Sequence[End]) -> IllegalMoveError:
    """Why a tile in hand goes on none of the ends that were named."""
    available = [end for end in named if end.is_available]
    is_barred = any(end.needs in tile for end in named)
    if named and (is_barred or not available):
        return _of_barred_end(board)
    if board.join_sum:
        return _of_wrong_sum(board, tile, available)
    numbers = list(dict.fromkeys(end.number for end in available))
    if not numbers:
        return IllegalMoveError(msg("No end is open."), "does-not-fit")
    return IllegalMoveError(_misfit(tile, numbers, list(map(any_half, numbers))), "does-not-fit")


def _misfit(tile: Tile, numbers: Sequence[int], wanted: Sequence[Message]) -> Message:
    if len(wanted) == 1:
        why = msg("An open {end} needs {halves}; {tile} has none.")
    elif len(numbers) == 1:
        why = msg("An open {end} needs {halves}; {tile} has neither.")
    elif len(wanted) == 2:
        why = msg("The open ends need {halves}; {tile} has neither.")
    else:
        why = msg("The open ends need {halves}; {tile} has none of them.")
    return why.filled(end=half_name(numbers[0]), halves=one_of(wanted), tile=tile)


def _of_wrong_sum(board: Board, tile: Tile, ends: Sequence[End]) -> IllegalMoveError:
    matched = [end for end in ends if end.number in tile]
    needs = {end.number: end.needs for end in matched or ends}
    if halves := [any_half(half) for half in needs.values() if half is not None]:
        why = _misfit(tile, list(needs), [*halves, msg("a matador")])
    else:
        why = msg("Only a matador goes on a blank, and {tile} is not one.", tile=tile)
    if not matched:
        return IllegalMoveError(why, "does-not-fit")
    # Translators: {why} is a whole sentence.
    why = msg("Ends add to {total} here. {why}", total=number_word(board.join_sum), why=why)
    return IllegalMoveError(why, "matched-by-habit")


def _of_barred_end(board: Board) -> IllegalMoveError:
    first = next(end for end in ends_of(board) if end.is_available)
    values = {"tile": first.tile, "train": first.name, "half": any_half(first.number)}
    if isinstance(board, FootBoard):
        why = plural(
            "The foot on {tile} comes first: it needs {count} more toe, and a toe needs {half}.",
            "The foot on {tile} comes first: it needs {count} more toes, and a toe needs {half}.",
            count=first.openings,
        )
        return IllegalMoveError(why.filled(**values), "must-finish-foot")
    assert isinstance(board, TrainBoard)
    if board.first_turns_left:
        why = msg(
            "In your first turn you play only on your own train, {train}, which needs {half}."
        )
        return IllegalMoveError(why.filled(**values), "own-train-only")
    if board.must_start_own_train():
        why = msg("You must begin your own train first, {train}, which needs {half}.")
        return IllegalMoveError(why.filled(**values), "own-train-only")
    if board.train_to_cover() != NOBODY:
        why = msg("The open double {tile} on {train} must be covered first, with {half}.")
        return IllegalMoveError(why.filled(**values), "must-cover-double")
    why = msg("Another player's train is open to you only while it has a marker.")
    return IllegalMoveError(why, "train-closed")
