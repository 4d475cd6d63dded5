"""The pages as the server sends them."""

import re

import httpx
import pytest

import bonepile
from bonepile.site.pages import all_pages
from tests.server.process import ServerProcess

ROOT = "/games/dominoes"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    args = [f"--public-url=https://example.org{ROOT}"]
    with (
        ServerProcess(tmp_path_factory.mktemp("pages"), args=args) as server,
        httpx.Client(
            base_url=server.url.removesuffix(ROOT) + ROOT, follow_redirects=True, timeout=60
        ) as client,
    ):
        yield client


def test_under_a_path_every_address_on_a_page_stays_under_it(client):
    kinds = {re.sub(r"/\d+$", "/1", path) for path in all_pages()} - {
        f"/learn/{game}" for game in list(bonepile.GAMES)[1:]
    }
    found = set()
    for path in sorted(kinds):
        found.update(re.findall(r'(?:href|src|action|base)="([^"#?]+)', client.get(path).text))
    assert len(found) > 100
    assert [address for address in found if not address.startswith(f"{ROOT}/")] == []


@pytest.mark.parametrize("path", ["/", "/new", "/learn/matador", "/join", "/favicon.ico"])
def test_a_page_answers_head(client, path):
    answer = client.head(path)
    assert (answer.status_code, answer.content) == (200, b"")


@pytest.mark.parametrize("ending", ["", "/", "?fbclid=x/y", "/?a=1#b", ". "])
def test_a_pasted_link_finds_its_table(client, ending):
    made = client.post("/api/tables", json={"game": "draw", "seats": ["human"] * 2}).json()
    link = f"https://example.org{ROOT}/t/{made['id']}{ending}"
    assert client.get("/join", params={"code": link}).url.path == f"{ROOT}/t/{made['id']}"


def test_the_manifests_icons_are_there_and_may_be_kept(client):
    for icon in client.get("/manifest.webmanifest").json()["icons"]:
        answer = client.get(icon["src"].removeprefix("."))
        assert answer.headers["content-type"] == "image/png"
        assert "immutable" in answer.headers["cache-control"]
