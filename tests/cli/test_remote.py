import socket
import subprocess

import httpx
import pytest

import bonepile
from bonepile.cli.terminal.deal_check import fault_in_deal
from bonepile.client.state import read_state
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
from tests.client.hosts import Host
from tests.server.process import ServerProcess


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server")) as running:
        yield running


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
        child.expect("The match was ended early")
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
    assert fault_in_deal(state, commitment, "mine") is None
    assert "commitment" in str(fault_in_deal(state, "0" * 64, "mine"))
    assert "left out" in str(fault_in_deal(state, commitment, "other"))
    state.data["fairness"]["deal"]["hands"].reverse()
    assert "your hand" in str(fault_in_deal(state, commitment, "mine"))


def test_a_link_that_moved_a_seat_here_also_returns_to_it(server):
    link = Host(server).seat_link()
    for _ in range(2):
        with terminal("play", "--join", link) as child:
            child.expect_exact("North (you)")


def test_resigning_is_confirmed_and_gives_the_other_side_the_match(server):
    host = Host(server)
    with terminal("play", "--join", host.link) as child:
        child.expect("Waiting for North")
        made = host.deal()["view"]["history"]
        child.expect(PROMPT)
        for typed, told in [("resign", "Type yes"), ("1", "Nothing is changed"), ("resign", "yes")]:
            child.sendline(typed)
            child.expect(told)
        assert host.ask()["view"]["history"] == made
        child.sendline("yes")
        child.expect("You resigned")
        child.expect("North wins")
    assert host.ask()["view"]["winners"] == [0]


def test_leaving_before_the_deal_opens_the_seat_and_forgets_it(server, data):
    host = Host(server)
    with terminal("play", "--join", host.link) as child:
        child.expect("Waiting for North")
        child.send("leave\nyes\n")
        assert exit_status(child) == 0
        assert "You have left the table." in child.before
    assert host.ask()["seats"][1]["kind"] == "open"
    assert list((data / "seats").iterdir()) == []


def test_a_stand_in_is_called_for_somebody_away_who_then_returns(tmp_path):
    with ServerProcess(tmp_path / "server", limits={"away_seconds": 1}) as server:
        host = Host(server, others=("human", "human"))
        with terminal("play", "--join", host.link, "--name", "South") as south:
            south.expect("Waiting for")
            with terminal("play", "--join", host.link, "--name", "East") as east:
                east.expect("Waiting for North")
                host.ask("/ready", hand=0)
                east.expect("Hand 1")
            south.expect("East is away")
            south.sendline("bot")
            south.expect_exact("East (played by Expert)")
            with terminal("play", "--join", host.link, "--name", "East") as east:
                east.expect("A bot is playing for you")
                east.sendline("return")
                east.expect_exact("East (you)")


def test_the_clock_shows_its_time_and_says_when_it_has_moved(server):
    host = Host(server, clock=5)
    with terminal("play", "--join", host.link) as child:
        child.expect("Waiting for North")
        host.deal()
        child.expect(r"Time left on the clock: \d seconds")
        child.expect("The clock made that move for you")


def test_the_terminal_becomes_a_browsers_player_and_plays_its_seat(cli, server, data):
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        key = browser.post("/api/players", json={"name": "North"}).json()["key"]
        browser.headers["Authorization"] = f"Bearer {key}"
        table = browser.post("/api/tables", json={"seats": ["human", "heavy"]}).json()["id"]
        link = browser.post("/api/me/link").json()["url"]
        added = cli("me", link)
        assert "you are North." in added.out
        assert f"/t/{table}" in cli("me").out
        assert (data / "kept" / "players.json").stat().st_mode & 0o077 == 0
        assert "North (you)" in cli("play", "--join", f"{server.url}/t/{table}", typed="1\n").out
        history = browser.get(f"/api/tables/{table}").json()["view"]["history"]
        assert 0 in {event["seat"] for event in history}

        assert cli("me", server.url, "--sign-out").status == 0
        assert len(browser.get("/api/me/devices").json()["devices"]) == 1
        assert cli("play", "--join", f"{server.url}/t/{table}").status == 2
        assert cli("me", link).status == 2
        code = browser.post("/api/me/recovery-key").json()["code"]
        recovered = cli("me", server.url, typed=f"{code}\n").out
        assert "you are North." in recovered
        assert code not in recovered
        assert "North (you)" in cli("play", "--join", f"{server.url}/t/{table}").out

        *_, device = browser.get("/api/me/devices").json()["devices"]
        browser.delete(f"/api/me/devices/{device['id']}")
        assert "This terminal has been signed out" in cli("me").err
