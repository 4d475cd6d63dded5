"""What the end of a hand is worth, and who has won the match. Winners are masks of seats."""

from mypy_extensions import i64

from bonepile.engine.bits import bit, bit_count
from bonepile.engine.table import BLOCKED, NOBODY, OUT, TARGET_REACHED, UNLIMITED, Table


def cost_of_hand(table: Table, seat: i64) -> i64:
    return table.pips[seat] + (table.double_blank if table.holds_tile(seat, 0) else i64(0))


def side_pips(table: Table, seat: i64) -> i64:
    return table.pips[seat] + (table.pips[seat ^ 2] if table.teams else i64(0))


def winning_player(table: Table) -> i64:
    """Who won a finished hand of a line game, or `NOBODY`. Of partners, who takes the lead."""
    if table.ending != BLOCKED:
        return table.turn
    best: i64 = 0
    is_shared = False
    seat: i64
    for seat in range(1, table.players):
        if table.side_of(seat) == table.side_of(best):
            if table.pips[seat] < table.pips[best]:
                best = seat
        elif side_pips(table, seat) < side_pips(table, best):
            best = seat
            is_shared = False
        elif side_pips(table, seat) == side_pips(table, best):
            is_shared = True
    return i64(NOBODY) if is_shared else best


def counted_pips(table: Table, winner: i64) -> i64:
    """What the winner of a line game's hand counts, before any rounding."""
    if winner == NOBODY or table.ending == TARGET_REACHED:
        return 0
    own = side_pips(table, winner)
    others = -own
    seat: i64
    for seat in range(table.players):
        others += table.pips[seat]
    if table.ending == OUT:
        return others + own if table.out_counts_own else others
    return others + own * table.own_pips_in_block


def settle(table: Table) -> i64:
    """Add a finished hand's points to the scores, once, and return who won the hand."""
    if table.is_round_game:
        return _settle_round(table)
    winner = winning_player(table)
    if winner == NOBODY:
        return 0
    points = counted_pips(table, winner)
    if table.scores_fives:
        points = (points + 2) // 5 * 5
    table.scores[winner] += points
    if not table.teams:
        return bit(winner)
    table.scores[winner ^ 2] += points
    return bit(winner) | bit(winner ^ 2)


def _settle_round(table: Table) -> i64:
    least: i64 = UNLIMITED
    winners: i64 = 0
    seat: i64
    for seat in range(table.players):
        cost = cost_of_hand(table, seat)
        table.scores[seat] += cost
        if cost < least:
            least = cost
            winners = 0
        if cost == least:
            winners |= bit(seat)
    return winners


def is_match_over(table: Table) -> bool:
    """Asked once a hand is settled."""
    if table.is_round_game:
        return table.hand_number + 1 == table.rounds
    return table.target == UNLIMITED or _best_score(table) >= table.target


def match_winners(table: Table, hand_winners: i64) -> i64:
    """Asked once the match is over."""
    if not table.is_round_game and table.target == UNLIMITED and not table.scores_fives:
        return hand_winners
    winners = leading_seats(table)
    is_shared = bit_count(winners) > (2 if table.teams else 1)
    return i64(0) if is_shared and not table.is_round_game else winners


def leading_seats(table: Table) -> i64:
    best = _best_score(table)
    seats: i64 = 0
    seat: i64
    for seat in range(table.players):
        if table.scores[seat] == best:
            seats |= bit(seat)
    return seats


def _best_score(table: Table) -> i64:
    best = table.scores[0]
    seat: i64
    for seat in range(1, table.players):
        if (table.scores[seat] < best) == table.is_round_game:
            best = table.scores[seat]
    return best
