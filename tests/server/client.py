"""People at a table, as the tests play them: over HTTP and WebSocket, to any server."""

import json
import time
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.server.process import PATIENCE

# Whatever the bots do, seat 0 leads 6-6 and must later draw.
DEAL = {
    "hands": [
        ["6-6", "6-5", "6-4", "5-5", "5-4", "4-4", "6-0"],
        ["1-0", "1-1", "2-0", "2-1", "2-2", "3-0", "3-1"],
    ]
}
MINIMAL = {"Prefer": "return=minimal"}


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    body = response.json()
    assert set(body) - {"choices"} == {"code", "message"}
    assert body["message"]
    return response.status_code, body["code"]


def with_changes(state, changes):
    """As docs/protocol.md says to apply them."""
    for path, *change in changes:
        *outer, key = path.split(".")
        holder = state[outer[0]] if outer else state
        holder[key] = change[0] if len(change) == 1 else holder[key][: change[0]] + change[1]
    return state


def eventually(look):
    """The first true thing that `look` returns."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return found


class Caller:
    def __init__(self, http, table_id, token=None, seat=None):
        self.http, self.id, self.token, self.seat = http, table_id, token, seat

    @classmethod
    def create(cls, http, *seats, **order):
        made = ok(http.post("/api/tables", json={"seats": seats, **order}))
        return cls(http, made["id"], made["token"], made["seat"])

    @property
    def stranger(self):
        return Caller(self.http, self.id)

    def invite(self, name=None, **order):
        joined = ok(self.stranger.post("join", name=name, **order))
        return Caller(self.http, self.id, joined["token"], joined["seat"])

    def get(self, route="", **query):
        return self.http.get(self._path(route), params=query, headers=self._headers)

    def post(self, route, headers=(), /, **body):
        return self.http.post(self._path(route), json=body, headers=self._headers | dict(headers))

    def act(self, action, **fields):
        return self.post("actions", action=action, **fields)

    def state(self, **query):
        return ok(self.get(**query))

    def when(self, holds):
        return eventually(lambda: holds(state := self.state()) and state)

    def ready(self, entropy="random"):
        return ok(self.post("ready", hand=self.state()["next_hand"], entropy=entropy))

    def move(self, state=None):
        state = state or self.state()
        return ok(
            self.post("moves", version=state["version"], move=state["view"]["legal_moves"][0])
        )

    def on_turn(self):
        """The state once this caller can move, or the hand is over."""
        return self.when(lambda state: state["view"]["legal_moves"] or state["view"]["hand_over"])

    @contextmanager
    def live(self, origin=None, **wants):
        with self.connect(origin) as socket:
            with suppress(ConnectionClosed):  # It may be refused before it has spoken.
                socket.send(json.dumps({"token": self.token, **wants}))
            yield Live(socket)

    def connect(self, origin=None, **options):
        address = f"{self.http.base_url}".rstrip("/").replace("http", "ws", 1) + self._path("live")
        return connect(
            address,
            origin=origin,
            proxy=None,
            open_timeout=PATIENCE,
            **{"max_queue": None} | options,
        )

    def _path(self, route):
        return f"/api/tables/{self.id}/{route}".rstrip("/")

    @property
    def _headers(self):
        return {} if self.token is None else {"Authorization": f"Bearer {self.token}"}


class Player:
    """Somebody with a player's key, on one device."""

    def __init__(self, http, made, heard=None):
        self.http, self.made, self.heard = http, made, [] if heard is None else heard
        self.id, self.key = ok(made)["id"], made.json()["key"]

    @classmethod
    def create(cls, http, name=None):
        return cls(http, http.post("/api/players", json={"name": name}))

    def send(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.key}"}
        self.heard.append(self.http.request(method, path, json=body or None, headers=headers))
        return self.heard[-1]

    def request(self, method, path, **body):
        return ok(self.send(method, path, **body))

    def at(self, table_id):
        return Caller(self.http, table_id, self.key)

    def open(self, *seats, **order):
        return self.at(self.request("POST", "/api/tables", seats=seats, **order)["id"])

    def join(self, other, **order):
        seated = self.at(other.id)
        seated.seat = ok(seated.post("join", **order))["seat"]
        return seated

    def add_device(self):
        code = self.request("POST", "/api/me/link")["code"]
        return Player(self.http, self.http.post("/api/devices", json={"code": code}), self.heard)

    def tables(self, query=""):
        return self.request("GET", f"/api/me/tables?{query}")


class Live:
    def __init__(self, socket):
        self.socket = socket

    def next(self):
        return json.loads(self.socket.recv(PATIENCE))

    def when(self, holds):
        while not holds(message := self.next()):
            pass
        return message

    def ending(self):
        """The code of the refusal that ends it, and the socket's close code."""
        error = self.when(lambda message: "version" not in message)
        eventually(lambda: self.socket.close_code)
        return error["code"], self.socket.close_code


def dealt_pair(http, **order):
    north = Caller.create(http, "human", "human", name="North", **order)
    south = north.invite("South")
    north.ready("north")
    south.ready("south")
    return north, south


def mover_and_other(*pair):
    turn = pair[0].state()["view"]["turn"]
    return sorted(pair, key=lambda caller: caller.seat != turn)


def finish_hand(*callers):
    """Play the first legal move for each of them until the hand is over."""

    def step():
        for caller in callers:
            state = caller.state()
            while state["view"]["legal_moves"]:
                state = caller.move(state)
        return state["view"]["hand_over"] and state

    return eventually(step)
