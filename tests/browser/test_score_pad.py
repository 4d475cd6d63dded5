import pytest
from playwright.sync_api import expect

from tests.browser.studying import check_page, store


def kept_by_the_first_release(student, *lefts):
    entries = [{"left": ["", left], "out": 0, "fives": [0, 0]} for left in lefts]
    pad = {"game": "block", "rules": {}, "names": ["Sam", "sam"], "scoresFives": False}
    store(student, "score-pad", pad | {"entries": entries})
    return student.page


def expect_totals(page, *totals):
    expect(page.locator("#standings strong")).to_have_text(list(map(str, totals)))


def test_the_pad_survives_a_reload_and_an_entry_can_be_corrected(student):
    page = student.page
    page.goto("/score")
    page.get_by_label("Game", exact=True).select_option(label="Chicken Foot")
    page.get_by_label("Player 4").wait_for()
    page.get_by_label("Player 1").fill("North-north-west by north")
    check_page(page)
    student.button("Start").click()
    left = page.locator(".lefts input")
    for text, total in (("0-0 6|4", 60), ("10 12", 82)):
        page.get_by_label("Who went out").select_option(index=1)
        for field, pips in zip(left.all(), ("1", "2", text), strict=True):
            field.fill(pips)
        student.button("Add").click()
        expect(page.locator("#standings strong").last).to_have_text(str(total))
    expect(left.last).to_have_attribute("inputmode", "numeric")
    assert page.locator("#sheet").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    left.first.fill("17")
    page.reload()
    student.button("Correct Round 1 (9-9)").click()
    left.last.fill("9-9")
    student.button("Save the correction").click()
    expect(page.locator("#entry-error")).to_contain_text("engine")
    student.excuse("422")
    check_page(page)
    left.last.fill("6-4")
    student.button("Save the correction").click()
    expect_totals(page, 0, 2, 4, 32)
    expect(left.first).to_have_value("17")


@pytest.mark.needs_server
def test_an_old_pad_opens_after_a_failed_request_and_a_removal_can_be_undone(student):
    page = kept_by_the_first_release(student, "64 31", "9")
    page.route("**/api/coach/score*", lambda route: route.abort(), times=1)
    page.goto("/score")
    expect(page.locator("#failure")).to_contain_text("cannot be reached")
    expect(page.locator("main button:visible")).to_have_text(["Try again"])
    student.excuse("ERR_FAILED")
    student.button("Try again").click()
    expect_totals(page, 23, 0)
    expect(page.locator("#standings bdi")).to_have_text(["Sam", "sam 2"])
    student.button("Correct Hand 1").click()
    student.button("Remove").click()
    expect_totals(page, 9, 0)
    student.button("Undo").click()
    expect_totals(page, 23, 0)
    student.button("Change the names").click()
    page.get_by_label("Player 2").fill("South")
    student.button("Save the names").click()
    expect(page.locator("#standings li")).to_have_text(["Sam 23", "South 0"])


@pytest.mark.full
def test_a_dominican_hand_takes_its_bonuses_and_its_blocker(student):
    page = student.page
    page.goto("/score")
    page.get_by_label("Game", exact=True).select_option("dominican")
    page.get_by_label("Player 4").wait_for()
    student.button("Start").click()
    page.get_by_label("Bonuses during the hand").select_option(index=1)
    for field, pips in zip(page.locator(".lefts input").all(), ["9", "8", "7", "1"], strict=True):
        field.fill(pips)
    page.get_by_label("Who laid the last tile").select_option(label="Player 2")
    check_page(page)
    student.button("Add").click()
    expect_totals(page, 50, 0)


def test_a_refused_rule_is_not_left_on_show(student):
    page = student.page
    page.goto("/score")
    page.get_by_text("House rules", exact=True).click()
    partners = page.get_by_role("combobox", name="Partners")
    partners.select_option("Two against two")
    expect(page.locator("#toast")).to_contain_text("needs 4 players")
    expect(partners).to_have_value("No partners")


def test_a_kept_pad_that_is_refused_is_replaced_only_when_that_is_confirmed(student):
    page = kept_by_the_first_release(student, "7-7")
    page.goto("/score")
    expect(page.locator("#failure")).to_contain_text("7-7")
    student.excuse("422")
    student.button("New pad").click()
    page.get_by_label("Player 2").wait_for()
    student.button("Start").click()
    expect(page.get_by_role("dialog")).to_contain_text("will be forgotten")


@pytest.mark.full
def test_a_game_to_61_is_pegged_and_asks_for_no_pips(student):
    page = student.page
    store(
        student,
        "score-pad",
        {"game": "fives-and-threes", "rules": {}, "names": ["", ""], "entries": []},
    )
    page.goto("/score")
    page.locator("#fields input").first.fill("17")
    expect(page.locator("#fields input")).to_have_count(2)
    student.button("Add").click()
    expect(page.get_by_role("img", name="Player 1: 17 of 61")).to_be_visible()
    check_page(page)


@pytest.mark.full
def test_a_pad_that_the_browser_cannot_keep_says_so_and_goes_on(player):
    player.page.goto("/score")
    player.page.get_by_label("Player 2").wait_for()
    player.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    player.button("Start").click()
    expect(player.page.locator("#toast")).to_contain_text("could not be saved")
    expect_totals(player.page, 0, 0)
