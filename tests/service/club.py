"""The service with no server: tables in a dict, and time and presence in the test's hands."""

import json

from pydantic_core import to_json

from bonepile.errors import BonepileError, RefusedError
from bonepile.service.requests import Question
from bonepile.service.routing import Call
from bonepile.service.state import Attendance, SnapshotCache
from bonepile.service.store import Store
from bonepile.service.tables import ROUTES, ask_coach
from bonepile.tables import claims, clocks, due, saving
from bonepile.tables.access import Caller
from bonepile.tables.changes import changed


def finish(coroutine):
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("Nothing here waits.")


class Club(Store):
    def __init__(self):
        self.tables, self.caches = {}, {}
        self.time = 1_000_000.0
        self.away = set()

    def now(self):
        return self.time

    async def table(self, code, caller):
        if code not in self.tables:
            raise RefusedError("No table.", "no-table")
        return self.tables[code]

    async def change(self, table_id, command):
        table, answer = changed(self.tables[table_id], command, self.time)
        self.tables[table_id] = table
        if table.successor:
            self.tables.setdefault(table.successor.id, table.successor)
        return table, answer

    async def add(self, table, request_hash):
        self.tables[table.id] = table
        return table.id

    async def states(self, table_ids):
        return [self.tables[one] for one in table_ids if one in self.tables]

    def attendance(self, table_id):
        return Attendance(away=frozenset(self.away))

    def snapshots(self, table_id):
        return self.caches.setdefault(table_id, SnapshotCache())

    def call(self, method, path, token=None, body=None, player=None, **query):
        call = Call(store=self, caller=Caller.holding(token, player), token=token, query=query)
        call.body = json.dumps(body or {})
        return json.loads(to_json(finish(ROUTES.dispatch(method, path, call)), fallback=str))

    def open(self, *seats, name="North", **order):
        made = self.call("POST", "/api/tables", body={"seats": seats, "name": name, **order})
        return Guest(self, made["id"], made["token"])

    def pair(self, **order):
        north = self.open("human", "human", **order)
        south = north.invite("South")
        north.ready(), south.ready()
        return north, south

    def restart(self):
        self.caches = {}
        for table in list(self.tables.values()):
            data = json.loads(json.dumps(saving.to_data(table)))
            self.tables[table.id] = saving.from_data(data)

    def do_chores(self, table_id, most=10_000):
        """As a server would, but at once and with the first legal move."""
        for _ in range(most):
            table = self.tables[table_id]
            if clocks.should_pause(table, self.away):
                table, _ = finish(self.change(table_id, lambda one: clocks.pause(one, self.time)))
            else:
                table, _ = finish(self.change(table_id, clocks.resume))
            chore = due.next_chore(table)
            if chore is None or (chore.at or 0) > self.time:
                return
            move = chore.forced_move or (chore.bot and str(table.match.legal_moves()[0]))
            finish(self.change(table_id, lambda one, c=chore, m=move: due.carry_out(one, c, m)))


class Guest:
    def __init__(self, club, table_id, token=None):
        self.club, self.id, self.token = club, table_id, token

    @property
    def stranger(self):
        return Guest(self.club, self.id)

    @property
    def person(self):
        return self.state()["you"]["id"]

    def get(self, route="", **query):
        return self.club.call("GET", f"/api/tables/{self.id}{route}", self.token, **query)

    def post(self, route, **body):
        return self.club.call("POST", f"/api/tables/{self.id}/{route}", self.token, body)

    def state(self):
        return self.get(words=True, layout="wide")

    def act(self, action, **fields):
        return self.post("actions", action=action, **fields)

    def invite(self, name=None, **order):
        return Guest(self.club, self.id, self.stranger.post("join", name=name, **order)["token"])

    def ready(self):
        return self.post("ready", hand=self.get()["next_hand"], entropy="random")

    def move(self):
        state = self.get()
        return self.post("moves", version=state["version"], move=state["view"]["legal_moves"][0])

    def ask(self, what):
        call = Call(store=self.club, caller=Caller.holding(self.token), path={"id": self.id})
        return finish(ask_coach(call, Question(ask=what)))

    def claim(self):
        seat = self.get()["you"]["seats"][0]
        return finish(self.club.change(self.id, lambda one: claims.offer(one, seat, 900)))[1]

    def wait(self, seconds=0):
        self.club.do_chores(self.id)
        self.club.time += seconds
        self.club.do_chores(self.id)

    def summaries(self):
        held = {"tables": [{"id": self.id, "token": self.token}]}
        return self.club.call("POST", "/api/summaries", body=held)

    def result(self):
        """Their outcome, and what it counts against: a level, "people", or None."""
        found = self.summaries()
        levels = [row["level"] or "people" for row in found["results"]]
        return found["tables"][0]["outcome"], next(iter(levels), None)


def refused(act, *args, **kwargs):
    try:
        act(*args, **kwargs)
    except BonepileError as error:
        return error.code
    return None


def play_hand(*guests):
    while not (state := guests[0].get())["view"]["hand_over"]:
        guests[0].wait()
        for guest in guests:
            if guest.get()["view"]["legal_moves"]:
                guest.move()
    return state


def mover_and_other(*pair):
    return sorted(pair, key=lambda guest: not guest.get()["view"]["legal_moves"])


def notices(guest):
    return [line["text"] for line in guest.get()["chat"] if line["person"] is None]
