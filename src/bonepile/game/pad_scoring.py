"""The score of a hand at a real table, from what its players say at the end."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.engine import board as boards
from bonepile.engine.board import NOBODY, Board
from bonepile.engine.opening import engine_tile, new_board
from bonepile.engine.rules import Rules
from bonepile.engine.scoring import hands, plays
from bonepile.engine.scoring.settlement import Settlement
from bonepile.engine.tiles import oriented, set_size
from bonepile.errors import RulesError
from bonepile.game.numbers import check_hand_number, check_scores, check_seat
from bonepile.game.phrases import quoted
from bonepile.game.result import HandResult, Outcome, result_of
from bonepile.game.tile import Tile
from bonepile.i18n import Message, msg

_MOST_IN_PLAY = 100_000
_FINISHES = {"capicua": boards.CAPICUA, "chuchazo": boards.CHUCHAZO}


def tally(
    rules: Rules,
    left: Sequence[int | Sequence[Tile]],
    *,
    hand_number: int = 0,
    scores: Sequence[int] | None = None,
    out: int | None = None,
    blocker: int | None = None,
    leader: int | None = None,
    in_play: Sequence[int] = (),
    bonuses: Sequence[tuple[str, int]] = (),
    led_double: bool = True,
) -> tuple[HandResult, Outcome | None]:
    """The hand's result, and the match's outcome if the hand ends it.

    `left` has each seat's pips or tiles, and `scores` are those before the hand. With nobody
    `out` the hand was blocked. `in_play` is what each side scored from the ends, with any point
    for going out. A bonus is the `kind` of its item and the seat that earned it.
    """
    board = new_board(rules)
    board.ledger = []
    board.hand_number = check_hand_number(rules, hand_number)
    for seat, score in enumerate(check_scores(rules, scores)):
        board.scores[seat] = score
        board.tile_counts[seat] = 1  # Any number but 0, which would mean that they went out.
    board.leader = NOBODY if leader is None else check_seat(rules, leader, "leader")
    board.blocker = NOBODY if blocker is None else check_seat(rules, blocker, "blocker")
    _add_points_in_play(board, in_play)
    if not board.ending:
        board.ending = boards.BLOCKED
        if out is not None:
            _go_out(board, check_seat(rules, out, "out"))
        _fill_hands(board, left)
        for kind, seat in bonuses:
            _claim(board, kind, check_seat(rules, seat), led_double)
        _check_block_is_decided(board)
    settlement = Settlement(board)
    winners = settlement.match_winners
    return result_of(settlement), None if winners is None else Outcome("played", winners)


def _add_points_in_play(board: Board, in_play: Sequence[int]) -> None:
    if not any(in_play):
        return
    rules = board.rules
    if not board.scores_fives:
        raise _bad_entry(msg("Nothing is scored during a hand of this game."))
    if len(in_play) != len(rules.sides) or not all(0 <= n <= _MOST_IN_PLAY for n in in_play):
        raise _bad_entry(msg("Say what each side scored during the hand: 0 or more."))
    if board.scoring == boards.FIVES and any(points % 5 for points in in_play):
        raise _bad_entry(
            msg("What each side scored during the hand must be 0 or a multiple of five.")
        )
    for (seat, *_), points in zip(rules.sides, in_play, strict=True):
        if plays.overshoots(board, seat, points):
            raise _bad_entry(
                msg("No score may pass {target}: it must be reached exactly.", target=rules.target)
            )
        board.award("ends", seat, points)
        if board.scores[seat] < board.target:
            continue
        if board.ending:
            raise _bad_entry(
                msg(
                    "The match ends when one side reaches {target}, so two cannot.",
                    target=rules.target,
                )
            )
        board.ending, board.turn = boards.TARGET_REACHED, seat


def _go_out(board: Board, seat: int) -> None:
    board.ending, board.turn, board.tile_counts[seat] = boards.OUT, seat, 0
    if not board.is_round_game:
        board.blocker = seat
    if board.teams and board.scoring == boards.FIVES_AND_THREES:
        board.tile_counts[seat ^ 2] = 0


def _fill_hands(board: Board, left: Sequence[int | Sequence[Tile]]) -> None:
    if len(left) != board.players:
        raise _bad_entry(
            msg("Say what each of the {players} players was left with.", players=board.players)
        )
    for seat, held in enumerate(left):
        if held and not board.tile_counts[seat]:
            raise _bad_entry(msg("A player who went out has nothing left."))
        if not isinstance(held, int):
            for tile in held:
                _put_in_hand(board, seat, tile)
        elif not 0 <= held <= _MOST_IN_PLAY:
            raise _bad_entry(msg("Nobody can be left with {pips} pips.", pips=quoted(held)))
        else:
            board.pips[seat] = held
    most = set_size(board.max_pip) * board.max_pip + board.double_blank
    if sum(board.pips) > most:
        raise _bad_entry(
            msg(
                "That makes {pips} pips, and the whole set counts {most}.",
                pips=sum(board.pips),
                most=most,
            )
        )


def _put_in_hand(board: Board, seat: int, tile: Tile) -> None:
    if not 0 <= tile.low <= tile.high <= board.max_pip:
        raise _bad_entry(msg("This set has no {tile}.", tile=tile))
    code = oriented(tile.high, tile.low)
    if code == engine_tile(board.rules, board.hand_number):
        raise _bad_entry(msg("{tile} is this round's engine, so nobody holds it.", tile=tile))
    if any(board.holds_tile(other, code) for other in range(board.players)):
        raise _bad_entry(msg("{tile} is listed twice.", tile=tile))
    board.reveal(seat, code)


def _claim(board: Board, kind: str, seat: int, led_double: bool) -> None:
    worth = {
        "capicua": board.capicua,
        "chuchazo": board.chuchazo,
        "pass-bonus": board.pass_bonus,
        "lead-bonus": plays.lead_bonus_for(board, led_double),
    }
    if not worth.get(kind):
        raise _bad_entry(msg("This game has no bonus called {name}.", name=quoted(kind)))
    if kind not in _FINISHES:
        plays.score_bonus(board, kind, seat, worth[kind])
    elif board.ending != boards.OUT or board.side_of(seat) != board.side_of(board.turn):
        raise _bad_entry(msg("Only the side that goes out scores a bonus for its last tile."))
    elif board.finish != boards.PLAIN:
        raise _bad_entry(msg("The last tile earns one bonus at most."))
    else:
        board.finish = _FINISHES[kind]


def _check_block_is_decided(board: Board) -> None:
    if board.ending != boards.BLOCKED or board.is_round_game:
        return
    decided_by = board.blocked_winner
    if decided_by != boards.BY_BLOCKER or board.blocker != NOBODY:
        if not hands.is_level(board, hands.lightest_seats(board)):
            return
        decided_by = board.blocked_tie
    if decided_by == boards.BY_BLOCKER and board.blocker == NOBODY:
        raise RulesError(msg("Say who laid the last tile: it decides this block."), "needs-blocker")
    if decided_by == boards.BY_LEADER and board.leader == NOBODY:
        raise RulesError(msg("Say who laid the first tile: it decides this tie."), "needs-leader")


def _bad_entry(message: Message) -> RulesError:
    return RulesError(message, "bad-entry")
