"""Games over days, rated games and games with strangers, at the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import CUT_OFF
from tests.browser.driver import PHONE
from tests.browser.test_seats import agree

pytestmark = pytest.mark.needs_server

DAY = 86_400
LONG_HANDS = {"max_pip": 9, "hand_size": 27, "lead": "lot"}


def open_as_player(visitor, name, **order):
    """As the site's own pages do, so that the table belongs to a player."""
    page = visitor.page
    page.goto("/join")
    table = page.evaluate(
        """async ([name, order]) => {
          const { openTable } = await import(new URL("api.js", document.scripts[0].src));
          return openTable({ name, ...order });
        }""",
        [name, {"seats": ["human", "human"], **order}],
    )
    page.goto(f"/t/{table}")
    return page


def lay_a_tile(visitor):
    tiles = visitor.page.locator(".hand button")
    visitor.page.locator(".hand .is-playable").first.wait_for()
    held = tiles.count()
    while tiles.count() == held:
        visitor.press_next(wait=False)


def make_it_the_turn_of(visitor, other):
    for one in (visitor, other):
        expect(one.page.locator(".hand button").first).to_be_visible()
    if other.state()["view"]["legal_moves"]:
        lay_a_tile(other)
    visitor.page.locator(".hand .is-playable").first.wait_for()


@pytest.mark.full
def test_games_over_days_show_their_clock_and_lead_to_the_next(visit):
    host, guest = visit(size=PHONE), visit()
    addresses = []
    for _ in "ab":
        page = open_as_player(host, "North", game="block", rules=LONG_HANDS, clock=14 * DAY)
        guest.join(host, "South")
        make_it_the_turn_of(host, guest)
        addresses.append(page.url)
    expect(page.locator("#clock")).to_have_text(re.compile("13d 23h|14d 0h"))
    expect(page.locator("#next-game")).to_contain_text("Your turn in 1 other game.")
    assert page.evaluate(CUT_OFF) == []
    lay_a_tile(host)
    page.get_by_role("link", name="Next game").click()
    page.wait_for_url(addresses[0])
    expect(page).to_have_title(re.compile("^Your turn"))
    expect(page.locator("#next-game")).to_be_empty()


@pytest.mark.full
def test_coming_back_shows_what_has_happened_since(visit):
    host, guest = visit(), visit()
    seats = ["human", "human", "heavy"]
    page = open_as_player(
        host, "North", game="block", seats=seats, rules={"max_pip": 15, "hand_size": 45}, clock=DAY
    )
    guest.join(host, "South")
    host.button("Start the game").click()
    make_it_the_turn_of(host, guest)
    lay_a_tile(host)
    address = page.url
    page.goto("about:blank")
    lay_a_tile(guest)
    expect(guest.page.locator(".says")).to_contain_text("North")
    page.goto(address)
    expect(page.locator(".hint")).to_have_text(
        re.compile(r"^Since you last played:\s+South played .*\s+Heavy played .*$")
    )


@pytest.mark.full
def test_a_turn_is_notified_if_the_player_asks_and_is_looking_elsewhere(visit):
    host, guest = visit(permissions=["notifications"]), visit()
    # A browser without a screen shows no notification.
    host.context.add_init_script("""
      document.hasFocus = () => false;
      ServiceWorkerRegistration.prototype.showNotification = async (title) => {
        window.notified = title;
      };
    """)
    page = open_as_player(host, "North", game="block", rules=LONG_HANDS, clock=DAY)
    guest.join(host, "South")
    make_it_the_turn_of(host, guest)
    host.tab("Table").get_by_label("Notify me of my turn").check()
    is_active = "async () => (await navigator.serviceWorker.getRegistrations())[0]?.active?.state"
    while page.evaluate(is_active) != "activated":
        assert page.get_by_label("Notify me of my turn").is_checked()
    lay_a_tile(host)
    lay_a_tile(guest)
    assert page.wait_for_function("() => window.notified").json_value() == (
        "Your turn · Block · Bonepile"
    )


def test_a_rated_open_table_starts_by_itself_and_ends_with_a_rating_and_a_block(visit):
    host, guest = visit(), visit()
    page = open_as_player(host, "North", open=True, rated=True, clock=180)
    expect(host.button("Play the computer instead")).to_be_visible()
    guest.page.goto(page.url)
    expect(guest.page.locator("#lobby")).to_contain_text("Rated: leaving is a loss · 3 minutes")
    guest.button("Take a seat").click()
    expect(page.locator(".hand button").first).to_be_visible()
    expect(page.locator("#stage")).to_contain_text("Rated")
    expect(page.locator("#open-coach")).to_be_hidden()
    guest.tab("Table").get_by_role("button", name="Resign").click()
    agree(guest, "Resign")
    for one, sign in ((host, r"\+"), (guest, "\N{MINUS SIGN}")):
        rating = re.compile(rf"Your provisional rating: \d+ \({sign}\d+\)")
        expect(one.page.locator(".result .rating")).to_have_text(rating)

    host.tab("Table").get_by_role("button", name=re.compile("^Block")).click()
    agree(host, "Block")
    expect(page.locator("#toast")).to_contain_text("You have blocked")
    open_as_player(host, "North", open=True)
    guest.page.goto(page.url)
    guest.button("Take a seat").click()
    expect(guest.page.locator("#toast")).to_contain_text("has blocked you")
    guest.excuse("403")
    host.button("Play the computer instead").click()
    expect(page.locator(".hand button").first).to_be_visible()
