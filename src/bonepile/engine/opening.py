"""How a hand begins: its tiles, its leader and its table."""

from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.board import NOBODY, Board
from bonepile.engine.feet import FootBoard
from bonepile.engine.line import LineBoard
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import UNKNOWN, lead_rank, oriented, tile_set
from bonepile.engine.trains import TrainBoard


class Opening(NamedTuple):
    """What everybody knows before a hand's first move."""

    hand_number: int
    leader: int
    scores: tuple[int, ...]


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
    forced = lead_rule(rules, opening.hand_number) == "highest"
    board.start(vec[i64](deal), opening.hand_number, opening.leader, forced)
    return board


def engine_tile(rules: Rules, hand_number: int) -> int:
    """The double that a round starts from; `UNKNOWN` in the line games."""
    number = rules.max_pip - hand_number
    return oriented(number, number) if rules.is_round_game else UNKNOWN


def tiles_to_deal(rules: Rules, hand_number: int) -> list[int]:
    return tile_set(rules.max_pip, engine_tile(rules, hand_number))


def lead_rule(rules: Rules, hand_number: int) -> str:
    """The value of `lead` or of `later_leads` that decides who begins this hand."""
    return rules.lead if hand_number == 0 or rules.later_leads == "same" else rules.later_leads


def holder_of_highest(deal: vec[i64], players: i64, hand_size: i64) -> i64:
    best: i64 = 0
    index: i64
    for index in range(1, players * hand_size):
        if lead_rank(deal[index]) > lead_rank(deal[best]):
            best = index
    return best // hand_size


def choose_leader(
    rules: Rules,
    hand_number: int,
    deal: tuple[int, ...],
    starter: int,
    last_leader: int = NOBODY,
    last_winner: int = NOBODY,
) -> int:
    rule = lead_rule(rules, hand_number)
    if rule == "lot":
        return starter
    if rule in ("highest", "holder"):
        return holder_of_highest(vec[i64](deal), rules.players, rules.hand_size)
    if rule == "winner" and last_winner != NOBODY:
        return last_winner
    return (last_leader + 1) % rules.players
