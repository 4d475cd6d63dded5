"""`bonepile serve`: its port, its folder and what it tells its host."""

import signal
import socket
import sys
from types import SimpleNamespace

import pytest

from bonepile.cli.main import run
from bonepile.server import addresses, ports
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
        ("--public-url=https://example.org/dominoes", "no path"),
        ("--limit=chairs=4", "no limit called"),
        (f"--data={__file__}", "Cannot keep games"),
    ],
)
def test_a_bad_option_gets_one_message(start, option, message):
    seen = start("--port=0", option)
    assert (seen.status, seen.out, seen.err.count("\n")) == (2, "", 1)
    assert message in seen.err


def test_opening_up_prints_the_address_on_the_home_network_and_its_qr_code(start, monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", ("fe80::1", 0, 2), "10.0.0.5"),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    seen = start("--host=0.0.0.0", "--port=0")
    assert addresses.own_addresses() == ["10.0.0.5", "172.17.0.1"]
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
        assert (
            f"already using the data folder {tmp_path}, at {server.url}" in capsys.readouterr().err
        )


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_stops_it_quietly_even_with_a_player_and_a_bot(tmp_path):
    with ServerProcess(tmp_path) as server, client_of(server.url) as http:
        assert ok(http.get("/healthz"))["app"] == "bonepile"
        me = Caller.create(http, "human", "heavy")
        greeting = server.output
        with me.live() as live:
            live.next()
            me.ready()
            me.move(me.on_turn())
            server._process.send_signal(signal.SIGINT)
            assert server._process.wait(PATIENCE) == 0
        assert server.output == greeting
    assert not (tmp_path / "bonepile.db-wal").exists()
