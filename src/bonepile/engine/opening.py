"""How a hand begins: its tiles, its leader and its table."""

from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.board import BLOCKED, NOBODY, Board
from bonepile.engine.feet import FootBoard
from bonepile.engine.line import LineBoard
from bonepile.engine.rules import Rules
from bonepile.engine.scoring.hands import winning_player
from bonepile.engine.scoring.settlement import Settlement
from bonepile.engine.tiles import UNKNOWN, lead_rank, oriented, tile_set, upright
from bonepile.engine.trains import TrainBoard


class Setup(NamedTuple):
    """A hand that is taken up in the middle, with its history unknown."""

    table: tuple[int, ...]
    """Its tiles, as moves that connect in this order. They are no part of the deal."""
    counts: tuple[int, ...]
    """How many tiles each seat holds."""
    markers: int
    leader: int
    blocker: int


class Opening(NamedTuple):
    """What everybody knows before a hand's first move."""

    hand_number: int
    leader: int
    scores: tuple[int, ...]
    lead_by: str = "lot"
    """How the leader was found: `highest`, `holder`, `lot`, `winner` or `rotate`."""
    setup: Setup | None = None
    """With one, `leader` is whoever moves next."""


def new_board(rules: Rules) -> Board:
    family = rules.family
    if family == "line":
        return LineBoard(rules)
    return TrainBoard(rules) if family == "trains" else FootBoard(rules)


def copy_board(board: Board) -> Board:
    twin = new_board(board.rules)
    twin.copy_from(board)
    return twin


def open_board(rules: Rules, opening: Opening, deal: tuple[int, ...]) -> Board:
    board = new_board(rules)
    for seat, score in enumerate(opening.scores):
        board.scores[seat] = score
    board.prepare(opening.hand_number, opening.leader, opening.lead_by == "highest")
    board.may_pass_lead = opening.lead_by == "winner" and rules.partner_may_lead and board.teams
    if opening.setup is not None:
        _set_up(board, opening.setup)
    board.deal_hands(vec[i64](deal))
    return board


def _set_up(board: Board, setup: Setup) -> None:
    for seat, count in enumerate(setup.counts):
        board.tile_counts[seat] = count
    for move in setup.table:
        board.set_down(move)
    if not board.is_round_game:
        board.leader = setup.leader
        board.blocker = setup.blocker
    board.take_up(setup.markers)


def hand_sizes(rules: Rules, opening: Opening) -> tuple[int, ...]:
    """How many tiles each seat begins with."""
    return (rules.hand_size,) * rules.players if opening.setup is None else opening.setup.counts


def engine_tile(rules: Rules, hand_number: int) -> int:
    """The double that a round starts from; `UNKNOWN` in the line games."""
    number = rules.max_pip - hand_number
    return oriented(number, number) if rules.is_round_game else UNKNOWN


def tiles_to_deal(rules: Rules, hand_number: int, setup: Setup | None = None) -> list[int]:
    tiles = tile_set(rules.max_pip, engine_tile(rules, hand_number))
    if setup is None:
        return tiles
    laid = {upright(move) for move in setup.table}
    return [tile for tile in tiles if tile not in laid]


def holder_of_highest(deal: vec[i64], players: i64, hand_size: i64) -> i64:
    best: i64 = 0
    index: i64
    for index in range(1, players * hand_size):
        if lead_rank(deal[index]) > lead_rank(deal[best]):
            best = index
    return best // hand_size


def first_opening(rules: Rules, deal: tuple[int, ...], starter: int) -> Opening:
    return Opening(0, _leader_by_deal(rules, deal, starter), (0,) * rules.players, rules.lead)


def next_opening(
    settled: Settlement, last: Opening, deal: tuple[int, ...], starter: int
) -> Opening:
    """The opening of the hand that follows a settled one."""
    board, lead_by = settled.board, next_lead_by(settled)
    if lead_by == "winner":
        leader: int = winning_player(board)
    elif lead_by == "rotate":
        leader = board.seat_after(last.leader if board.is_round_game else board.leader)
    else:
        leader = _leader_by_deal(board.rules, deal, starter)
    return Opening(last.hand_number + 1, leader, settled.scores, lead_by)


def next_lead_by(settled: Settlement) -> str:
    """How the next hand's leader is found. That is known before its deal."""
    board = settled.board
    rules = board.rules
    later = rules.later_leads
    if later == "same":
        return rules.lead
    if later == "rotate":
        return later
    winner = winning_player(board)
    if later == "winner":
        return "rotate" if winner == NOBODY else later
    if winner == NOBODY or (board.six_love and not settled.scores[winner]):
        return rules.lead
    return rules.lead if later == "out-or-same" and board.ending == BLOCKED else "winner"


def leads_allowed(rules: Rules, hand_number: int) -> tuple[str, ...]:
    """The ways in which this hand's leader can have been found."""
    later = rules.later_leads
    if hand_number == 0 or later == "same":
        return (rules.lead,)
    if later == "rotate":
        return (later,)
    return ("winner", "rotate" if later == "winner" else rules.lead)


def likely_lead_by(rules: Rules, hand_number: int, scores: tuple[int, ...]) -> str:
    """For a hand whose forerunner is unknown. In doubt `winner`, which forbids no lead."""
    allowed = leads_allowed(rules, hand_number)
    nobody_has_won = rules.scoring == "hands" and not any(scores)
    return allowed[-1] if nobody_has_won else allowed[0]


def _leader_by_deal(rules: Rules, deal: tuple[int, ...], starter: int) -> int:
    if rules.lead == "lot":
        return starter
    return holder_of_highest(vec[i64](deal), rules.players, rules.hand_size)
