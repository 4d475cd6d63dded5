import copy
import json
import random
import socket
import subprocess
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

import bonepile
from bonepile import coach
from bonepile.cli.terminal.remote.answers import hint_from, tracker_from
from bonepile.cli.terminal.remote.link import Link
from bonepile.cli.terminal.remote.state import read_state
from tests.cli.terminals import (
    COMMAND,
    PATIENCE,
    PROMPT,
    exit_status,
    finished,
    terminal,
    tiles_in,
    uncoloured,
)
from tests.server.process import ServerProcess


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server")) as running:
        yield running


class Host:
    """Whoever opened the table, in seat 0."""

    def __init__(self, server, game="block", name="North", **rules):
        body = {"game": game, "rules": rules, "seats": ["human", "human"], "name": name}
        table = httpx.post(f"{server.url}/api/tables", json=body, trust_env=False).json()
        self.link = f"{server.url}/t/{table['id']}"
        self._api = f"{server.url}/api/tables/{table['id']}"
        self._headers = {"Authorization": f"Bearer {table['token']}"}

    def ask(self, route="", *, method=None, **body):
        answer = httpx.request(
            method or ("POST" if body else "GET"),
            self._api + route,
            json=body or None,
            headers=self._headers,
            timeout=PATIENCE,
            trust_env=False,
        )
        return answer.raise_for_status().json()

    def deal(self):
        """Ask for the first hand, and play until it is the guest's turn."""
        self.ask("/ready", hand=0)
        return self.play()

    def play(self):
        state = self.ask()
        while moves := state["view"]["legal_moves"]:
            state = self.ask("/moves", version=state["version"], move=moves[0])
        return state

    def guest(self):
        joined = httpx.post(f"{self._api}/join", json={}, trust_env=False).json()
        guest = copy.copy(self)
        guest._headers = {"Authorization": f"Bearer {joined['token']}"}
        return guest

    def seat_link(self):
        """A link by which a terminal takes over this seat."""
        return self.ask("/transfer", method="POST")["url"]


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_view_is_rebuilt_exactly_from_its_json(game):
    match, rng = bonepile.Match(bonepile.rules(game), seed=4), random.Random(4)
    while not match.is_over and match.hand_number < 2:
        if match.hand_over:
            match.next_hand()
        match.play(rng.choice(match.legal_moves()))
        if match.hand_over or rng.random() < 0.05:
            view = match.view(1)
            assert bonepile.View.from_dict(json.loads(json.dumps(view.to_dict()))) == view


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("127.0.0.1:8000/t/BKTW-RMPX", Link("http://127.0.0.1:8000", "bktwrmpx")),
        (" https://localhost/d/t/abc/?x=1#claim=k ", Link("https://localhost/d", "abc", "k")),
    ],
)
def test_a_link_is_read_as_people_paste_it(url, link):
    assert Link.parse(url) == link


@pytest.mark.parametrize(
    "url", ["", "file:///t/abc", "http://[/t/abc", "localhost:x/t/abc", "localhost/", "/t/abc"]
)
def test_what_is_no_link_is_refused(url):
    with pytest.raises(bonepile.BonepileError, match="not a table's link"):
        Link.parse(url)


def test_no_server_no_table_and_a_full_table_are_clear_errors(cli, server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        silent = cli("play", "--join", f"127.0.0.1:{unused.getsockname()[1]}/t/abc")
    assert (silent.status, silent.err[:12]) == (2, "Cannot reach")
    missing = cli("play", "--join", f"{server.url}/t/bktwrmpx")
    assert (missing.status, "table" in missing.err) == (2, True)
    host = Host(server)
    host.ask("/actions", action="fill")
    full = cli("play", "--join", host.link)
    assert (full.status, "seat" in full.err) == (2, True)


def test_a_bot_and_a_script_play_a_match_and_check_each_deal(server, tmp_path):
    host = Host(server, "mexican-train", max_pip=6, rounds=2)
    command = [*COMMAND, "play", "--join", host.link, "--bot", "heavy"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as bot:
        try:
            link, record = host.seat_link(), tmp_path / "match.json"
            script = finished("play", "--join", link, "--record", record, typed=b"1\n" * 500)
            told = bot.communicate(timeout=PATIENCE)[0]
        finally:
            bot.kill()
    assert (script.returncode, bot.returncode) == (0, 0)
    assert told.count(b"The deal checks out") == script.stdout.count(b"The deal checks out") == 2
    match = bonepile.Match.load(record)
    assert (match.is_over, match.players) == (True, ("North", "Heavy bot"))
    entropy = [text for hand in match.to_record()["hands"] for text in hand["fairness"]["entropy"]]
    assert len(set(entropy)) == 4


def test_a_person_plays_chats_leaves_and_comes_back_to_the_same_seat(server, data):
    host = Host(server, name="[red]North")
    with terminal("play", "--join", host.link, "--name", "South") as child:
        child.expect_exact("Waiting for [red]North.")
        host.ask("/actions", action="chat", text="\x1b[2J[bold]hello")
        child.expect_exact("[chat: [red]North] [2J[bold]hello")
        child.sendline("say good luck")
        child.expect_exact("[chat: South] good luck")
        host.deal()
        child.expect(PROMPT)
        table = tiles_in(child.before.rpartition("Block ·")[2])
        child.sendline("9-9")
        child.expect("There is no 9-9")
        child.sendintr()
        assert exit_status(child) == 130
    [ticket] = (data / "seats").iterdir()
    assert ticket.parent.stat().st_mode & 0o077 == 0
    with terminal("play", "--join", host.link) as child:
        child.expect(PROMPT)
        assert "South (you)" in child.before
        assert tiles_in(child.before) == table
        child.sendline("1")
        child.expect("Waiting for")
        assert host.ask()["view"]["history"][-1]["seat"] == 1
        child.sendline("1")
        child.expect("It is not your turn.")
        host.ask("/actions", action="end")
        child.expect("The host ended the match")
        child.expect(PROMPT)
        child.sendline("rematch")
        child.expect_exact("Waiting for [red]North.")
        child.sendeof()
        assert exit_status(child) == 0
        assert host.ask()["rematch"] in child.before


def test_the_coach_answers_once_the_host_allows_it_and_the_table_is_told(server):
    host = Host(server)
    with terminal("play", "--join", host.link, "--name", "South") as child:
        child.expect("Waiting for North")
        child.sendline("hint")
        child.expect("Nothing is dealt yet")
        host.deal()
        child.expect(PROMPT)
        child.sendline("hint")
        child.expect("This table does not allow hints")
        host.ask("/actions", action="hints", allow=True)
        child.sendline("hint")
        child.expect("Wins the hand")
        child.sendline("tracker")
        child.expect("Likeliest")
    told = " ".join(line["text"] for line in host.ask()["chat"])
    assert "South asked for a hint" in told
    assert "South looked at the tile tracker" in told


@pytest.mark.parametrize("game", ["matador", "mexican-train"])
def test_the_coach_s_answers_are_read_back_from_their_json(game):
    match = bonepile.Match(bonepile.rules(game, max_pip=6), seed=2)
    match.play(match.legal_moves()[0])
    view = match.view(match.turn)
    made = {
        "hint": coach.hint(view, playouts=50).to_dict(),
        "train": coach.best_train("6-1 1-4 5-5", 6).to_dict(),
        "tracker": coach.track(view, deals=50).to_dict(),
    }
    sent = json.loads(json.dumps(made))
    read = (*hint_from(sent, view), tracker_from(sent, view))
    assert [part.to_dict() for part in read] == list(made.values())
    for reader in (hint_from, tracker_from):
        with pytest.raises(bonepile.BonepileError, match="not that of a Bonepile table"):
            reader(dict.fromkeys(sent, "text"), view)


def test_a_move_typed_while_the_server_is_down_is_made_once_it_is_back(tmp_path):
    with ServerProcess(tmp_path / "server") as server:
        host = Host(server)
        with terminal("play", "--join", host.link) as child:
            child.expect("Waiting for North")
            made = len(host.deal()["view"]["history"])
            child.expect(PROMPT)
            server.kill()
            child.expect("Offline")
            child.sendline("1")
            server.start()
            news = ["Back online", "Waiting for North"]
            while news:
                del news[child.expect(news)]
            assert len(host.ask()["view"]["history"]) == made + 1
            host.play()
            child.expect(r"North (played|passed)")


def test_a_seat_that_is_given_away_ends_with_the_reason(server):
    host = Host(server)
    with terminal("play", "--join", host.link) as child:
        child.expect("Waiting for North")
        host.ask("/actions", action="seat", seat=1, to="heavy")
        assert exit_status(child) == 2
        assert "seat" in uncoloured(child.before).splitlines()[-1]


def test_a_deal_that_differs_from_what_was_promised_is_caught(server):
    host = Host(server, hand_size=1)
    guest = host.guest()
    commitment = guest.ask("/ready", hand=0)["commitment"]
    host.ask("/ready", hand=0, entropy="mine")
    guest.play()
    state = read_state(host.play())
    assert state.fault_in_deal(commitment, "mine") is None
    assert "commitment" in state.fault_in_deal("0" * 64, "mine")
    assert "left out" in state.fault_in_deal(commitment, "other")
    swapped = state.revealed._replace(tiles=state.revealed.tiles[::-1])
    assert "your hand" in replace(state, revealed=swapped).fault_in_deal(commitment, "mine")


def test_a_link_that_moved_a_seat_here_also_returns_to_it(server):
    link = Host(server).seat_link()
    for _ in range(2):
        with terminal("play", "--join", link) as child:
            child.expect_exact("North (you)")


def test_a_site_that_is_not_bonepile_is_a_clear_error(cli):
    class Homepage(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n<html>Welcome</html>")

    with HTTPServer(("127.0.0.1", 0), Homepage) as site:
        threading.Thread(target=site.handle_request, daemon=True).start()
        status, _, err = cli("play", "--join", f"127.0.0.1:{site.server_port}/t/abc")
    assert status == 2
    assert "not that of a Bonepile table" in err
