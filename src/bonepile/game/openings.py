"""Where a hand begins, if that is not the first deal of a match: checked, written and read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from bonepile.engine.bits import positions
from bonepile.engine.board import Board
from bonepile.engine.ends import free_sides
from bonepile.engine.feet import FootBoard
from bonepile.engine.moves import place_of
from bonepile.engine.opening import Opening, Setup, leads_allowed, likely_lead_by, open_board
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import UNKNOWN, is_double, set_size
from bonepile.engine.trains import TrainBoard
from bonepile.errors import RulesError
from bonepile.game.move import move_text
from bonepile.game.numbers import check_hand_number, check_scores, check_seat, whole_numbers
from bonepile.game.phrases import quoted
from bonepile.game.table_reading import laid_out
from bonepile.game.tile import tile_of
from bonepile.i18n import Message, msg, one_of, plural


def checked_opening(
    rules: Rules, hand_number: object, leader: object, scores: object, lead_by: object = None
) -> Opening:
    number, before = check_hand_number(rules, hand_number), check_scores(rules, scores)
    if lead_by is None:
        lead_by = likely_lead_by(rules, number, before)
    elif lead_by not in (allowed := leads_allowed(rules, number)):
        raise RulesError(
            msg(
                "{name} must be {accepted}, not {given}.",
                name="lead_by",
                accepted=one_of(allowed),
                given=quoted(lead_by),
            ),
            "bad-start",
        )
    return Opening(number, check_seat(rules, leader, "leader"), before, str(lead_by))


def with_setup(
    rules: Rules,
    opening: Opening,
    table: object,
    counts: object,
    markers: object = (),
    leader: object = None,
    blocker: object = None,
) -> Opening:
    """The opening of a hand that is taken up in the middle, with its `leader` on turn."""
    laid = tuple(move.code for move in laid_out(rules, table, opening.hand_number))
    held = _checked_counts(rules, counts, len(laid))
    marked = _checked_markers(rules, markers)
    if not laid and not rules.is_round_game:
        if held != (rules.hand_size,) * rules.players:
            raise _impossible(msg("The table is empty, but nobody draws before the lead."))
        return opening
    before = (opening.leader - 1) % rules.players
    last = before if blocker is None else check_seat(rules, blocker, "blocker")
    first = last if leader is None else check_seat(rules, leader, "leader")
    opening = opening._replace(lead_by="lot", setup=Setup(laid, held, marked, first, last))
    board = open_board(rules, opening, (UNKNOWN,) * set_size(rules.max_pip))
    _check_nobody_has_gone_out(board)
    if isinstance(board, FootBoard):
        _check_feet(board, laid)
    return opening


def opening_dict(opening: Opening) -> dict[str, Any]:
    written: dict[str, Any] = {
        "hand_number": opening.hand_number,
        "leader": opening.leader,
        "scores": list(opening.scores),
        "lead_by": opening.lead_by,
    }
    if setup := opening.setup:
        written["setup"] = {
            "table": list(map(move_text, setup.table)),
            "counts": list(setup.counts),
            "markers": list(positions(setup.markers)),
            "leader": setup.leader,
            "blocker": setup.blocker,
        }
    return written


def read_opening(rules: Rules, data: object) -> Opening:
    """The inverse of `opening_dict`."""
    setup = data.get("setup") if isinstance(data, Mapping) else None
    if not isinstance(data, Mapping) or not isinstance(setup, Mapping | None):
        raise RulesError(msg('An "opening" and its "setup" must be objects.'), "bad-start")
    opening = checked_opening(
        rules,
        data.get("hand_number", 0),
        data.get("leader", 0),
        data.get("scores"),
        None if setup else data.get("lead_by"),
    )
    if not setup:
        return opening
    facts = (setup.get(key) for key in ("table", "counts", "markers", "leader", "blocker"))
    return with_setup(rules, opening, *facts)


def _checked_counts(rules: Rules, given: object, laid: int) -> tuple[int, ...]:
    tiles = set_size(rules.max_pip) - rules.is_round_game
    counts = whole_numbers(given, rules.players, tiles + 1)
    if counts is None:
        raise _impossible(
            msg("Say how many tiles each of the {players} players holds.", players=rules.players)
        )
    dealt, taken = rules.players * rules.hand_size, laid + sum(counts)
    if taken > tiles:
        fault = msg("The table and the hands make {taken} tiles, but there are only {tiles}.")
    elif taken < dealt:
        fault = msg("The table and the hands make {taken} tiles, but {dealt} were dealt.")
    elif rules.drawing == "none" and taken > dealt:
        fault = msg(
            "The table and the hands make {taken} tiles, but {dealt} were dealt and nobody draws."
        )
    elif taken > max(dealt, tiles - rules.reserve):
        fault = plural(
            "That leaves too little in the boneyard: nobody may draw its last {count} tile.",
            "That leaves too little in the boneyard: nobody may draw its last {count} tiles.",
            count=rules.reserve,
        )
    elif sum(max(0, rules.hand_size - count) for count in counts) > laid:
        fault = msg("The hands have lost more tiles than there are on the table.")
    else:
        return counts
    raise _impossible(fault.filled(taken=taken, tiles=tiles, dealt=dealt))


def _checked_markers(rules: Rules, given: object) -> int:
    if not isinstance(given, Iterable | None):
        raise _impossible(msg("The markers must be a list of seats."))
    seats = {check_seat(rules, seat, "markers") for seat in given or ()}
    if seats and rules.family != "trains":
        raise _impossible(msg("This game has no markers."))
    return sum(1 << seat for seat in seats)


def _check_nobody_has_gone_out(board: Board) -> None:
    out = {seat for seat in range(board.players) if not board.tile_counts[seat]}
    if isinstance(board, TrainBoard):
        if board.first_turns_left:
            out &= {board.turn}
        elif board.must_cover_last_double and board.double_count and board.boneyard_count():
            out -= {board.turn}
    elif board.teams and board.rules.scoring == "fives-and-threes":
        out = {seat for seat in out if seat ^ 2 in out}
    if out:
        raise _impossible(msg("A player has no tiles left, so the hand is over."))


def _check_feet(board: FootBoard, laid: tuple[int, ...]) -> None:
    ends = list(board.ends)[: board.end_count]
    feet = [end & 255 for end in ends if is_double(end) and free_sides(end)]
    if not feet:
        return
    toes = {move & 255 for move in laid if place_of(move) == feet[0]}
    if feet[1:] or any(place_of(move) in toes for move in laid):
        fault = msg("The foot on {tile} lacks toes, so nothing can have been laid after it.")
    elif board.has_dead_foot():
        fault = msg("No tile is left to finish the foot on {tile}, so the round is over.")
    else:
        return
    raise _impossible(fault.filled(tile=tile_of(feet[0])))


def _impossible(cause: Message) -> RulesError:
    return RulesError(cause, "bad-position")
