"""The features of a play on an open end, which is every game but Mexican Train."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.features import MOST_FEATURES, Features, has, upto
from bonepile.bots.inference.situation import NO_MATADOR, Situation
from bonepile.engine.bits import bit, bit_count, lowest_bit
from bonepile.engine.board import FIVES, FIVES_AND_THREES, TARGET_REACHED, zeros
from bonepile.engine.ends import count_of, covered_once
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import ON_END, kind_of, place_of
from bonepile.engine.opening import new_board
from bonepile.engine.rules import Rules
from bonepile.engine.scoring.plays import overshoots, points_for
from bonepile.engine.tiles import first_half, is_double, is_matador, last_half, weight


def _clamped(count: i64, most: i64) -> i64:
    return upto(count, most) if count > 0 else i64(0)


@final
class EndFeatures(Features):
    def __init__(self, rules: Rules) -> None:
        super().__init__(MOST_FEATURES)
        self.after: Final = new_board(rules)
        numbers = self.after.numbers
        join_sum = self.after.join_sum
        # By number: the other halves that do not make a matador. A blank end asks for `numbers`.
        self.ordinary: Final = zeros(numbers + 1)
        self.answer: Final = zeros(numbers)
        self.scaled: Final = zeros(2 * numbers)
        """Pips, as they would be in the double-six set."""
        number: i64
        for number in range(numbers):
            self.ordinary[number] = bit(numbers) - 1
            self.answer[number] = number
            if join_sum:
                self.ordinary[number] &= ~bit(join_sum - number if number else i64(0))
                self.answer[number] = join_sum - number
        for number in range(1, 2 * numbers - 1):
            self.scaled[number] = (number * 6 + numbers - 2) // (numbers - 1)
        # By number, matadors aside: the mover's tiles, and those that the next seat may hold.
        self.mine: Final = zeros(numbers + 1)
        self.theirs: Final = zeros(numbers + 1)
        self.their_pool: i64 = 0
        self.my_matadors: i64 = 0
        self.their_matadors: i64 = 0
        self.my_numbers: i64 = 0
        self.answerable: i64 = 0
        self.rival_tiles: i64 = 0
        self.rival_pips: i64 = 0
        self.boneyard: i64 = 0

    def prepare(self, situation: Situation) -> None:
        board = situation.board
        seat = board.turn
        following = board.seat_after(seat)
        lacks = situation.lacks[following]
        my_numbers: i64 = 0
        answerable: i64 = 0
        my_matadors: i64 = 0
        pool: i64 = 0
        number: i64
        for number in range(board.numbers):
            held = board.held(seat, number)
            ordinary = self.ordinary[number]
            theirs = board.unlaid[number] & ~held & ordinary & ~lacks & (has(lacks, number) - 1)
            self.mine[number] = held & ordinary
            self.theirs[number] = theirs
            is_held = i64(held & ordinary != 0)
            my_numbers |= is_held << number
            answerable |= is_held << self.answer[number]
            my_matadors += i64(held & ~ordinary & (bit(number + 1) - 1) != 0)
            pool += bit_count(theirs >> number)
        self.my_numbers = my_numbers
        self.answerable = answerable
        self.my_matadors = my_matadors
        unseen_matadors = situation.unlaid_matadors - my_matadors
        self.their_matadors = i64(0) if lacks & NO_MATADOR else unseen_matadors
        self.their_pool = pool + self.their_matadors
        self._measure_rivals(situation)
        drawable = board.drawable_count()
        self.boneyard = i64(drawable > 0) + i64(drawable > 4) + i64(drawable > 9)

    def _measure_rivals(self, situation: Situation) -> None:
        board = situation.board
        seat = board.turn
        unseen = board.boneyard_count()
        fewest = board.tile_counts[board.seat_after(seat)]
        other: i64
        for other in range(board.players):
            if other != seat:
                unseen += board.tile_counts[other]
            if board.side_of(other) != board.side_of(seat):
                fewest = upto(fewest, board.tile_counts[other])
        self.rival_tiles = upto(fewest, 7)
        self.rival_pips = (
            (situation.unlaid_pips - board.pips[seat]) * fewest // (unseen + i64(not unseen))
        )

    def describe(self, situation: Situation, move: i64, out: vec[i64], at: i64) -> None:
        board = situation.board
        seat = board.turn
        after = self.after
        after.copy_from(board)
        after.apply(move)
        self.wins_match = after.ending == TARGET_REACHED
        touching = first_half(move)
        outer = last_half(move)
        is_wild = i64(is_matador(move, board.join_sum))
        kind = 2 * is_wild + i64(is_double(move))
        tiles = upto(after.tile_counts[seat], 7)
        rival = self.rival_tiles
        boneyard = self.boneyard
        matadors = upto(self.my_matadors - is_wild, 3)
        heaviness = self.scaled[weight(move)]

        # The mover's tiles are counted as they will be once this one is laid.
        mine = self.mine
        mine_touching = mine[touching]
        mine_outer = mine[outer]
        mine[touching] = mine_touching & ~bit(outer)
        mine[outer] = mine_outer & ~bit(touching)
        wanted = after.wanted()
        asked = self.answer[outer]
        my_new = bit_count(mine[asked])
        their_new = bit_count(self.theirs[asked])
        my_rest: i64 = 0
        their_rest: i64 = 0
        awkward = bit_count(self.theirs[asked] & ~self.answerable)
        counted = bit(asked)
        rest = wanted & ~counted
        while rest:
            number = lowest_bit(rest)
            my_rest += bit_count(mine[number] & ~counted)
            their_rest += bit_count(self.theirs[number] & ~counted)
            awkward += bit_count(self.theirs[number] & ~self.answerable)
            counted |= bit(number)
            rest &= rest - 1
        left_touching = upto(bit_count(mine[touching]), 3)
        left_outer = upto(bit_count(mine[outer]), 3)
        doubles = 2 * has(mine[asked], asked) + has(mine[touching], touching)
        mine[touching] = mine_touching
        mine[outer] = mine_outer

        lost_numbers = i64(not left_touching) << touching | i64(not left_outer) << outer
        variety = upto(self.scaled[bit_count(self.my_numbers & ~lost_numbers)], 7)
        answers = upto(my_new + my_rest, 2)
        # How sure the mover is of a next play: no answer, one, several, or a matador.
        safety = i64(3) if matadors else answers
        replies = their_new + their_rest + self.their_matadors
        if not wanted & bit(asked):
            replies -= their_new
        stuck = self._chance_stuck(replies, board.tile_counts[board.seat_after(seat)])
        replies = upto(replies, 7)
        my_new = upto(my_new, 3)
        my_rest = upto(my_rest, 3)
        their_new = upto(their_new, 7)
        pip_lead = self.rival_pips - after.pips[seat]
        pip_lead = 4 + self._steps(pip_lead) if pip_lead > 0 else 3 - self._steps(-pip_lead)
        locks = 2 * i64(asked == board.numbers) + i64(wanted & ~bit(asked) == 0)
        can_follow = i64(safety > 0)
        can_draw = i64(boneyard > 0)
        stage = upto((tiles + 1) >> 1, 3)
        their_matadors = upto(self.their_matadors, 3)
        doubles = doubles * 2 + has(self.theirs[asked], asked)

        # The tile itself.
        out[at] = heaviness * 8 + tiles
        out[at + 1] = heaviness * 8 + rival
        out[at + 2] = (kind * 8 + tiles) * 4 + boneyard
        out[at + 3] = (kind * 4 + matadors) * 8 + rival
        # Who can answer the new end, and the rest.
        out[at + 4] = (stuck * 4 + boneyard) * 4 + safety
        out[at + 5] = (stuck * 8 + rival) * 2 + can_draw
        out[at + 6] = (my_new * 4 + my_rest) * 8 + tiles
        out[at + 7] = (replies * 4 + boneyard) * 4 + safety
        out[at + 8] = (their_new * 4 + my_new) * 4 + boneyard
        out[at + 9] = (upto(their_rest, 7) * 4 + my_rest) * 4 + boneyard
        # The hand that is left, and the replies that it could not answer.
        out[at + 10] = ((left_touching * 4 + left_outer) * 4 + kind) * 2 + i64(tiles > 2)
        out[at + 11] = (variety * 8 + tiles) * 2 + i64(matadors > 0)
        out[at + 12] = (upto(awkward, 7) * 4 + safety) * 4 + stage
        # Blocks, locked ends and the race to go out.
        out[at + 13] = ((pip_lead * 4 + upto(replies, 3)) * 2 + can_draw) * 2 + can_follow
        out[at + 14] = ((matadors * 4 + their_matadors) * 4 + locks) * 2 + i64(answers > 0)
        out[at + 15] = (self.scaled[outer] * 7 + self.scaled[touching]) * 2 + is_wild
        out[at + 16] = (_clamped(tiles - rival + 3, 7) * 8 + stuck) * 2 + can_follow
        out[at + 17] = (doubles * 8 + their_new) * 2 + (kind & 1)
        out[at + 18] = (upto(self.their_pool, 15) * 4 + upto(replies, 3)) * 2 + can_follow
        self._describe_signals(situation, move, my_new, out, at + 19)
        self._describe_scoring(situation, move, out, at + 22)

    def _chance_stuck(self, replies: i64, tiles: i64) -> i64:
        """From 0 (sure to have a play) to 7 (sure to have none), by the replies expected."""
        if not replies or not tiles:
            return 7
        if replies + tiles > self.their_pool:
            return 0
        expected = 16 * replies * tiles
        spread = 2 * self.their_pool - replies - tiles + 1
        return (
            1
            + i64(expected < 26 * spread)
            + i64(expected < 17 * spread)
            + i64(expected < 11 * spread)
            + i64(expected < 7 * spread)
            + i64(expected < 4 * spread)
        )

    def _steps(self, pips: i64) -> i64:
        """A difference in pips, from 0 (small) to 3 (large)."""
        unit = self.after.max_pip
        return i64(2 * pips > unit) + i64(2 * pips > 3 * unit) + i64(pips > 3 * unit)

    def _describe_signals(
        self, situation: Situation, move: i64, my_new: i64, out: vec[i64], at: i64
    ) -> None:
        """What the other seats are known to lack or like, of the end covered and the end made."""
        board = situation.board
        seat = board.turn
        covered = (
            self.answer[last_half(place_of(move))] if kind_of(move) == ON_END else first_half(move)
        )
        asked = self.answer[last_half(move)]
        following = board.seat_after(seat)
        before = seat - 1 if seat else board.players - 1
        across = board.seat_after(following)
        their_old = upto(bit_count(self.theirs[covered]), 7)
        stays_open = has(self.after.wanted(), covered)
        out[at] = (their_old * 4 + upto(bit_count(self.mine[covered]), 3)) * 2 + stays_open
        likes = _both(situation.shown[following], asked, covered)
        out[at + 1] = (likes * 4 + _both(situation.shown[before], asked, covered)) * 4 + my_new
        out[at + 2] = 0
        if board.players > 2:
            lacks = _both(situation.lacks[across], asked, covered) * 4
            lacks += _both(situation.lacks[before], asked, covered)
            is_nearer_out = i64(board.tile_counts[across] < board.tile_counts[seat])
            out[at + 2] = (
                lacks * 4 + _both(situation.shown[across], asked, covered)
            ) * 2 + is_nearer_out

    def _describe_scoring(self, situation: Situation, move: i64, out: vec[i64], at: i64) -> None:
        """What this game scores for: the count of the ends, a bonus, or else the pips left."""
        board = situation.board
        after = self.after
        seat = board.turn
        if isinstance(after, LineBoard) and board.scores_fives:
            points = after.scores[seat] - board.scores[seat]
            count = after.count()
            threat = self._points_on_offer(after, count)
            out[at] = upto(points // 5 if board.scoring == FIVES else points, 7) * 8 + upto(
                threat, 7
            )
            out[at + 1] = upto(count, 31) * 4 + upto(threat, 3)
            return
        holds_special_blank = i64(
            board.double_blank + board.chuchazo > 0 and board.holds_tile(seat, 0)
        )
        blanks = 2 * i64(first_half(move) == 0) + i64(last_half(move) == 0)
        out[at] = (holds_special_blank * 4 + blanks) * 8 + self.rival_tiles
        out[at + 1] = after.ending * 2 + i64(after.pips[seat] < self.rival_pips)
        if board.capicua and 0 < after.tile_counts[seat] < 3:
            out[at + 1] += 16 * self._capicua_outlook(seat)

    def _points_on_offer(self, after: LineBoard, count: i64) -> i64:
        """How many replies could score; in Fives and Threes, a third of their points."""
        total: i64 = 0
        index: i64
        for index in range(after.end_count):
            end = after.ends[index]
            number = last_half(end)
            rest = count - count_of(end) + count_of(covered_once(end))
            outs = self.theirs[number]
            while outs:
                outer = lowest_bit(outs)
                outs &= outs - 1
                points = points_for(after, after.turn, rest + outer * (1 + i64(outer == number)))
                if points and not overshoots(after, after.turn, points):
                    total += points if after.scoring == FIVES_AND_THREES else i64(1)
        return total // 3 if after.scoring == FIVES_AND_THREES else total

    def _capicua_outlook(self, seat: i64) -> i64:
        """From 1 to 6, by the tiles left and how many ends those that are no doubles fit."""
        after = self.after
        fitted: i64 = 0
        wanted = after.wanted()
        while wanted:
            number = lowest_bit(wanted)
            fitted += i64(after.held(seat, number) & ~bit(number) != 0)
            wanted &= wanted - 1
        return 3 * after.tile_counts[seat] - fitted


def _both(numbers: i64, asked: i64, covered: i64) -> i64:
    """Two bits: whether each of two numbers is in the set."""
    numbers &= NO_MATADOR - 1
    return 2 * has(numbers, asked) + has(numbers, covered)
