import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import bonepile
from bonepile.client import RemoteSeat
from tests.server.process import PATIENCE, ServerProcess

SHORT = bonepile.rules("block", hand_size=3, target=25)


def test_two_bots_play_a_match_under_a_path_and_through_a_restart(tmp_path):
    statuses = []

    class Restarter:
        def choose(self, view):
            if not statuses:
                server.kill()
                server.start()
            return view.legal_moves()[0]

    with (
        ServerProcess(tmp_path, args=["--public-url=http://localhost/games"]) as server,
        ThreadPoolExecutor() as threads,
        RemoteSeat.create(
            f"{server.url}/games/", SHORT, ["human"], "North", on_status=statuses.append
        ) as north,
        RemoteSeat.join(north.link, "South", on_status=lambda _: None) as south,
    ):
        other = threads.submit(south.play, bonepile.bot("heavy"))
        last = north.play(Restarter())
        assert last.view.is_over
        assert other.result(PATIENCE).view.scores == last.view.scores == north.record().scores
        assert north.record().players == ("North", "South")
    assert (statuses[0].code, statuses[-1]) == ("offline", None)


@contextmanager
def site(*answers):
    """Gives these answers in turn, and lists the headers that it was sent."""
    waiting, heard = list(answers), []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            heard.append(self.headers)
            self.wfile.write(b"HTTP/1.0 " + waiting.pop(0))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}/t/abc", heard
        finally:
            server.shutdown()


def test_a_tunnel_that_is_down_is_tried_again_for_the_same_seat():
    down, seated = b"530 \r\n\r\nerror code: 1033", b'200 OK\r\n\r\n{"seat": 1, "token": "mine"}'
    with site(down, seated) as (link, heard), RemoteSeat.join(link) as seat:
        assert seat.token == "mine"
    assert heard[0]["Idempotency-Key"] == heard[1]["Idempotency-Key"]
    assert heard[0]["User-Agent"] == f"Bonepile/{bonepile.__version__}"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"200 OK\r\n\r\n<html>Welcome</html>", "not that of a Bonepile table"),
        (b"308 \r\nLocation: https://localhost/api/x\r\n\r\n", "moved to https://localhost\\. "),
    ],
)
def test_a_site_that_is_not_the_table_is_a_clear_error(answer, cause):
    with site(answer) as (link, _), pytest.raises(bonepile.BonepileError, match=cause):
        RemoteSeat.join(link)
