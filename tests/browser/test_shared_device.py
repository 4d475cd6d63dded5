"""Pass-and-play: nobody is shown a hand that they have not asked for."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, centre
from tests.browser.positions import fixed

ORDER = fixed("6-6 5-5 4-4", "3-3 2-2 6-0", "4-2 1-0") | {"names": ["North", "South"]}


def test_a_second_tap_or_a_stray_key_does_not_lift_the_curtain(visit):
    phone = visit(size=PHONE, touch=True)
    phone.page.clock.install()
    page = phone.open_table(seats=["human", "local"], **ORDER)
    phone.button("Show my tiles").tap()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    phone.tile("6-6").tap()
    expect(page.locator(".curtain h2")).to_have_text("Pass to South")
    page.clock.run_for(700)
    page.touchscreen.tap(*centre(phone.button("Show my tiles")))
    page.clock.resume()
    expect(phone.button("Show my tiles")).to_be_enabled()
    for key in ("Enter", "Space", "d", "h"):
        page.keyboard.press(key)
    assert phone.shown_hand() == []

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert phone.shown_hand() == ["6-0", "3-3", "2-2"]


def test_a_drawn_tile_is_behind_the_curtain_too(player):
    order = ORDER | fixed("6-6 5-5", "3-3 2-2", "4-2 1-0", moves=["6-6", "draw"])
    page = player.open_table(seats=["human", "local"], **order)
    expect(page.locator("#moves li").nth(1)).to_have_text("South drew a tile.")
    assert "4-2" not in page.locator("main").inner_html()
    player.button("Show my tiles").click()
    expect(page.locator("#moves li").nth(1)).to_have_text("South drew 4-2.")


@pytest.mark.full
def test_the_curtain_falls_again_when_the_clock_has_moved(player):
    order = fixed("6-6 6-5 5-5", "3-3 2-2 0-0", "4-2 1-0", moves=["6-6", "pass"])
    page = player.open_table("straight-block", ["human", "local"], clock=5, name="North", **order)
    player.button("Show my tiles").click()
    expect(player.tile("6-5")).to_be_visible()
    # The clock lays North's tile and passes for South, and it is North's turn again.
    expect(page.locator("#moves li")).to_have_count(4)
    expect(page.locator(".curtain h2")).to_have_text("Pass to North")
    assert player.shown_hand() == []
