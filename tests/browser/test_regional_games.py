"""What the table shows of the regional games."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import CUT_OFF, violations
from tests.browser.driver import DESKTOP, PHONE, centre
from tests.browser.positions import can_lay_after, fixed, played

FOUR = ["human", "heavy", "heavy", "heavy"]


def dealt(*hands, **rules):
    deal = {"hands": [hand.split() for hand in hands], "starter": 0}
    return {"rules": {"hand_size": len(deal["hands"][0]), "lead": "lot", **rules}, "deals": [deal]}


def test_the_next_player_sits_to_the_right_only_in_an_anticlockwise_game(player):
    for game, left, right in (("dominican", 3, 1), ("partnership", 1, 3)):
        page = player.open_table(**played(game, 1, can_lay_after(0)))
        for size in (PHONE, DESKTOP):
            page.set_viewport_size(size)
            x, y = zip(
                *(centre(page.locator(f'[data-seat="{at}"]')) for at in range(4)), strict=True
            )
            assert x[left] < x[2] < x[right]
            assert y[0] > max(y[1:])


def test_a_bonus_is_named_as_it_happens_and_itemised_in_the_result(visit):
    phone = visit(size=PHONE, touch=True, reduced_motion="reduce")
    order = fixed("6-4 6-2", "4-2 1-1", moves=["6-4", "4-2"], capicua=100, early_bonus=True)
    page = phone.open_table("straight-block", **order | {"rules": order["rules"] | {"target": 500}})
    page.evaluate("""() => new MutationObserver(() => {
      window.flash ??= document.querySelector(".flourish")?.textContent;
    }).observe(document.querySelector("#table"), { childList: true })""")
    phone.play_hand()
    assert page.evaluate("flash") == "Capicúa +100"
    expect(page.locator(".bill tr")).to_have_text(
        ["Pips+2", "Capicúa+100", "Early hand+100", "Total+202"]
    )
    assert page.evaluate(CUT_OFF) + violations(page) == []


def test_a_game_to_61_is_pegged(player):
    page = player.open_table("fives-and-threes", **fixed("6-6 1-0", "5-5 4-4"))
    lane = page.locator(".lane.is-mine")
    expect(lane.locator(".hole")).to_have_count(61)
    player.tile("6-6").click()
    expect(lane).to_have_accessible_name("You: 4 of 61")
    holes, pegs = lane.locator(".hole"), lane.locator(".peg")
    assert pegs.last.get_attribute("cx") == holes.nth(3).get_attribute("cx")
    assert pegs.first.get_attribute("cx") == "0%"


@pytest.mark.parametrize("size", [PHONE, pytest.param(DESKTOP, marks=pytest.mark.full)])
def test_six_love_shows_its_run_and_the_winner_may_pass_the_lead(visit, size):
    player = visit(size=size)
    page = player.open_table("jamaican", FOUR, **dealt("6-6", "1-0", "2-0", "3-0"))
    player.tile("6-6").click()
    expect(page.locator(".lane.is-mine .is-won")).to_have_count(1)
    expect(page.locator(".run i")).to_have_count(12)
    player.button("Next hand").click()
    lead = page.locator('.actions [data-move="pass"]')
    expect(lead).to_contain_text("partner")
    assert page.evaluate(CUT_OFF) == []
    lead.click()
    expect(page.locator("#moves li").nth(1)).to_contain_text("Heavy 2 led")
