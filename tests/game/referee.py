"""The rules once more, plainly and slowly, sharing no code and no table with the engine.

A tile is a pair (high, low), and a move is its full text.
"""

from collections import Counter
from dataclasses import dataclass

LINE_DEFAULTS = {
    "max_pip": 6,
    "players": 2,
    "teams": False,
    "drawing": "until-playable",
    "reserve": 0,
    "voluntary_draw": False,
    "spinners": "none",
    "lead": "highest",
    "later_leads": "same",
    "out_score": "opponents",
    "blocked_score": "net",
    "scoring": "pips",
    "target": 100,
    "blocked_winner": "side",
    "blocked_tie": "nobody",
    "exact_target": False,
    "six_love": False,
    "first_score": 0,
    "partner_may_lead": False,
    "capicua": 0,
    "chuchazo": 0,
    "pass_bonus": 0,
    "lead_bonus": 0,
    "early_bonus": False,
}
MATADOR = LINE_DEFAULTS | {"blocked_score": "opponents", "target": None}
DEFAULTS = {
    "matador": MATADOR,
    "matador-nine": MATADOR | {"max_pip": 9},
    "block-matador": MATADOR | {"drawing": "none"},
    "draw": LINE_DEFAULTS | {"spinners": "all"},
    "block": LINE_DEFAULTS | {"spinners": "all", "drawing": "none"},
    "straight-draw": LINE_DEFAULTS,
    "straight-block": LINE_DEFAULTS | {"drawing": "none"},
    "all-fives": LINE_DEFAULTS | {"spinners": "first", "scoring": "fives"},
    "partnership": LINE_DEFAULTS
    | {"players": 4, "teams": True, "hand_size": 7, "drawing": "none"}
    | {"later_leads": "rotate", "blocked_score": "opponents"},
    "mexican-train": {"max_pip": 12, "players": 4, "double_blank": 0, "first_turn": "chain"}
    | {"drawing": "one", "after_double": "cover", "last_double": "goes-out"}
    | {"own_train_first": False},
    "chicken-foot": {"max_pip": 9, "players": 4, "double_blank": 50}
    | {"opening_toes": 4, "dead_foot": "ends-round", "drawing": "one"},
}
DEFAULTS |= {
    "dominican": DEFAULTS["partnership"]
    | {"later_leads": "winner", "out_score": "all", "blocked_score": "all", "target": 200}
    | {"blocked_winner": "blocker", "blocked_tie": "blocker"}
    | {"capicua": 25, "pass_bonus": 25, "lead_bonus": 25},
    "puerto-rican": DEFAULTS["partnership"]
    | {"out_score": "all", "blocked_score": "all", "target": 500}
    | {"capicua": 100, "chuchazo": 100, "early_bonus": True},
    "cuban": DEFAULTS["partnership"]
    | {"max_pip": 9, "hand_size": 10, "lead": "lot", "later_leads": "winner"}
    | {"partner_may_lead": True, "blocked_winner": "player"},
    "jamaican": DEFAULTS["partnership"]
    | {"later_leads": "winner-or-same", "partner_may_lead": True, "blocked_winner": "player"}
    | {"scoring": "hands", "six_love": True, "target": 6},
    "cut-throat": DEFAULTS["straight-block"]
    | {"players": 4, "later_leads": "winner-or-same"}
    | {"scoring": "hands", "six_love": True, "target": 6},
    "five-up": DEFAULTS["all-fives"]
    | {"hand_size": 5, "spinners": "all", "lead": "lot", "later_leads": "out-or-same"}
    | {"blocked_score": "opponents", "scoring": "fifths", "target": 61},
    "fives-and-threes": DEFAULTS["straight-block"]
    | {"lead": "lot", "later_leads": "rotate", "scoring": "fives-and-threes"}
    | {"exact_target": True, "target": 61},
}
ROUND_GAMES = ("mexican-train", "chicken-foot")


def usual_hand_size(game, max_pip, players):
    if game == "mexican-train":
        by_most_players = {
            6: {2: 9, 3: 8, 4: 6},
            9: {4: 9, 7: 7, 8: 6},
            12: {4: 15, 6: 12, 8: 10, 10: 8},
            15: {6: 15, 8: 13, 10: 11},
        }
    else:
        by_most_players = {6: {2: 7, 3: 6, 4: 5}, 9: {6: 7, 8: 5}, 12: {8: 9}, 15: {8: 11}}
    if max_pip == 6 and game in ("cut-throat", "fives-and-threes"):
        return {"cut-throat": (14, 9, 7), "fives-and-threes": (7, 5, 5)}[game][players - 2]
    return next(size for most, size in by_most_players[max_pip].items() if players <= most)


def settled_options(game, changes):
    options = DEFAULTS[game] | changes
    options.setdefault("hand_size", usual_hand_size(game, options["max_pip"], options["players"]))
    if game in ROUND_GAMES:
        options.setdefault("rounds", options["max_pip"] + 1)
    return options


def halves(text):
    return tuple(map(int, text.split("-")))


def tile(text):
    return tuple(sorted(halves(text), reverse=True))


def pips(tiles):
    return sum(map(sum, tiles))


@dataclass
class Laid:
    """A tile on the table. It takes `sides` tiles, and then `arms` more."""

    name: str
    sides: int = 1
    arms: int = 0
    taken: int = 0

    @property
    def number(self):
        return halves(self.name)[1]

    @property
    def is_double(self):
        return halves(self.name)[0] == self.number

    @property
    def is_open(self):
        return self.taken < self.sides + self.arms


class Referee:
    def __init__(self, game, changes):
        self.game = game
        self.options = settled_options(game, changes)
        self.seats = range(self.options["players"])
        self.scores = [0 for _ in self.seats]
        self.hand_number = -1
        self.is_over = False
        self.winners = ()

    def deal(self, deal):
        self.hand_number += 1
        self.hands = [list(map(tile, hand)) for hand in deal["hands"]]
        self.boneyard = list(map(tile, deal["boneyard"]))
        self.on_table = []
        self.laid = []
        self.has_drawn = False
        self.passes = 0
        self.reason = None
        self.items = Counter()
        self.begin(deal["starter"])
        self.turn = self.leader

    def legal(self):
        return set() if self.reason else self.choices()

    def play(self, move):
        if move == "draw":
            self.hands[self.turn].append(self.boneyard.pop(0))
            self.has_drawn = True
        elif move in ("pass", "stop"):
            self.give_up(move)
        else:
            name, _, place = move.partition("@")
            self.hands[self.turn].remove(tile(name))
            self.on_table.append(tile(name))
            self.passes = 0
            self.lay(name, place)

    def matching(self, number, place):
        held = [held for held in self.hands[self.turn] if number in held]
        return {f"{number}-{sum(held) - number}@{place}" for held in held}

    def cover(self, place):
        next(laid for laid in self.laid if laid.name == place).taken += 1

    def after(self, seat):
        return (seat + 1) % len(self.seats)

    def next_turn(self):
        self.turn = self.after(self.turn)
        self.has_drawn = False

    def finish_turn(self):
        if self.hands[self.turn]:
            self.next_turn()
        else:
            self.end("out")

    def give_up(self, move):
        if not self.anything_to_draw():
            self.passes += 1
        if self.passes == len(self.seats):
            self.end("blocked")
        else:
            self.next_turn()

    def end(self, reason):
        self.reason = reason
        self.score()
        self.turn = None


class LineReferee(Referee):
    def lead_rule(self):
        rule = self.options["later_leads"] if self.hand_number else "same"
        if rule == "winner" and self.hand_winner is None:
            return "rotate"
        if rule in ("winner-or-same", "out-or-same"):
            is_afresh = self.hand_winner is None or self.was_wiped
            is_afresh |= rule == "out-or-same" and self.was_blocked
            rule = "same" if is_afresh else "winner"
        return self.options["lead"] if rule == "same" else rule

    def begin(self, starter):
        rule = self.lead_rule()
        dealt = [held for hand in self.hands for held in hand]
        doubles = [held for held in dealt if held[0] == held[1]]
        self.forced_lead = max(doubles) if doubles and rule == "highest" else None
        if rule in ("highest", "holder"):
            best = max(doubles or dealt, key=lambda held: (sum(held), held[0]))
            self.leader = next(seat for seat in self.seats if best in self.hands[seat])
        elif rule == "lot":
            self.leader = starter
        elif rule == "winner":
            self.leader = self.hand_winner
        else:
            self.leader = self.after(self.leader)
        self.may_offer_lead = (
            rule == "winner" and self.options["partner_may_lead"] and self.options["teams"]
        )
        self.laid_by = []
        self.passed_since_lead = False
        self.last_tile_bonus = None

    def is_matador(self, held):
        return "matador" in self.game and sum(held) in (0, self.options["max_pip"] + 1)

    def plays_on(self, end):
        if "matador" not in self.game:
            return self.matching(end.number, end.name)
        return {
            f"{touching}-{outer}@{end.name}"
            for held in self.hands[self.turn]
            for touching, outer in (held, held[::-1])
            if self.is_matador(held) or touching + end.number == self.options["max_pip"] + 1
        }

    def anything_to_draw(self):
        return self.options["drawing"] != "none" and len(self.boneyard) > self.options["reserve"]

    def choices(self):
        if not self.laid:
            leads = [self.forced_lead] if self.forced_lead else self.hands[self.turn]
            offer = {"pass"} if self.may_offer_lead else set()
            return {f"{high}-{low}" for high, low in leads} | offer
        if not self.hands[self.turn]:
            return {"pass"}
        plays = {play for end in self.laid if end.is_open for play in self.plays_on(end)}
        is_spent = self.has_drawn and self.options["drawing"] == "one"
        if self.anything_to_draw() and not is_spent:
            return plays | {"draw"} if self.options["voluntary_draw"] or not plays else plays
        return plays or {"pass"}

    def give_up(self, move):
        if not self.laid:
            self.may_offer_lead = False
            self.turn = self.leader = (self.leader + 2) % 4
            return
        if len(self.on_table) == 1 and not self.passed_since_lead:
            times = 1 if self.laid[-1].is_double else 2
            self.award_short_of_target(
                "lead-bonus", self.leader, times * self.options["lead_bonus"]
            )
        self.passed_since_lead = True
        super().give_up(move)

    def note_last_tile(self, held):
        showing = {end.number for end in self.laid if end.is_open}
        if held == (0, 0):
            self.last_tile_bonus = "chuchazo"
        elif len(showing) == 2 and showing == set(held):
            self.last_tile_bonus = "capicua"

    def lay(self, name, place):
        if not self.hands[self.turn]:
            self.note_last_tile(tile(name))
        if self.laid_by[-1:] == [self.turn]:
            self.award_short_of_target("pass-bonus", self.turn, self.options["pass_bonus"])
        self.laid_by.append(self.turn)
        new = Laid(name)
        is_first_double = not any(laid.is_double for laid in self.laid)
        spins = {"none": False, "first": is_first_double, "all": True}[self.options["spinners"]]
        new.arms = 2 if new.is_double and spins else 0
        if place:
            self.cover(place)
        elif new.is_double:
            new.sides = 2
        else:
            self.laid.append(Laid("{1}-{0}".format(*halves(name))))
        self.laid.append(new)
        is_threes = self.options["scoring"] == "fives-and-threes"
        must_be_out = self.side(self.turn) if is_threes else [self.turn]
        is_out = not any(self.hands[seat] for seat in must_be_out)
        self.award_exactly(self.turn, {"ends": self.worth_of_count(), "out": is_threes and is_out})
        if self.has_reached_target():
            self.end("target")
        elif is_out:
            self.end("out")
        else:
            self.next_turn()

    def worth_of_count(self):
        count, scoring = self.count(), self.options["scoring"]
        if scoring == "fives-and-threes":
            return sum(count // n for n in (3, 5) if count % n == 0)
        if scoring not in ("fives", "fifths") or count % 5:
            return 0
        if scoring == "fifths":
            return count // 5
        return 0 if self.scores[self.turn] == 0 and count < self.options["first_score"] else count

    def count(self):
        showing = [laid for laid in self.laid if laid.taken < laid.sides]
        return sum(laid.number * (2 if laid.is_double else 1) for laid in showing)

    def side(self, seat):
        return (seat % 2, seat % 2 + 2) if self.options["teams"] else (seat,)

    def award(self, kind, seat, points):
        self.items[kind, self.side(seat)] += points
        for member in self.side(seat):
            self.scores[member] += points

    def award_exactly(self, seat, parts):
        target = self.options["target"] if self.options["exact_target"] else None
        if target is None or self.scores[seat] + sum(parts.values()) <= target:
            for kind, points in parts.items():
                self.award(kind, seat, points)

    def award_short_of_target(self, kind, seat, points):
        if self.options["target"] is None or self.scores[seat] + points < self.options["target"]:
            self.award(kind, seat, points)

    def has_reached_target(self):
        return self.options["target"] is not None and max(self.scores) >= self.options["target"]

    def side_pips(self, side):
        return sum(pips(self.hands[seat]) for seat in side)

    def winner_of_block(self):
        method, blocker = self.options["blocked_winner"], self.laid_by[-1]
        compared = (blocker, self.after(blocker)) if method == "blocker" else self.seats
        weight = {s: self.side_pips(self.side(s) if method == "side" else [s]) for s in compared}
        level = {self.side(seat) for seat in compared if weight[seat] == min(weight.values())}
        if len(level) > 1:
            favoured = {"leader": self.laid_by[0], "blocker": blocker}
            tie = self.options["blocked_tie"]
            level &= {self.side(favoured[tie])} if tie in favoured else set()
        if not level:
            return None
        side = level.pop()
        players = [seat for seat in side if seat in compared]
        return min(players, key=lambda seat: (pips(self.hands[seat]), seat))

    def score_hand(self, winner):
        scoring = self.options["scoring"]
        everybody, own = self.side_pips(self.seats), self.side_pips(self.hand_winners)
        worth = {"all": everybody, "opponents": everybody - own, "net": everybody - 2 * own}
        points = max(0, worth[self.options[f"{self.reason}_score"]])
        if scoring in ("fives", "fifths"):
            self.award_exactly(
                winner, {"pips": round(points / 5) * (5 if scoring == "fives" else 1)}
            )
        elif scoring == "pips":
            self.award("pips", winner, points)
            if self.last_tile_bonus:
                self.award(self.last_tile_bonus, winner, self.options[self.last_tile_bonus])
            if self.options["early_bonus"] and self.hand_number < 4:
                self.award("early-bonus", winner, (100, 75, 50, 25)[self.hand_number])
        elif scoring == "hands":
            self.award("hand", winner, 1)
            self.was_wiped = self.options["six_love"] and 0 not in self.scores
            for seat in self.seats if self.was_wiped else ():
                self.award("six-love", seat, -self.scores[seat])

    def score(self):
        self.was_blocked, self.was_wiped = self.reason == "blocked", False
        winner = self.winner_of_block() if self.was_blocked else self.turn
        self.hand_winner = winner
        self.hand_winners = () if winner is None else self.side(winner)
        if winner is not None and self.reason != "target":
            self.score_hand(winner)
        if self.options["target"] is None or self.has_reached_target():
            self.is_over = True
            self.winners = self.hand_winners
        if self.options["target"] is None and self.options["scoring"] not in ("pips", "hands"):
            top = {self.side(seat) for seat in self.seats if self.scores[seat] == max(self.scores)}
            self.winners = top.pop() if len(top) == 1 else ()


class RoundReferee(Referee):
    def begin(self, starter):
        self.leader = self.after(self.leader) if self.hand_number else starter
        number = self.options["max_pip"] - self.hand_number
        self.on_table.append((number, number))
        self.set_out(f"{number}-{number}")

    def is_exhausted(self, number):
        return sum(number in laid for laid in self.on_table) == self.options["max_pip"] + 1

    def anything_to_draw(self):
        return bool(self.boneyard)

    def choices(self):
        is_spent = self.has_drawn and self.options["drawing"] == "one"
        return self.plays() or {"draw" if self.boneyard and not is_spent else "pass"}

    def score(self):
        added = [
            pips(hand) + self.options["double_blank"] * ((0, 0) in hand) for hand in self.hands
        ]
        for seat, hand in enumerate(self.hands):
            self.items["pips", (seat,)] = pips(hand)
            self.items["double-blank", (seat,)] = added[seat] - pips(hand)
        self.hand_winners = tuple(seat for seat in self.seats if added[seat] == min(added))
        self.scores = [score + more for score, more in zip(self.scores, added, strict=True)]
        if self.hand_number + 1 == self.options["rounds"]:
            self.is_over = True
            lowest = min(self.scores)
            self.winners = tuple(seat for seat in self.seats if self.scores[seat] == lowest)


class TrainReferee(RoundReferee):
    def set_out(self, engine):
        self.engine = Laid(engine)
        self.last = dict.fromkeys([*(f"t{seat}" for seat in self.seats), "mex"], self.engine)
        self.markers = set()
        self.laid_this_turn = []
        self.awaits_first_turn = set(self.seats if self.options["first_turn"] == "chain" else ())

    def trains_with_open_doubles(self):
        return [
            train
            for laid in self.laid
            for train, last in self.last.items()
            if last is laid and laid.is_double and not self.is_exhausted(laid.number)
        ]

    def plays(self):
        own = f"t{self.turn}"
        if self.awaits_first_turn:
            stop = set() if self.last[own] is self.engine else {"stop"}
            return self.matching(self.last[own].number, own) | stop
        usual, doubles = {own, "mex", *self.markers}, self.trains_with_open_doubles()
        if self.options["own_train_first"] and self.last[own] is self.engine:
            trains = {own}
        elif self.laid_this_turn and self.options["after_double"] == "anywhere":
            trains = usual | {t for t in doubles if self.last[t].name in self.laid_this_turn}
        else:
            trains = doubles[:1] or usual
        return {play for train in trains for play in self.matching(self.last[train].number, train)}

    def lay(self, name, place):
        self.laid.append(Laid(name))
        self.last[place] = self.laid[-1]
        if place == f"t{self.turn}":
            self.markers.discard(place)
        if self.awaits_first_turn:
            if not self.hands[self.turn]:
                self.finish_first_turn()
        elif place in self.trains_with_open_doubles() and not self.is_out_on_a_double():
            self.has_drawn = False
            self.laid_this_turn.append(name)
        else:
            self.finish_turn()

    def is_out_on_a_double(self):
        if self.options["last_double"] == "must-cover" and self.boneyard:
            return False
        return not self.hands[self.turn]

    def next_turn(self):
        self.laid_this_turn = []
        super().next_turn()

    def give_up(self, move):
        if move == "pass" and f"t{self.turn}" not in self.markers:
            self.markers.add(f"t{self.turn}")
            self.passes = 0
        if self.awaits_first_turn:
            self.finish_first_turn()
        else:
            super().give_up(move)

    def finish_first_turn(self):
        self.awaits_first_turn.remove(self.turn)
        if self.awaits_first_turn or all(self.hands):
            self.next_turn()
        else:
            self.end("out")


class FootReferee(RoundReferee):
    def set_out(self, engine):
        self.laid.append(Laid(engine, sides=self.options["opening_toes"]))

    def open_foot(self):
        return next((laid for laid in self.laid if laid.is_double and laid.is_open), None)

    def plays(self):
        ends = [self.open_foot()] if self.open_foot() else [x for x in self.laid if x.is_open]
        return {play for end in ends for play in self.matching(end.number, end.name)}

    def lay(self, name, place):
        self.cover(place)
        self.laid.append(Laid(name, sides=3 if len(set(halves(name))) == 1 else 1))
        foot = self.open_foot()
        if self.hands[self.turn] and foot and self.is_exhausted(foot.number):
            if self.options["dead_foot"] == "ends-round":
                self.end("dead-foot")
                return
            foot.taken = foot.sides
        self.finish_turn()


def referee_for(game, changes):
    kinds = {"mexican-train": TrainReferee, "chicken-foot": FootReferee}
    return kinds.get(game, LineReferee)(game, changes)
