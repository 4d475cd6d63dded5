"""The site with no server. `--static` runs the other solo tests against it too."""

import gzip
import json
import shutil

import pytest
from playwright.sync_api import expect

from bonepile.offline.build import write
from tests.browser.checks import CUT_OFF, bypassing, violations
from tests.browser.driver import PHONE
from tests.browser.positions import fixed
from tests.browser.static_site import FOLDER, RUN_PYTHON, StaticHost

SEEDED_GAMES = """
import json, bonepile
records = []
for game in ("matador", "dominican", "mexican-train"):
    match = bonepile.Match(bonepile.rules(game), seed=7)
    player = bonepile.bot("master" if game == "matador" else "beginner", seed=1, playouts=20)
    while not match.hand_over:
        match.play(player.choose(match.view(match.turn)))
    records.append(match.to_record())
result = json.dumps(records)
"""
TWO_MOVES_EACH = fixed("6-4 5-4 6-5", "3-3 3-2 1-1", drawing="none", target=None)


@pytest.fixture
def site(static_folder):
    with StaticHost(static_folder) as host:
        yield host


def keep_site(visitor):
    visitor.page.goto("/")
    expect(visitor.page.locator("#offline-status")).to_have_text("This site works with no network.")


def test_after_one_visit_a_game_is_played_and_kept_with_no_network(visit, site):
    player = visit(size=PHONE, touch=True, service_workers="allow")
    page, requests = player.page, []
    player.context.on("request", lambda request: requests.append(request.url))
    keep_site(player)
    site.stop()
    player.context.set_offline(True)

    page.locator("#play").tap()
    page.wait_for_url("**/t/*")
    moves = []
    while len(moves) < 3:
        player.press_next()
        moves = player.moves()
    page.reload()
    page.locator(".player").first.wait_for()
    assert player.moves()[: len(moves)] == moves
    player.open_table(**fixed("6-4 5-2 3-1", "1-0 6-6 5-5", moves=["6-4", "1-0@4-6"]))
    player.tab("Coach").get_by_role("button", name="Hint").click()
    expect(page.locator(".candidate").first).to_contain_text("%")
    page.goto("/")
    expect(page.locator("#mine")).to_contain_text("Matador")
    page.goto(f"{site.url}/learn/matador")
    expect(page.get_by_role("heading", level=1)).to_have_text("How to play Matador")
    assert [url for url in requests if not url.startswith(site.url)] == []


def test_a_guide_reads_with_no_script(visit):
    page = visit(java_script_enabled=False).page
    page.goto("/learn/matador")
    expect(page.locator("main")).to_contain_text("seven")
    for name, word in (("og:title", "Matador"), ("og:description", "seven")):
        assert word in page.locator(f"[property='{name}']").get_attribute("content")


def test_it_is_under_12_mb_compressed(static_folder):
    files = [path for path in static_folder.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 12e6


def test_a_folder_of_other_files_is_not_built_over(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match="holds other files"):
        write({"index.html": b"built"}, tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.full
def test_one_seed_gives_the_same_games_here_and_natively(player):
    native = {}
    exec(SEEDED_GAMES, native)
    player.page.goto("/join")
    assert player.page.evaluate(RUN_PYTHON, SEEDED_GAMES + "result") == native["result"]


@pytest.mark.full
def test_two_tabs_show_one_game_and_its_bot_moves_once(player):
    first = player.open_table(**TWO_MOVES_EACH)
    second = player.context.new_page()
    second.goto(first.url)
    second.locator('.hand [data-tile="6-4"]').click()
    for tab in (first, second):
        expect(tab.locator(".board > svg")).to_have_accessible_name("The table. Tiles in sight: 2.")
    assert len(player.moves()) == 2


@pytest.mark.full
def test_a_tab_that_is_killed_loses_no_move_even_if_its_tokens_go_too(player):
    page = player.open_table(**TWO_MOVES_EACH)
    player.tile("6-4").click()
    player.expect_laid(2)
    moves, address = player.moves(), page.url
    page.evaluate("localStorage.clear()")
    page.close()
    player.page = player.context.new_page()
    player.page.goto(address)
    expect(player.tile("5-4")).to_be_visible()
    assert player.moves() == moves


@pytest.mark.full
def test_a_full_disk_is_told_and_loses_nothing(player, site):
    page = player.open_table(**TWO_MOVES_EACH)
    (worker,) = page.workers
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
    }""")
    player.tile("6-4").click()
    expect(page.get_by_text("The device may be full").first).to_be_visible()
    assert player.moves() == []
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    player.tile("6-4").click()
    player.expect_laid(2)


@pytest.mark.full
def test_a_download_that_fails_is_told_and_can_be_tried_again(player):
    player.context.route("**/*.bin", lambda route: route.abort())
    player.page.goto("/")
    expect(player.page.locator("#toast")).to_contain_text("could not be downloaded")
    player.context.unroute("**/*.bin")
    player.page.locator("#play").click()
    expect(player.page.locator(".hand button").first).to_be_visible()
    player.errors.clear()


@pytest.mark.full
def test_games_go_to_another_browser_by_export_and_import(visit, tmp_path):
    old, new = (visit(size=PHONE) for _ in "ab")
    old.open_table(**TWO_MOVES_EACH)
    old.tile("6-4").click()
    old.expect_laid(2)
    old.button("Settings").click()
    with old.page.expect_download() as download:
        old.button("Export").click()
    backup = json.loads(download.value.path().read_bytes())
    backup["rows"]["table/damaged"] = "{}"
    (tmp_path / "backup.json").write_text(json.dumps(backup))
    (tmp_path / "other.json").write_text("[]")

    page, status = new.page, new.page.locator("#backup-status")
    page.goto("/join")
    new.button("Settings").click()
    for name, told in [
        ("other.json", "no file that Bonepile"),
        ("backup.json", "1 game was added. 1 damaged entry"),
        ("backup.json", "0 games were added."),
    ]:
        page.locator("#backup-file").set_input_files(tmp_path / name)
        expect(status).to_contain_text(told)
    assert page.evaluate(CUT_OFF) + violations(page) == []
    page.goto(f"/t/{old.table_id}")
    new.expect_laid(2)


@pytest.mark.full
def test_an_update_waits_for_the_hand_and_is_never_taken_in_part(visit, static_folder, tmp_path):
    folder = shutil.copytree(static_folder, tmp_path / "host") / FOLDER
    old = (folder / "service-worker.js").read_text().split('"')[1]
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((resolve) => { installing.onstatechange = resolve; });
      return installing.state;
    }"""

    def upload(*paths):
        for path in paths:
            path.write_bytes(path.read_bytes().replace(old.encode(), b"newer"))

    with StaticHost(tmp_path / "host") as host:
        player = visit(host, service_workers="allow")
        keep_site(player)
        table = player.open_table(**TWO_MOVES_EACH)
        upload(folder / "service-worker.js", folder / "index.html")
        assert table.evaluate(update) == "redundant"
        upload(*folder.rglob("*.html"))
        assert table.evaluate(update) == "installed"
        home = player.context.new_page()
        home.goto(f"{host.url}/")
        table.reload()
        player.tile("6-4").click()
        player.expect_laid(2)
        for tab in (home, table):
            expect(tab.locator("html")).to_have_attribute("data-release", old)
        table.close()
        home.reload()
        expect(home.locator("html")).to_have_attribute("data-release", "newer")
        expect(home.locator("#mine")).to_contain_text("Matador")
    player.excuse("another release")


@pytest.mark.full
def test_the_readers_language_is_followed_into_python_until_they_switch(visit, pseudo):
    player = visit(language=pseudo)
    page = player.open_table(**TWO_MOVES_EACH)
    assert f"/{pseudo}/t/" in page.url
    assert bypassing(page) == []
    player.button("Settings").click()
    page.get_by_role("link", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(player.tile("6-4")).to_be_visible()
    page.goto("/join")
    expect(page.get_by_role("heading", level=1)).to_have_text("Play with friends")
