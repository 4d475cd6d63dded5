"""Every page is accessible, fits its screen, is translated and needs no other host."""

from functools import partial

import pytest
from playwright.sync_api import expect

from bonepile.i18n import languages
from tests.browser.checks import CUT_OFF, bypassing, violations
from tests.browser.driver import DESKTOP, PHONE, SIDEWAYS, TABLET
from tests.browser.positions import can_lay_after, fixed, played
from tests.browser.static_site import StaticVisitor

LONG_NAME = "W" * 40


def tour(player, visit):
    """Goes through every page, and each state of the table. Yields who is looking at what."""
    yield from solo_tour(player)
    if not isinstance(player, StaticVisitor):
        yield from tour_with_others(player, visit())


def tour_with_others(player, stranger):
    page = player.page
    page.goto("/join?code=nonsense")
    yield player, "a code that is wrong"
    player.open_table("partnership", ["human"] * 4, name=LONG_NAME)
    expect(page.locator(".qr")).to_be_visible()
    yield player, "the waiting room"
    stranger.page.goto(page.url)
    expect(stranger.button("Take a seat")).to_be_visible()
    yield stranger, "the door"
    player.button("Fill with the computer and start").click()
    expect(stranger.page.locator(".curtain")).to_be_visible()
    yield stranger, "watching"
    player.tab("Chat").get_by_label(player.reads("Message"), exact=True).fill(LONG_NAME * 3)
    player.button("Send").click()
    for name in ("Chat", "Our rules", "Table"):
        player.tab(name)
        yield player, name
    player.button("Move to another device").click()
    expect(page.locator("#link .qr")).to_be_visible()
    yield player, "moving a seat"

    page.goto("/me")
    player.button("Add a device").click()
    expect(page.locator(".qr")).to_be_visible()
    yield player, "my devices"
    player.open_table(seats=["human"] * 2, open=True, clock=86_400, name=LONG_NAME)
    page.goto("/open")
    expect(page.locator("#listed li").first).to_be_visible()
    yield player, "the open tables"


def solo_tour(player):
    page = player.page
    for path in ("/join", "/t/bbbbbbbb", "/new"):
        page.goto(path)
        yield player, path
    player.excuse("/t/bbbbbbbb")
    page.locator("[data-game=partnership]").click()
    page.get_by_label(player.reads("Pass and play")).click()
    page.locator("#house-summary").click()
    page.locator("#keeping summary").click()
    yield player, "the set-up of a game"

    player.open_table(**fixed("6-4 5-2 3-1", "1-0 6-6 5-5", moves=["6-4", "1-0@4-6"]))
    player.tile("5-2").click()
    player.end("6-4").click()
    yield player, "a matador's two ways round"
    player.button("Cancel").click()
    player.button("Arrange your hand").click()
    yield player, "arranging a hand"
    player.button("Settings").click()
    yield player, "the settings"
    player.button("Close").click()
    page.keyboard.press("?")
    yield player, "the keys"

    player.open_table(**played("mexican-train", 3, can_lay_after(30), players=10))
    player.tab("Moves")
    yield player, "ten trains and their moves"
    player.open_table(seats=["human", "local"], name=LONG_NAME)
    yield player, "passing the device"
    player.open_table(rules={"hand_size": 2, "drawing": "none"})
    player.play_hand()
    yield player, "a result"
    player.tab("Scores").get_by_text(player.reads("The deal and its proof")).click()
    yield player, "the score sheet"
    page.goto("/results")
    expect(page.get_by_role("table")).to_be_visible()
    yield player, "my results"
    page.goto("/")
    expect(page.locator("#latest a").first).to_be_visible()
    yield player, "the home page"
    page.goto("/games")
    expect(page.locator("#finished li")).to_have_count(1)
    yield player, "my games"


def faults_on_tour(visit, site, check, **options):
    visit = partial(visit, reduced_motion="reduce", **options)
    player, requests = visit(), []
    player.context.on("request", lambda request: requests.append(request.url))
    first_seen = {}
    for visitor, sight in tour(player, visit):
        theme = options.get("color_scheme", "light")
        expect(visitor.page.locator("html")).to_have_attribute("data-theme", theme)
        for fault in check(visitor.page):
            first_seen.setdefault(fault, sight)
    assert [url for url in requests if not url.startswith(site.url)] == []
    return "\n".join(f"{sight}: {fault}" for fault, sight in first_seen.items())


@pytest.mark.parametrize(
    ("size", "theme"),
    [
        pytest.param(PHONE, "light", id="phone-light"),
        pytest.param(DESKTOP, "dark", id="desktop-dark", marks=pytest.mark.full),
        pytest.param(PHONE, "dark", id="phone-dark", marks=pytest.mark.full),
        pytest.param(TABLET, "light", id="tablet-light", marks=pytest.mark.full),
        pytest.param(DESKTOP, "light", id="desktop-light", marks=pytest.mark.full),
        pytest.param({"width": 320, "height": 568}, "light", id="small", marks=pytest.mark.full),
        pytest.param(SIDEWAYS, "dark", id="sideways", marks=pytest.mark.full),
    ],
)
def test_every_page_is_accessible_and_fits(visit, site, size, theme):
    def check(page):
        return page.evaluate(CUT_OFF) + violations(page)

    faults = faults_on_tour(visit, site, check, size=size, color_scheme=theme)
    assert faults == ""


@pytest.mark.full
@pytest.mark.parametrize("language", languages())
def test_every_page_fits_a_short_phone_in_each_language(visit, site, language):
    options = {"size": {"width": 360, "height": 560}, "language": language}
    assert faults_on_tour(visit, site, lambda page: page.evaluate(CUT_OFF), **options) == ""


def test_every_text_comes_through_the_catalogue(visit, site, pseudo):
    def check(page):
        typed = [LONG_NAME, LONG_NAME * 3, "BKTW-RMPX", "nonsense", "bonepile serve --host"]
        # The browser words how long ago a game was, once the tour has taken a minute.
        return bypassing(page, [*typed, "Chrome", "Linux", "Mac", "macOS", "Windows", "min"])

    faults = faults_on_tour(visit, site, check, language=pseudo, color_scheme="dark")
    assert faults == ""


@pytest.mark.needs_server
def test_these_checks_can_fail(visit):
    page = visit(size=PHONE).page
    page.goto("/join")
    page.evaluate("""() => {
      const style = (selector, rules) => document.querySelector(selector).style.cssText = rules;
      style("[data-opens]", "margin-left: 400px");
      style("h1", "width: 60px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis");
      style("#about", "margin-top: -85px");
      const button = document.querySelector("[data-opens]");
      button.ariaLabel = button.title = "";
    }""")
    faults = "\n".join(page.evaluate(CUT_OFF))
    for fault in ("data-opens", 'Cut short: "Join a table"', "Overlap"):
        assert fault in faults
    assert any(fault.startswith("button-name") for fault in violations(page))
    assert {"Join a table", "Bonepile home"} <= set(bypassing(page))
