"""`bonepile serve`: its port, its folder and what it tells its host."""

import asyncio
import signal
import socket
import sys
from types import SimpleNamespace

import pytest

from bonepile.cli.main import run
from bonepile.server import addresses, ports, windows
from tests.server.client import Caller, ok
from tests.server.inside import client_of
from tests.server.process import PATIENCE, ServerProcess


@pytest.fixture
def start(tmp_path, monkeypatch, capsys):
    """Run the command up to the point where it would serve."""

    def launch(settings, listener, on_ready):
        seen.port, seen.settings = listener.getsockname()[1], settings
        on_ready()

    def command(*args):
        seen.status = run(["serve", "--no-browser", *args])
        seen.out, seen.err = capsys.readouterr()
        return seen

    seen = SimpleNamespace()
    monkeypatch.setenv("BONEPILE_DATA", str(tmp_path / "games"))
    monkeypatch.setattr("bonepile.server.launch.run", launch)
    return command


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield other_program


def test_a_taken_default_port_gives_way_to_a_free_one_which_is_remembered(
    start, taken, monkeypatch
):
    monkeypatch.setattr(ports, "DEFAULT_PORT", taken.getsockname()[1])
    chosen = start().port
    assert chosen != ports.DEFAULT_PORT
    taken.close()
    start("--port=0")
    assert f"running at http://127.0.0.1:{chosen}\n" in start().out


def test_a_port_that_was_asked_for_and_is_taken_is_an_error(start, taken):
    port = taken.getsockname()[1]
    seen = start(f"--port={port}")
    assert seen.status == 2
    assert f"Port {port} is in use" in seen.err


def test_the_data_folder_comes_from_the_option_or_else_the_environment(start, tmp_path):
    assert start("--port=0").settings.data == tmp_path / "games"
    assert start("--port=0", f"--data={tmp_path}").settings.data == tmp_path


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--port=70000", "--port"),
        ("--pace=nan", "--pace"),
        ("--pace=-1", "--pace"),
        ("--host=", "--host"),
        ("--host=" + "x" * 70 + "\u00e9", "Cannot listen"),
        ("--public-url=dominoes.example.org", "--public-url"),
        ("--public-url=https://example.org/dominoes?x=1", "--public-url"),
        ("--limit=chairs=4", "no limit called"),
        (f"--data={__file__}", "Cannot keep games"),
    ],
)
def test_a_bad_option_gets_one_message(start, option, message):
    seen = start("--port=0", option)
    assert (seen.status, seen.out, seen.err.count("\n")) == (2, "", 1)
    assert message in seen.err


def test_opening_up_prints_the_address_on_the_home_network_and_its_qr_code(start, monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "192.168.80.7",
        "Ethernet 2": "192.168.56.1",
        "wg0": "192.168.2.2",
        "eth0": "169.254.3.4",
        "unplugged": "192.168.1.9",
        "wlan0": "10.0.0.5",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, ptp=None)]
        for name, address in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    seen = start("--host=0.0.0.0", "--port=0")
    assert addresses.own_addresses() == ["10.0.0.5", "192.168.56.1", "192.168.2.2"]
    assert seen.settings.network_url == f"http://10.0.0.5:{seen.port}"
    assert f"running at http://127.0.0.1:{seen.port}" in seen.out
    assert f"Friends can join at http://10.0.0.5:{seen.port}" in seen.out
    assert "\u2588" in seen.out


def test_a_public_address_is_the_one_that_is_printed(start):
    seen = start("--port=0", "--public-url=https://dominoes.example.org/")
    assert "Friends can join at https://dominoes.example.org\n" in seen.out


def test_a_second_start_opens_the_running_server_and_a_second_server_is_refused(
    tmp_path, monkeypatch, capsys
):
    opened = []
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr("webbrowser.open", opened.append)
    with ServerProcess(tmp_path) as server:
        assert "--host 0.0.0.0" in server.output
        assert run(["serve", f"--data={tmp_path}"]) == 0
        assert opened == [server.url]
        assert run(["serve", f"--data={tmp_path}", "--port=0"]) == 2
        assert f"already using the data folder {tmp_path} ({server.url})" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize(
    ("name", "status"),
    [pytest.param("SIGINT", 0, marks=pytest.mark.full), ("SIGHUP", -signal.SIGTERM)],
)
def test_ctrl_c_or_closing_the_terminal_stops_it_quietly_with_all_in_one_file(
    tmp_path, name, status
):
    with ServerProcess(tmp_path) as server, client_of(server.url) as http:
        assert ok(http.get("/healthz"))["app"] == "bonepile"
        me = Caller.create(http, "human", "heavy")
        greeting = server.output
        with me.live() as live:
            live.next()
            me.ready()
            me.move(me.on_turn())
            server._process.send_signal(signal.Signals[name])
            assert server._process.wait(PATIENCE) == status
        assert server.output == greeting
    assert not (tmp_path / "bonepile.db-wal").exists()


def test_on_windows_a_caller_who_hangs_up_early_does_not_end_the_listening(taken):
    outcomes = [ConnectionResetError(), "the next caller", ConnectionAbortedError()]

    async def accept(_):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    assert asyncio.run(windows.accept_next(accept, taken)) == "the next caller"
    taken.close()
    with pytest.raises(ConnectionAbortedError):
        asyncio.run(windows.accept_next(accept, taken))
