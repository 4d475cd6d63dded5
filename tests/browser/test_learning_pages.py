"""The pages under /learn, but for the lesson."""

import re
from html import unescape

import httpx
import pytest
from playwright.sync_api import expect

import bonepile
from bonepile.coach.folklore import findings
from bonepile.learn.tips import ranked_tips
from bonepile.present.words import rules_in_words
from tests.browser.checks import CUT_OFF, violations
from tests.browser.driver import DESKTOP, PHONE, TABLET

PAGES = ["/learn", *(f"/learn/{it}" for it in ("glossary", "sets", "folklore", *bonepile.GAMES))]
SIZES = {
    "phone": PHONE,
    "tablet": TABLET,
    "desktop": DESKTOP,
    "small": {"width": 320, "height": 568},
}


@pytest.fixture
def client(site):
    with httpx.Client(base_url=site.url, timeout=60, headers={"Accept": "text/html"}) as client:
        yield client


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).replace("\u2019", "'").split())


def faults_of(reader, paths, theme):
    page, faults = reader.page, {}
    for path in paths:
        page.goto(path)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        page.locator("main details").evaluate_all("all => all.forEach(it => { it.open = true; })")
        if found := page.evaluate(CUT_OFF) + violations(page):
            faults[path] = found
    return faults


@pytest.mark.parametrize(
    ("size", "theme", "paths"),
    [
        (PHONE, "light", ["/learn", "/learn/matador"]),
        (DESKTOP, "dark", ["/learn/folklore", "/learn/mexican-train"]),
    ],
    ids=["phone-light", "desktop-dark"],
)
def test_some_pages_are_accessible_and_fit(visit, size, theme, paths):
    assert faults_of(visit(size=size, color_scheme=theme), paths, theme) == {}


@pytest.mark.full
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("size", SIZES)
def test_all_the_pages_are_accessible_and_fit(visit, size, theme):
    assert faults_of(visit(size=SIZES[size], color_scheme=theme), PAGES, theme) == {}


def test_links_lead_to_every_page_and_none_is_broken(client):
    pages, waiting = {}, ["/learn"]
    while waiting:
        address = waiting.pop()
        path, _, anchor = address.partition("#")
        if path not in pages:
            pages[path] = client.get(path).raise_for_status().text
            if path in PAGES:
                links = map(unescape, re.findall('<a [^>]*href="([^"]*)"', pages[path]))
                waiting += [path + link if link[0] == "#" else link for link in links]
        assert not anchor or f'id="{anchor}"' in pages[path], address
    assert {*PAGES, "/learn/lesson"} <= set(pages)


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_games_page_has_the_engines_rules_and_its_tips_in_measured_order(client, game):
    html = client.get(f"/learn/{game}").text
    words = words_of(html)
    for section in rules_in_words(bonepile.rules(game)):
        assert all(paragraph in words for paragraph in section.paragraphs)
    shown = re.findall('data-tip="(.*?)".*?data-verdict="(.*?)"', html, re.DOTALL)
    assert shown == [(tip.entry.id, tip.verdict) for tip in ranked_tips(findings(), game)]


def test_the_folklore_table_shows_the_measurements(client):
    html = client.get("/learn/folklore").text
    for finding in findings():
        row = re.search(f'<tr id="{finding.id}">.*?<td>(.*?)</td>', html, re.DOTALL)[1]
        figures = map(float, re.findall(r"-?\d+\.\d", words_of(row).replace("\u2212", "-")))
        measured = [100 * share for share in (finding.gain, finding.low, finding.high)]
        assert list(figures) == pytest.approx(measured, abs=0.051)
        assert finding.verdict in words_of(row).lower()


def test_other_names_lead_to_a_games_page_and_nonsense_to_none(client):
    assert client.get("/learn/Muggins").headers["location"] == "/learn/all-fives"
    assert client.get("/learn/chess").status_code == 404


def test_a_variation_opens_a_table_whose_rules_link_back(player):
    page = player.page
    page.goto("/learn/matador")
    page.get_by_role("link", name="Four players").click()
    player.button("Start").click()
    expect(page.locator(".player")).to_have_count(4)
    with page.context.expect_page() as opened:
        player.tab("Our rules").get_by_role("link").click()
    expect(opened.value.get_by_role("heading", level=1)).to_have_text("How to play Matador")
