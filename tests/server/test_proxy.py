"""The nginx configuration of docs/hosting.md, with a real nginx and TLS."""

import re

import pytest

from bonepile.game.record.files import LARGEST_UPLOAD
from tests.server.client import Live, dealt_pair, finish_hand, ok
from tests.server.inside import client_of
from tests.server.nginx import free_port, nginx
from tests.tools import ROOT


@pytest.mark.parametrize(
    ("path", "passed_as"),
    [
        pytest.param("", "", marks=pytest.mark.full),
        ("/games/dominoes", ""),
        pytest.param("/games/dominoes", "/", marks=pytest.mark.full),
    ],
    ids=["at the root", "under a path", "under a path that the proxy takes off"],
)
def test_a_hand_is_played_through_nginx_with_tls(serve, tmp_path, path, passed_as):
    port = free_port()
    origin = f"https://127.0.0.1:{port}"
    public = origin + path
    direct = serve(new_tables_per_hour=1, public_url=public if path else None)
    upstream = f"http://127.0.0.1:{direct.base_url.port}{passed_as}"

    with (
        nginx(tmp_path, port, upstream, path) as trust,
        client_of(public, verify=trust) as http,
    ):
        http.headers["Origin"] = origin
        north, south = dealt_pair(http)
        with south.connect(public, ssl=trust) as raw:
            raw.send(f'{{"token": "{south.token}"}}')
            finish_hand(north, south)
            assert Live(raw).when(lambda state: state["phase"] == "over")["seat"] == 1
        assert ok(north.get("invitation"))["url"] == f"{public}/t/{north.id}"
        assert "default-src" in http.get(f"/t/{north.id}").headers["content-security-policy"]
        assert http.post("/api/tables", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 429
        linked = re.findall(r'(?:href|src)="(/[^"#]*)', http.get("/").text)
        assert len(linked) > 5
        assert all(http.head(origin + address).status_code == 200 for address in linked)
        assert all(direct.head(address).status_code == 200 for address in linked)
        record = (ROOT / "tests/data/records/draw.json").read_bytes()
        ok(http.post("/api/coach/record", content=record.ljust(LARGEST_UPLOAD)))
