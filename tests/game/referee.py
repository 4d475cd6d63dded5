"""The rules once more, plainly and slowly, sharing no code and no table with the engine.

A tile is a pair (high, low), and a move is its full text.
"""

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
    "mexican-train": {"max_pip": 12, "players": 4, "double_blank": 0, "first_turn": "chain"},
    "chicken-foot": {"max_pip": 9, "players": 4, "double_blank": 50}
    | {"opening_toes": 4, "dead_foot": "ends-round"},
}
ROUND_GAMES = ("mexican-train", "chicken-foot")


def usual_hand_size(game, max_pip, players):
    if game == "mexican-train":
        by_most_players = {
            6: {2: 9, 3: 8, 4: 6},
            9: {4: 9, 7: 7, 8: 6},
            12: {4: 15, 6: 12, 8: 10},
            15: {6: 15, 8: 13},
        }
    else:
        by_most_players = {6: {2: 7, 3: 6, 4: 5}, 9: {6: 7, 8: 5}, 12: {8: 9}, 15: {8: 11}}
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
    def begin(self, starter):
        rule = self.options["later_leads"] if self.hand_number else "same"
        rule = self.options["lead"] if rule == "same" else rule
        dealt = [held for hand in self.hands for held in hand]
        doubles = [held for held in dealt if held[0] == held[1]]
        self.forced_lead = max(doubles) if doubles and rule == "highest" else None
        if rule in ("highest", "holder"):
            best = max(doubles or dealt, key=lambda held: (sum(held), held[0]))
            self.leader = next(seat for seat in self.seats if best in self.hands[seat])
        elif rule == "lot":
            self.leader = starter
        elif rule == "winner" and self.hand_winner is not None:
            self.leader = self.hand_winner
        else:
            self.leader = self.after(self.leader)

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
            return {f"{high}-{low}" for high, low in leads}
        plays = {play for end in self.laid if end.is_open for play in self.plays_on(end)}
        is_spent = self.has_drawn and self.options["drawing"] == "one"
        if self.anything_to_draw() and not is_spent:
            return plays | {"draw"} if self.options["voluntary_draw"] or not plays else plays
        return plays or {"pass"}

    def lay(self, name, place):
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
        if self.options["scoring"] == "fives" and self.count() % 5 == 0:
            self.award(self.turn, self.count())
        if self.has_reached_target():
            self.end("target")
        else:
            self.finish_turn()

    def count(self):
        showing = [laid for laid in self.laid if laid.taken < laid.sides]
        return sum(laid.number * (2 if laid.is_double else 1) for laid in showing)

    def side(self, seat):
        return (seat % 2, seat % 2 + 2) if self.options["teams"] else (seat,)

    def award(self, seat, points):
        for member in self.side(seat):
            self.scores[member] += points

    def has_reached_target(self):
        return self.options["target"] is not None and max(self.scores) >= self.options["target"]

    def side_pips(self, side):
        return sum(pips(self.hands[seat]) for seat in side)

    def winner_of_block(self):
        first, second, *_ = sorted({self.side(seat) for seat in self.seats}, key=self.side_pips)
        if self.side_pips(first) == self.side_pips(second):
            return None
        return min(first, key=lambda seat: (pips(self.hands[seat]), seat))

    def score(self):
        winner = self.winner_of_block() if self.reason == "blocked" else self.turn
        self.hand_winner = winner
        self.hand_winners = () if winner is None else self.side(winner)
        if winner is not None and self.reason != "target":
            everybody, own = self.side_pips(self.seats), self.side_pips(self.hand_winners)
            worth = {"all": everybody, "opponents": everybody - own, "net": everybody - 2 * own}
            points = worth[self.options[f"{self.reason}_score"]]
            is_fives = self.options["scoring"] == "fives"
            self.award(winner, 5 * round(points / 5) if is_fives else points)
        if self.options["target"] is None or self.has_reached_target():
            self.is_over = True
            self.winners = self.hand_winners
        if self.options["target"] is None and self.options["scoring"] == "fives":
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
        return self.plays() or {"draw" if self.boneyard and not self.has_drawn else "pass"}

    def score(self):
        added = [
            pips(hand) + self.options["double_blank"] * ((0, 0) in hand) for hand in self.hands
        ]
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
        trains = self.trains_with_open_doubles()[:1] or {own, "mex", *self.markers}
        return {play for train in trains for play in self.matching(self.last[train].number, train)}

    def lay(self, name, place):
        self.laid.append(Laid(name))
        self.last[place] = self.laid[-1]
        if place == f"t{self.turn}":
            self.markers.discard(place)
        if self.awaits_first_turn:
            if not self.hands[self.turn]:
                self.finish_first_turn()
        elif self.hands[self.turn] and place in self.trains_with_open_doubles():
            self.has_drawn = False
        else:
            self.finish_turn()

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
