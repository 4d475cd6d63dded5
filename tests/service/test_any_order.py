"""People join, vanish, return, swap, resign and rematch in any order, and nothing is taken."""

import random

import pytest

from tests.service.club import Guest, refused

TABLES = [
    {"game": "matador", "players": 2, "rules": {"hand_size": 2, "target": 20}},
    {"game": "block", "players": 3, "rules": {"hand_size": 2, "target": 20}},
    {"game": "partnership", "players": 4, "rules": {"hand_size": 2, "target": 30}},
    {"game": "chicken-foot", "players": 3, "rules": {"hand_size": 2, "max_pip": 6, "rounds": 2}},
]


class Evening:
    """One table and its rematches, with what each person has owned, seen and scored."""

    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        order = dict(rng.choice(TABLES), clock=rng.choice([None, 30, 86_400]))
        self.players = order.pop("players")
        self.guests = [club.open(*["human"] * self.players, **order)]
        self.hands, self.results, self.owners = {}, {}, {}

    def step(self):
        rng, guest = self.rng, self.rng.choice(self.guests)
        steps = {
            self.play: 30,
            self.join: 4,
            self.vanish_or_come_back: 6,
            self.give_seat: 8,
            self.act: 6,
            self.pass_time: 6,
            self.change_device: 1,
            self.rematch: 2,
        }
        (chosen,) = rng.choices(list(steps), list(steps.values()))
        self.quitter = None
        refused(chosen, guest)
        if rng.random() < 0.02:
            self.club.restart()
        self.check()

    def play(self, _):
        for guest in self.guests:
            state = guest.get()
            if state["view"] and state["view"]["legal_moves"]:
                return guest.move()
            if state["phase"] != "playing" and self.rng.random() < 0.7:
                refused(guest.ready)
        return self.club.do_chores(self.guests[0].id, most=1)

    def join(self, guest):
        if len(self.guests) < 7:
            self.guests.append(guest.invite("Sam", watch=self.rng.random() < 0.3))

    def vanish_or_come_back(self, guest):
        self.club.away ^= {guest.person}

    def give_seat(self, guest):
        heir = self.rng.choice(["human", "heavy", "master", self.rng.choice(self.guests).person])
        guest.act("seat", seat=self.rng.randrange(self.players), to=heir)

    def act(self, guest):
        rng = self.rng
        actions = [{"action": name} for name in ("resign", "leave", "end", "fill", *["return"] * 3)]
        actions.append(
            {"action": "arrange", "order": rng.sample(range(self.players), self.players)}
        )
        actions.append({"action": "clock", "seconds": rng.choice([None, 30, 86_400])})
        actions.append({"action": "take-back", "version": guest.get()["version"]})
        action = rng.choice(actions)
        self.quitter = guest.person if action["action"] == "leave" else None
        guest.post("actions", **action)

    def pass_time(self, guest):
        guest.wait(self.rng.choice([1, 20, 40, 40, 90_000]))

    def change_device(self, guest):
        if guest.get()["you"]["seats"]:
            old = Guest(self.club, guest.id, guest.token)
            guest.token = guest.invite(claim=guest.claim()).token
            assert refused(old.get) == "bad-token"

    def rematch(self, guest):
        following = guest.post("rematch")["id"]
        self.guests = [Guest(self.club, following, one.token) for one in self.guests]
        self.hands, self.results, self.owners = {}, {}, {}

    def check(self):
        # Only before the first deal may a host send somebody away.
        self.guests = [guest for guest in self.guests if not refused(guest.get)]
        states = {guest: guest.get() for guest in self.guests}
        table = self.club.tables[self.guests[0].id]
        for seat, owner in list(self.owners.items()):
            if owner == self.quitter and table.seats[seat].person != owner:
                del self.owners[seat]
            else:
                assert owner in [state["you"]["id"] for state in states.values()]
                assert table.seats[seat].person == owner
        names = [state["you"]["name"] for state in states.values()]
        assert len(set(names)) == len(names)
        for guest, state in states.items():
            self.check_person(guest, state)

    def check_person(self, guest, state):
        person, view = state["you"]["id"], state["view"]
        if view and state["seat"] is not None:
            self.owners[state["seat"]] = person
        if state["phase"] == "playing" and view["hand"]:
            assert self.hands.setdefault((view["hand_number"], view["seat"]), person) == person
        if state["phase"] == "over":
            result = guest.result(), view and view["winners"]
            assert self.results.setdefault(person, result) == result
            ending = state["ending"]
            if ending and ending["reason"] == "ended" and ending["seat"] == state["seat"]:
                assert result[0][0] in (None, "lost")


@pytest.mark.parametrize(
    "seeds", [range(10), pytest.param(range(10, 400), marks=pytest.mark.full)], ids=["few", "many"]
)
def test_nobody_sees_a_hand_loses_a_seat_or_changes_a_result_that_is_not_theirs(club, seeds):
    hands = results = 0
    for seed in seeds:
        club.tables, club.away = {}, set()
        evening = Evening(club, random.Random(seed))
        for _ in range(200):
            evening.step()
            hands, results = hands + bool(evening.hands), results + bool(evening.results)
    assert min(hands, results) > 10 * len(seeds)
