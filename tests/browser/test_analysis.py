"""The analysis board."""

import json
import re
from urllib.parse import quote, unquote

import pytest
from playwright.sync_api import expect

from tests.browser.checks import bypassing
from tests.browser.driver import PHONE
from tests.browser.positions import fixed
from tests.browser.studying import check_page
from tests.browser.test_real_table import tap

DRAW = {
    "game": "straight-draw",
    "rules": {"hand_size": 3},
    "hand": "6-1 5-5",
    "setup": {"table": "6-6 6-4", "counts": [2, 2]},
}


def link(report):
    return f"/analysis#{quote(json.dumps(report))}"


def moves_of(page):
    return json.loads(unquote(page.url.partition("#")[2]))["moves"]


def test_a_game_in_mid_hand_is_tapped_in_corrected_advised_on_and_shared(visit):
    phone = visit(size=PHONE, touch=True, reduced_motion="reduce")
    page = phone.page
    page.goto("/analysis")
    expect(page.get_by_label("Player 2")).to_be_visible()
    tap(page, "#hand-keys", "40 32 50 52 43")
    tap(page, "#laid-keys", "32 52 66 13 61")
    page.get_by_label("Player 2").fill("4")
    phone.button("Ask the coach").click()
    expect(page.locator("#setup-error")).to_contain_text("3-2")
    check_page(page)
    phone.excuse("422")

    page.get_by_label("The tiles I hold now").fill("4-0 5-0 3-3 2-0 4-3")
    phone.button("Ask the coach").click()
    expect(page.locator("#glance")).to_contain_text("Best:")
    expect(page.locator("#glance")).to_be_in_viewport(ratio=1)
    phone.expect_laid(5)
    check_page(page)

    page.goto(page.get_by_label("Link to this position").input_value())
    page.reload()
    phone.button("Edit the position").click()
    expect(page.get_by_label("The tiles I hold now")).to_have_value("4-0 5-0 3-3 2-0 4-3")
    expect(page.get_by_label("Player 2")).to_have_value("4")


@pytest.mark.full
def test_a_tile_that_could_lie_in_two_places_is_asked_about(player):
    page = player.page
    page.goto("/analysis")
    page.get_by_label("Game", exact=True).select_option("mexican-train")
    expect(page.get_by_text("Trains with a marker")).to_be_visible()
    page.get_by_role("combobox", name="Players").select_option("2")
    expect(page.get_by_label("Player 3")).to_have_count(0)
    page.get_by_label("The tiles I hold now").fill("12-1 " + " ".join(f"11-{n}" for n in range(12)))
    page.get_by_label("The tiles on the table").fill("12-5 5-3 12-9")
    page.get_by_role("spinbutton", name="Player 2").fill("14")
    page.get_by_role("checkbox", name="Player 2").check()
    player.button("Ask the coach").click()
    player.button("12-5 on your train").click()
    player.button("12-9 on Player 2's train").click()
    expect(player.end("t0")).to_have_accessible_name("Yours needs a 3")
    expect(player.end("t1")).to_contain_text("has a marker")


def test_lines_are_tried_and_stepped_through_and_then_played_out_against_a_bot(player):
    page = player.page
    page.goto(link(DRAW))
    player.tile("6-1").click()
    expect(page.locator("#question")).to_have_text("What did Player 2 play?")
    tap(page, "#entry-keys", "42")
    player.expect_laid(4)
    player.button("Back to the opened position").click()
    player.expect_laid(2)
    player.button("Next move").click()
    player.expect_laid(3)
    assert moves_of(page) == ["6-1@6-6"]

    player.button("Previous move").click()
    player.expect_laid(2)
    page.get_by_label("Who moves for the others").select_option("Play Beginner")
    over = page.locator("#entry input[hidden]")
    for _ in range(2000):
        if over.count():
            break
        player.press_next(wait=False)
    expect(page.locator("#question")).to_be_visible()
    expect(page.locator("#question")).to_contain_text(re.compile("went out|blocked"))
    assert moves_of(page)[0] == "6-1@6-6"


@pytest.mark.full
def test_a_bad_link_says_what_is_wrong_in_the_readers_language(visit, pseudo):
    reader = visit(language=pseudo)
    page = reader.page
    page.goto(link(DRAW)[:-9])
    damaged = reader.reads("This link is damaged or cut short. Ask for it again.")
    expect(page.locator("#failure p")).to_have_text(damaged)
    reader.button("New position").click()
    expect(page.locator("#others input")).to_be_visible()
    page.goto(link(DRAW | {"hand": "6-6 5-5"}))
    expect(page.locator("#failure")).to_contain_text("6-6")
    reader.excuse("422")
    page.goto(link(DRAW))
    expect(page.locator(".candidate").first).to_be_visible()
    assert bypassing(page) == []


@pytest.mark.full
def test_a_move_of_a_review_opens_as_its_maker_saw_it(player):
    page = player.open_table(**fixed("6-6 1-0", "5-5 4-4", drawing="none"))
    player.play_hand()
    page.get_by_role("link", name="Review the play").click()
    page.get_by_role("link", name="Analyse").click()
    expect(player.tile("6-6")).to_be_visible()
    expect(page.locator("#tracker")).not_to_be_empty()
    assert "5-5" not in unquote(page.url)
