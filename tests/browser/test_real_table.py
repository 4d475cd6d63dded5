"""The helper for a game with real tiles."""

import pytest
from playwright.sync_api import expect

from tests.browser.studying import check_page, store

DRAW = {"game": "straight-draw", "rules": {"lead": "lot"}, "names": ["Player 1", "Player 2"]}


def tap(page, pad, halves):
    for half in halves.replace(" ", ""):
        page.locator(pad).get_by_role("button", name=half, exact=True).click()


def resume(student, hand, moves, game=DRAW):
    """From a hand as the first release kept it."""
    store(
        student, "real-table", game | {"hand": hand, "moves": moves, "leader": 0, "hand_number": 0}
    )
    student.page.goto("/advise")
    student.page.locator("#question:not(:empty)").wait_for()
    return student.page


def expect_moves(page, moves):
    script = "n => JSON.parse(localStorage['bonepile.real-table']).moves.join(' ') === n"
    page.wait_for_function(script, arg=moves)


def test_a_real_table_is_followed_by_taps_with_undo_and_over_a_reload(student):
    page = student.page
    page.goto("/advise")
    tap(page, "#hand-keys", "66 32 33 40 22 54")
    student.button("Begin").click()
    expect(page.locator("#setup-error")).to_have_text(
        "That is 6 tiles, but each player is dealt 7."
    )
    check_page(page)
    tap(page, "#hand-keys", "55")
    student.button("Begin").click()
    student.tile("6-6").click()
    expect(page.locator("#question")).to_have_text("What did Player 2 play?")
    keys = page.locator("#entry-keys").bounding_box()
    tap(page, "#entry-keys", "66")
    expect(page.locator("#entry-error")).to_contain_text("6-6 is already on the table")
    expect(page.locator("#entry-error")).to_be_in_viewport(ratio=1)
    student.excuse("422")
    student.button("Drew").click()
    tap(page, "#entry-keys", "61")
    expect(page.locator("#choices button").last).to_be_in_viewport(ratio=0.99)
    assert page.locator("#entry-keys").bounding_box() == keys
    check_page(page)
    student.button("Undo").click()
    expect(page.locator("#choices button")).to_have_count(0)
    tap(page, "#entry-keys", "61")
    student.button("Player 2 played 6-1 on the 6, with the 6 out.").click()
    expect_moves(page, "6-6 draw 1-6@6-6")
    student.button("Drew").click()
    expect(page.locator("#question")).to_have_text("Which tile did you draw?")
    tap(page, "#entry-keys", "14")
    expect(student.tile("4-1")).to_be_visible()
    page.reload()
    expect(page.locator(".candidate").first).to_contain_text("4-1 on the 6")
    expect(page.locator("#tracker")).to_contain_text("Player 2 has 7 tiles, and no 1 or matador.")
    check_page(page)
    student.button("Undo").click()
    expect(student.tile("4-1")).to_have_count(0)


@pytest.mark.needs_server
def test_no_tap_is_lost_or_paired_wrongly_when_answers_come_late(student):
    page = resume(student, "6-4 4-3 5-1 1-1 0-0 2-2 6-0", ["6-4"])
    held = student.hold("**/api/coach/position*")
    tap(page, "#entry-keys", "44 4")
    held.pop().continue_()
    expect(page.locator("#question")).to_have_text("What did you play?")
    tap(page, "#entry-keys", "3 35 51")
    expect(page.locator("#waiting")).to_have_text("Waiting: 3-5, 5-1")
    held.pop().abort()
    student.context.unroute("**/api/coach/position*")
    student.button("Try again").click()
    student.excuse("ERR_FAILED")
    expect_moves(page, "6-4 4-4@6-4 4-3@4-4 3-5@4-3 5-1@3-5")


def test_a_mistyped_dealt_tile_is_corrected_and_the_moves_stand(student):
    page = resume(student, "6-4 4-3 5-1 1-1 0-0 2-2 6-0", ["6-4", "4-4@6-4"])
    student.button("Correct my tiles").click()
    page.locator("#hand").fill("6-4 4-3 5-1 1-1 0-0 2-2 5-0")
    student.button("Save the correction").click()
    expect(student.tile("5-0")).to_be_visible()
    expect_moves(page, "6-4 4-4@6-4")


@pytest.mark.full
def test_a_finished_hand_names_its_winner_and_another_game_begins_at_its_first_round(student):
    short = DRAW | {"rules": {"lead": "lot", "hand_size": 2}}
    page = resume(student, "6-4 4-3", ["6-4", "6-1@4-6", "4-3@6-4"], short)
    expect(page.locator("#question")).to_have_text("You went out. You win the hand.")
    student.button("Next hand").click()
    page.get_by_label("Game", exact=True).select_option(label="Mexican Train")
    expect(page.get_by_label("Round", exact=True)).to_have_value("1: from 12-12")
    page.locator("#game").get_by_label("Players").select_option("10")
    expect(page.locator("#hand-label")).to_contain_text("8 tiles")
    page.locator("#hand").fill("12-1 1-1 5-1 6-5 7-6 9-9 8-2 3-3")
    student.button("Begin").click()
    expect(page.locator(".train-plan")).to_be_in_viewport(ratio=1)
    page.locator("#hint").scroll_into_view_if_needed()
    check_page(page)
