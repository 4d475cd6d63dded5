"""The site with no server. `--static` runs the other solo tests against it too."""

import gzip
import json
import os
import random
import re
import shutil
import signal

import pytest
from playwright.sync_api import expect

from bonepile.offline.build import write
from tests.browser.checks import CUT_OFF, bypassing, violations
from tests.browser.driver import PHONE
from tests.browser.positions import fixed
from tests.browser.static_site import FOLDER, RUN_PYTHON, SNAPSHOTS, StaticHost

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
ORDER = {"game": "matador", "seats": ["human", "heavy"]}


@pytest.fixture
def site(static_folder):
    """Its visitors are new to the site, and in a private window."""
    with StaticHost(static_folder) as host:
        yield host


@pytest.fixture
def resident(visit, visited_host):
    """A phone that has been to the site once, and now has no network."""
    return visit(visited_host, size=PHONE, touch=True)


def before_the_worker(visitor, script):
    """Takes something from the browser, where the worker runs."""

    def prepend(route):
        response = route.fetch()
        route.fulfill(response=response, body=f"{script};{response.text()}")

    visitor.context.route("**/offline/worker.js", prepend)


def test_after_one_visit_a_game_is_played_and_kept_with_no_network(resident):
    page = resident.page
    page.goto("/")
    page.locator("#play").tap()
    page.wait_for_url("**/t/*")
    moves = []
    while len(moves) < 3:
        resident.press_next()
        moves = resident.moves()
    page.reload()
    page.locator(".player").first.wait_for()
    assert resident.moves()[: len(moves)] == moves
    page.goto("/learn/matador")
    expect(page.get_by_role("heading", level=1)).to_have_text("How to play Matador")


def test_the_coach_hints_and_reviews_with_no_network(resident):
    page = resident.open_table(**fixed("6-6 3-1 5-2", "4-1 5-5 3-3", moves=["6-6", "1-4@6-6"]))
    resident.tab("Coach").get_by_role("button", name="Hint").click()
    page.locator(".candidate", has_text="100%").first.click()
    resident.play_hand()
    page.get_by_role("link", name="Review the play").click()
    expect(page.locator('#luck [data-part="result"]')).to_contain_text("100%")


def test_a_full_disk_is_told_and_loses_nothing(resident):
    page = resident.open_table(**TWO_MOVES_EACH)
    (worker,) = page.workers
    fill_after = """(writes) => {
      self.put ??= IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...row) {
        return writes-- > 0 ? put.apply(this, row) : this.transaction.abort();
      };
    }"""
    worker.evaluate(fill_after, 0)
    resident.tile("6-4").click()
    expect(page.locator(".hint")).to_contain_text("The device may be full")
    assert resident.moves() == []
    worker.evaluate(fill_after, 1)
    resident.tile("6-4").click()
    expect(page.locator("#toast")).to_contain_text("The device may be full")
    assert resident.moves() == ["6-4"]
    worker.evaluate(fill_after, 100)
    resident.expect_laid(2)


@pytest.mark.full
def test_a_first_visit_shows_the_page_and_the_progress_and_asks_no_other_host(visit, site):
    player, requests = visit(size=PHONE), []
    page = player.page
    player.context.on("request", lambda request: requests.append(request.url))
    held = player.hold("**/*.wasm")
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    page.wait_for_function("() => document.querySelector('#loading progress').value > 0.1")
    expect(page.get_by_role("progressbar", name="Loading the game")).to_be_visible()
    expect(page.get_by_role("contentinfo")).to_contain_text("a private window forgets them")
    assert page.evaluate(CUT_OFF) + violations(page) == []
    held.pop().continue_()
    player.context.unroute("**/*.wasm")
    expect(page.locator("#loading")).to_be_hidden()
    expect(page.locator("#offline-status")).to_have_text("This site works with no network.")
    assert [url for url in requests if not url.startswith(site.url)] == []


@pytest.mark.full
def test_pages_that_start_from_one_snapshot_deal_different_games(resident):
    resident.page.goto("/healthz")
    deals, (snapshot,) = set(), resident.page.evaluate(SNAPSHOTS)
    for _ in range(2):
        resident.page.goto("/new?game=mexican-train")
        resident.button("Start").click()
        resident.page.locator(".hand button").first.wait_for()
        state = resident.state()
        deals |= {state["id"], state["commitment"], str(state["view"]["hand"])}
    assert (len(deals), resident.page.evaluate(SNAPSHOTS)) == (6, [snapshot])


@pytest.mark.full
def test_a_damaged_snapshot_is_replaced(resident):
    resident.page.goto("/healthz")
    resident.page.evaluate(SNAPSHOTS)
    resident.page.evaluate("async () => cache.put((await cache.keys())[0], new Response('junk'))")
    (damaged,) = resident.page.evaluate(SNAPSHOTS)
    resident.open_table(**TWO_MOVES_EACH)
    (replacement,) = resident.page.evaluate(SNAPSHOTS)
    assert replacement != damaged


def test_a_guide_reads_with_no_script(visit):
    page = visit(java_script_enabled=False).page
    page.goto("/learn/matador")
    expect(page.locator("main")).to_contain_text("seven")
    for name, word in (("og:title", "Matador"), ("og:description", "seven")):
        assert word in page.locator(f"[property='{name}']").get_attribute("content")


def test_every_link_leads_to_a_file_of_the_site(static_folder):
    pages = list(static_folder.rglob("*.html"))
    broken = {
        link
        for page in pages
        for link in re.findall(r' (?:href|src)="(\.[^"?#]*)', page.read_text(encoding="utf-8"))
        if not (page.parent / (link + "index.html" * link.endswith("/"))).is_file()
    }
    assert (len(pages) > 30, broken) == (True, set())


def test_it_is_under_12_mb_compressed(static_folder):
    files = [path for path in static_folder.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 12e6


def test_a_folder_of_other_files_is_not_built_over(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match="holds other files"):
        write({"index.html": b"built"}, tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.full
def test_one_seed_gives_the_same_games_here_and_natively(resident):
    native = {}
    exec(SEEDED_GAMES, native)
    resident.page.goto("/join")
    assert resident.page.evaluate(RUN_PYTHON, SEEDED_GAMES + "result") == native["result"]


@pytest.mark.full
def test_two_tabs_show_one_game_and_its_bot_moves_once(resident):
    first = resident.open_table(**TWO_MOVES_EACH)
    second = resident.context.new_page()
    second.goto(first.url)
    second.locator('.hand [data-tile="6-4"]').click()
    for tab in (first, second):
        expect(tab.locator(".board > svg")).to_have_accessible_name("The table. Tiles in sight: 2.")
    assert len(resident.moves()) == 2


@pytest.mark.full
def test_a_tab_that_is_killed_at_any_moment_loses_no_move_that_it_showed(resident):
    rules, rng = {"max_pip": 12, "hand_size": 22}, random.Random(1)
    address = resident.open_table("draw", ["human", *["heavy"] * 3], rules=rules).url
    system = resident.context.browser.new_browser_cdp_session()
    for _ in range(4):
        resident.press_next(), resident.press_next()
        resident.page.wait_for_timeout(rng.uniform(0, 150))
        shown = resident.page.locator("#moves li").all_text_contents()
        resident.page.evaluate("localStorage.clear()")
        with resident.page.expect_event("crash"):
            for process in system.send("SystemInfo.getProcessInfo")["processInfo"]:
                if process["type"] == "renderer":
                    os.kill(process["id"], signal.SIGKILL)
        resident.page = resident.context.new_page()
        resident.page.goto(address)
        resident.page.locator(".hand button").first.wait_for()
        assert resident.page.locator("#moves li").all_text_contents()[: len(shown)] == shown
    assert len(shown) > 4


@pytest.mark.full
def test_a_quota_that_is_used_up_is_told_before_a_game_begins(player):
    origin = "/".join(player.url.split("/")[:3])
    storage = player.context.new_cdp_session(player.page)
    storage.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 100})
    player.page.goto("/")
    player.page.locator("#play").click()
    expect(player.page.locator("#toast")).to_contain_text("The device may be full")
    expect(player.page.locator("#offline-status")).to_contain_text("has not kept the site")
    player.excuse("uota")


@pytest.mark.full
@pytest.mark.parametrize(
    ("lack", "told"),
    [
        ("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }", "Allow this"),
        ("delete self.WebAssembly", "too old"),
        ("delete self.DecompressionStream", "too old"),
        (
            "WebAssembly.instantiateStreaming = () => WebAssembly.compile(new Uint8Array(9))",
            "too old",
        ),
    ],
    ids=["storage", "webassembly", "gzip", "instructions"],
)
def test_a_browser_that_cannot_run_or_keep_a_game_is_told_so(visit, lack, told):
    player = visit(size=PHONE, service_workers="block")
    before_the_worker(player, lack)
    player.page.goto("/score")
    expect(player.page.locator("#game .error")).to_contain_text(told)
    expect(player.page.locator("#loading")).to_be_hidden()
    player.page.goto(f"/t/{player.make_table(TWO_MOVES_EACH | ORDER)}")
    expect(player.page.locator("#lobby")).to_contain_text(told)
    player.errors.clear()


@pytest.mark.full
def test_a_download_that_fails_is_told_and_can_be_tried_again(visit):
    player = visit(service_workers="block")
    for ending in (".bin", ".wasm", ".zip", "asm.js", "offline/worker.js"):
        player.context.route(f"**/*{ending}", lambda route: route.abort())
        player.page.goto("/")
        expect(player.page.locator("#toast")).to_contain_text("could not be downloaded")
        player.context.unroute(f"**/*{ending}")
    player.page.locator("#play").click()
    expect(player.page.locator(".hand button").first).to_be_visible()
    player.errors.clear()


@pytest.mark.full
def test_games_go_to_another_browser_by_export_and_import(visit, visited_host, tmp_path):
    old, new = (visit(visited_host, size=PHONE) for _ in "ab")
    for visitor, number in ((old, 1), (new, 2)):
        visitor.page.goto(f"/puzzle/{number}")
        visitor.button("Show the answer").click()
        expect(visitor.page.locator("#about")).to_contain_text("Missed")
    old.open_table(**TWO_MOVES_EACH)
    old.tile("6-4").click()
    old.expect_laid(2)
    old.button("Settings").click()
    with old.page.expect_download() as download:
        old.button("Export").click()
    backup = json.loads(download.value.path().read_bytes())
    backup["rows"]["table/damaged"] = "{}"
    backup["remembered"]["notebook.drills"] = {"book": {"damaged": None}}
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
    page.goto("/puzzles")
    expect(page.locator("#list .is-missed")).to_have_count(2)


@pytest.mark.full
def test_an_update_waits_for_the_hand_and_is_never_taken_in_part(visit, static_folder, tmp_path):
    folder = shutil.copytree(static_folder, tmp_path / "host") / FOLDER
    old = (folder / "service-worker.js").read_text().split('"')[1]
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((resolve) => { installing.onstatechange = resolve; });
      return installing.state;
    }"""
    has_taken_over = """async (scope) => {
      const { waiting, active } = await navigator.serviceWorker.getRegistration(scope);
      return !waiting && active.state === "activated";
    }"""

    def upload(*paths):
        for path in paths:
            path.write_bytes(path.read_bytes().replace(old.encode(), b"newer"))

    with StaticHost(tmp_path / "host") as host:
        player = visit(host)
        player.keep_site()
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
        expect(home.locator("#offline-status")).to_contain_text("A new release is ready.")
        table.close()
        home.goto(f"{host.url}/../")
        for _ in range(1000):
            if home.evaluate(has_taken_over, f"{host.url}/"):
                break
            home.wait_for_timeout(50)
        host.go_away()
        home.goto("/")
        expect(home.locator("html")).to_have_attribute("data-release", "newer")
        expect(home.locator("#mine")).to_contain_text("Matador")
    player.excuse("another release", "favicon")


@pytest.mark.full
def test_the_readers_language_is_followed_into_python_until_they_switch(
    visit, visited_host, pseudo
):
    player = visit(visited_host, language=pseudo)
    page = player.open_table(**TWO_MOVES_EACH)
    assert f"/{pseudo}/t/" in page.url
    assert bypassing(page) == []
    player.button("Settings").click()
    page.get_by_role("link", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(player.tile("6-4")).to_be_visible()
    page.goto("/join")
    expect(page.get_by_role("heading", level=1)).to_have_text("Play with friends")
