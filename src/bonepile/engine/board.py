"""One hand in progress: what every game shares. Subclasses say where tiles may go."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.bits import bit, lowest_bit
from bonepile.engine.ends import covered_once, end_tile, is_closed
from bonepile.engine.moves import DRAW, PASS, lays_tile
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import UNKNOWN, first_half, last_half, oriented, set_size, weight

# How a hand has ended.
PLAYING: Final = 0
OUT: Final = 1
BLOCKED: Final = 2
TARGET_REACHED: Final = 3
DEAD_FOOT: Final = 4
STOPPED: Final = 5  # The match was resigned or ended in the middle of this hand.

# How the hand's last tile went out.
PLAIN: Final = 0
CAPICUA: Final = 1
CHUCHAZO: Final = 2

# The values of `scoring`.
PIPS: Final = 0
FIVES: Final = 1
FIFTHS: Final = 2
FIVES_AND_THREES: Final = 3
HANDS: Final = 4

# The values of `blocked_winner` and `blocked_tie`.
BY_NOBODY: Final = 0
BY_SIDE: Final = 1
BY_PLAYER: Final = 2
BY_BLOCKER: Final = 3
BY_LEADER: Final = 4

_SCORING: Final = {
    "pips": PIPS,
    "fives": FIVES,
    "fifths": FIFTHS,
    "fives-and-threes": FIVES_AND_THREES,
    "hands": HANDS,
}
_DECIDED_BY: Final = {
    "nobody": BY_NOBODY,
    "side": BY_SIDE,
    "player": BY_PLAYER,
    "blocker": BY_BLOCKER,
    "leader": BY_LEADER,
}

NOBODY: Final = -1
UNLIMITED: Final = 1 << 60


def zeros(length: i64) -> vec[i64]:
    return vec[i64]([0] * length)


def copy_items(source: vec[i64], target: vec[i64], length: i64) -> None:
    index: i64
    for index in range(length):
        target[index] = source[index]


def _toggle(masks: vec[i64], row: i64, tile: i64) -> None:
    """Flip a tile's bit in the masks of both its numbers. Both are read first, for a double."""
    first = first_half(tile)
    last = last_half(tile)
    of_first = masks[row + first] ^ bit(last)
    of_last = masks[row + last] ^ bit(first)
    masks[row + first] = of_first
    masks[row + last] = of_last


class Board:
    """A hand's position, changed in place.

    No change of turn depends on a hidden tile. So the same class runs a real hand, a bot's guess
    at one, and a seat's own picture, in which the other tiles were dealt as `UNKNOWN`.
    """

    def __init__(self, rules: Rules, most_ends: i64) -> None:
        self.rules = rules
        self.players: i64 = rules.players
        self.max_pip: i64 = rules.max_pip
        self.numbers: i64 = self.max_pip + 1
        self.hand_size: i64 = rules.hand_size
        self.join_sum: i64 = self.numbers if rules.join == "sum" else 0
        self.teams: bool = rules.teams
        self.is_round_game: bool = rules.family != "line"
        self.reserve: i64 = min(rules.reserve, UNLIMITED)
        self.voluntary_draw: bool = rules.voluntary_draw
        drawing = rules.drawing
        self.draws_allowed: i64 = 0 if drawing == "none" else 1 if drawing == "one" else UNLIMITED
        self.target: i64 = min(rules.target, UNLIMITED - 1) if rules.target else UNLIMITED
        self.scoring: i64 = _SCORING[rules.scoring]
        self.scores_fives: bool = FIVES <= self.scoring <= FIVES_AND_THREES
        self.first_score: i64 = rules.first_score
        self.exact_target: bool = rules.exact_target
        self.six_love: bool = rules.six_love
        self.capicua: i64 = rules.capicua
        self.chuchazo: i64 = rules.chuchazo
        self.pass_bonus: i64 = rules.pass_bonus
        self.lead_bonus: i64 = rules.lead_bonus
        self.early_bonus: bool = rules.early_bonus
        self.has_bonuses: bool = (
            self.early_bonus or self.capicua + self.chuchazo + self.pass_bonus + self.lead_bonus > 0
        )
        self.blocked_winner: i64 = _DECIDED_BY[rules.blocked_winner]
        self.blocked_tie: i64 = _DECIDED_BY[rules.blocked_tie]
        self.out_counts_own: bool = rules.out_score == "all"
        blocked_score = rules.blocked_score
        # What each of the winners' own pips adds to their score for a block.
        self.own_pips_in_block: i64 = (
            -1 if blocked_score == "net" else 1 if blocked_score == "all" else 0
        )
        self.double_blank: i64 = rules.double_blank
        self.rounds: i64 = rules.rounds

        # Bit b of holds[seat * numbers + a], and of unlaid[a], stands for the tile a-b.
        self.holds: Final = zeros(self.players * self.numbers)
        self.unlaid: Final = zeros(self.numbers)
        self.tile_counts: Final = zeros(self.players)
        self.pips: Final = zeros(self.players)
        self.scores: Final = zeros(self.players)
        # The whole deal: each hand in turn, then the boneyard. Copies of a board share it.
        self.deal = zeros(0)
        self.next_draw: i64 = 0
        self.ends: Final = zeros(most_ends)
        self.end_count: i64 = 0
        self.hand_number: i64 = 0
        self.turn: i64 = 0
        self.draws: i64 = 0
        self.passes: i64 = 0
        self.ending: i64 = PLAYING
        self.must_lead_double = False
        self.may_pass_lead = False
        # In the line games: who laid the first tile, and who the latest.
        self.leader: i64 = NOBODY
        self.blocker: i64 = NOBODY
        self.finish: i64 = PLAIN
        # Where there is one, each award is noted in it: its kind, a seat of the side, the points.
        # A search does without, and `copy_from` leaves it alone.
        self.ledger: list[tuple[str, int, int]] | None = None
        # Where `generate` leaves its answer.
        self.moves: Final = zeros(max(most_ends * 2 * self.numbers, set_size(self.max_pip)) + 1)

    def start(self, deal: vec[i64], hand_number: i64, leader: i64, must_lead_double: bool) -> None:
        """Begin a hand. The scores stay as they are."""
        self.prepare(hand_number, leader, must_lead_double)
        self.deal_hands(deal)

    def prepare(self, hand_number: i64, leader: i64, must_lead_double: bool) -> None:
        """Clear the table. `deal_hands` must follow."""
        index: i64
        for index in range(self.numbers):
            self.unlaid[index] = bit(self.numbers) - 1
        for index in range(self.players):
            self.tile_counts[index] = self.hand_size
        self.end_count = 0
        self.hand_number = hand_number
        self.turn = leader
        self.draws = 0
        self.passes = 0
        self.ending = PLAYING
        self.must_lead_double = must_lead_double
        self.leader = NOBODY
        self.blocker = NOBODY
        self.finish = PLAIN
        self._set_out()

    def deal_hands(self, deal: vec[i64]) -> None:
        """Before the first move: give each seat in turn as many tiles as it is counted to hold."""
        index: i64
        for index in range(self.players * self.numbers):
            self.holds[index] = 0
        dealt: i64 = 0
        seat: i64
        for seat in range(self.players):
            self.pips[seat] = 0
            for index in range(dealt, dealt + self.tile_counts[seat]):
                self.reveal(seat, deal[index])
            dealt += self.tile_counts[seat]
        self.deal = deal
        self.next_draw = dealt

    def copy_from(self, other: Board) -> None:
        """Take the position of another board with the same rules."""
        copy_items(other.holds, self.holds, self.players * self.numbers)
        copy_items(other.unlaid, self.unlaid, self.numbers)
        copy_items(other.tile_counts, self.tile_counts, self.players)
        copy_items(other.pips, self.pips, self.players)
        copy_items(other.scores, self.scores, self.players)
        copy_items(other.ends, self.ends, other.end_count)
        self.deal = other.deal
        self.next_draw = other.next_draw
        self.end_count = other.end_count
        self.hand_number = other.hand_number
        self.turn = other.turn
        self.draws = other.draws
        self.passes = other.passes
        self.ending = other.ending
        self.must_lead_double = other.must_lead_double
        self.may_pass_lead = other.may_pass_lead
        self.leader = other.leader
        self.blocker = other.blocker
        self.finish = other.finish

    def award(self, kind: str, seat: i64, points: i64) -> None:
        """Add points to a side's score."""
        self.scores[seat] += points
        if self.teams:
            self.scores[seat ^ 2] += points
        if self.ledger is not None:
            self.ledger.append((kind, seat, points))

    def reveal(self, seat: i64, tile: i64) -> None:
        """Name one of the tiles that a seat is counted as holding."""
        if tile != UNKNOWN:
            _toggle(self.holds, seat * self.numbers, tile)
            self.pips[seat] += weight(tile)

    def held(self, seat: i64, number: i64) -> i64:
        """The other halves of a seat's tiles that bear `number`, as a mask."""
        return self.holds[seat * self.numbers + number]

    def holds_tile(self, seat: i64, tile: i64) -> bool:
        return self.held(seat, first_half(tile)) & bit(last_half(tile)) != 0

    def is_laid(self, tile: i64) -> bool:
        return self.unlaid[first_half(tile)] & bit(last_half(tile)) == 0

    def is_exhausted(self, number: i64) -> bool:
        return self.unlaid[number] == 0

    def hand_of(self, seat: i64) -> list[int]:
        """A seat's known tiles, in rising order."""
        tiles: list[int] = []
        high: i64
        for high in range(self.numbers):
            lows = self.held(seat, high) & (bit(high + 1) - 1)
            while lows:
                tiles.append(oriented(high, lowest_bit(lows)))
                lows &= lows - 1
        return tiles

    def side_of(self, seat: i64) -> i64:
        return seat & 1 if self.teams else seat

    def seats_with(self, seat: i64) -> i64:
        """A seat and any partner, as a mask."""
        return bit(seat) | bit(seat ^ 2) if self.teams else bit(seat)

    def seat_after(self, seat: i64) -> i64:
        return seat + 1 if seat + 1 < self.players else i64(0)

    def boneyard_count(self) -> i64:
        return len(self.deal) - self.next_draw

    def drawable_count(self) -> i64:
        spare = self.boneyard_count() - self.reserve
        return spare if spare > 0 and self.draws_allowed else i64(0)

    def can_draw(self) -> bool:
        return self.draws < self.draws_allowed and self.boneyard_count() > self.reserve

    def generate(self) -> i64:
        """Put the legal moves in `moves`, and return how many there are."""
        if self.ending:
            return 0
        count = self._generate_plays()
        if count == 0 or self.may_hold_back():
            self.moves[count] = self.idle_move()
            count += 1
        return count

    def legal(self) -> list[int]:
        moves: list[int] = []
        index: i64
        for index in range(self.generate()):
            moves.append(self.moves[index])
        return moves

    def allows(self, move: i64) -> bool:
        index: i64
        for index in range(self.generate()):
            if self.moves[index] == move:
                return True
        return False

    def apply(self, move: i64) -> None:
        """Make a move that is known to be legal."""
        if lays_tile(move):
            self._take_from_hand(move & 255)
            self.passes = 0
            self._lay(move)
        elif move == DRAW:
            self.reveal(self.turn, self.deal[self.next_draw])
            self.tile_counts[self.turn] += 1
            self.next_draw += 1
            self.draws += 1
        else:
            self._give_up_turn(move)

    def idle_move(self) -> i64:
        """The move of a player who lays no tile."""
        return DRAW if self.can_draw() else PASS

    def may_hold_back(self) -> bool:
        """Whether the idle move is open to a player who has a play. If not, it proves a lack."""
        return False

    def wanted(self) -> i64:
        """The numbers that the seat on turn could lay, matadors aside, as a mask."""
        raise NotImplementedError

    def set_down(self, move: i64) -> None:
        """Put out a tile of a position that is being set up. It comes from nobody's hand."""
        _toggle(self.unlaid, 0, move & 255)
        self._place(move)

    def take_up(self, markers: i64) -> None:
        """Work out the state of the turn, once a position's tiles are down."""
        raise NotImplementedError

    def open_every_end(self) -> None:
        """Lift the rules that bar an end for now, to learn where a tile joins."""

    def _place(self, move: i64) -> None:
        """Put a tile on the table, with no effect on the turn or the scores."""
        raise NotImplementedError

    def _set_out(self) -> None:
        """Prepare the empty table."""
        raise NotImplementedError

    def _generate_plays(self) -> i64:
        raise NotImplementedError

    def _lay(self, move: i64) -> None:
        """Place a tile that has left the hand, and see to the turn."""
        raise NotImplementedError

    def _give_up_turn(self, move: i64) -> None:
        if not self.drawable_count():
            self.passes += 1
        if self.passes == self.players:
            self.ending = BLOCKED
        else:
            self._next_turn()

    def _next_turn(self) -> None:
        self.turn = self.seat_after(self.turn)
        self.draws = 0

    def _finish_turn(self) -> None:
        if self.tile_counts[self.turn]:
            self._next_turn()
        else:
            self.ending = OUT

    def _take_from_hand(self, tile: i64) -> None:
        if self.holds_tile(self.turn, tile):
            _toggle(self.holds, self.turn * self.numbers, tile)
            self.pips[self.turn] -= weight(tile)
        self.tile_counts[self.turn] -= 1
        _toggle(self.unlaid, 0, tile)

    def _lay_engine(self) -> i64:
        number = self.max_pip - self.hand_number
        _toggle(self.unlaid, 0, oriented(number, number))
        return oriented(number, number)

    def _add_plays(self, count: i64, place: i64, touching: i64, outs: i64) -> i64:
        """Append a play for each outer half in the mask `outs`; `place` is a move less its tile."""
        while outs:
            self.moves[count] = place | oriented(touching, lowest_bit(outs))
            count += 1
            outs &= outs - 1
        return count

    def _attach(self, against: i64, end: i64) -> i64:
        """Cover one opening of the tile `against`, add `end`, and return the index of that."""
        index: i64 = 0
        while end_tile(self.ends[index]) != against:
            index += 1
        rest = covered_once(self.ends[index])
        if not is_closed(rest):
            self.ends[index] = rest
            index = self.end_count
            self.end_count += 1
        self.ends[index] = end
        return index
