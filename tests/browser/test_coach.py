"""The coach's pages, used as a person would, each also checked by axe-core and for fit."""

import json
import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

import bonepile
from bonepile.coach.puzzles import shipped
from tests.browser.checks import bypassing
from tests.browser.driver import PHONE
from tests.browser.positions import fixed
from tests.browser.static_site import StaticVisitor
from tests.browser.studying import check_page, lay, store

# Seat 0 wins for certain by laying 3-1 first and keeping the matador.
SURE_WIN = fixed("6-6 3-1 5-2", "4-1 5-5 3-3", moves=["6-6", "1-4@6-6"])


def test_a_hint_at_the_table_is_played_with_a_tap_and_the_hand_is_then_reviewed(student):
    page = student.open_table(**SURE_WIN)
    pane = student.tab("Coach")
    pane.get_by_role("button", name="Tile tracker").click()
    expect(pane).to_contain_text("Matadors: 0 down, 1 yours, 3 unseen.")
    check_page(page)
    pane.get_by_role("button", name="Hint").click()
    best = pane.locator(".candidate").first
    expect(best).to_contain_text("100%")
    expect(best).to_contain_text("Keeps your matador for later.")
    check_page(page)
    best.click()
    expect(student.tile("3-1")).to_have_count(0)
    student.play_hand()
    page.get_by_role("link", name="Review the play").click()
    expect(page.locator('#luck [data-part="result"]')).to_contain_text("100%")
    expect(student.button("Next move")).to_be_in_viewport(ratio=1)
    expect(page.locator(".player").first).to_contain_text("You")
    student.button("Next move").click()
    expect(page.locator("#verdict")).to_contain_text("Move 2, by ")
    expect(page.locator(".players")).not_to_contain_text("You")
    with page.expect_download() as download:
        student.button("Save the record").click()
    assert bonepile.Match.load(download.value.path()).hand_over
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".result")).to_be_visible()


@pytest.mark.needs_server
def test_friends_get_the_coach_only_once_the_host_allows_it_and_see_it_used(visit):
    host, guest = visit(), visit()
    host.open_table(seats=["human", "human"], name="North")
    guest.join(host, "South")
    host.page.locator(".next-step .button").first.click()
    tracker = guest.tab("Coach").get_by_role("button", name="Tile tracker")
    expect(tracker).to_be_disabled()
    host.tab("Table").get_by_label("Allow hints").click()
    tracker.click()
    expect(guest.page.locator(".set")).to_be_visible()
    expect(host.page.locator("#chat")).to_contain_text("South looked at the tile tracker")


def record_of_a_mistake(boneyard=()):
    deal = SURE_WIN["deals"][0] | {"boneyard": list(boneyard)}
    hand = {"deal": deal, "moves": [*SURE_WIN["moves"], "5-2@6-6"]}
    record = {"format": "bonepile", "version": 1, "game": "matador", "rules": SURE_WIN["rules"]}
    return json.dumps(record | {"players": ["<b>North", "South"], "hands": [hand]})


def upload(page, text):
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    page.locator("#upload").wait_for()
    page.locator("#file").set_input_files(file)


def test_an_uploaded_record_shows_a_mistake_that_can_be_tried_again(student):
    text = record_of_a_mistake()
    page = student.page
    page.goto("/coach")
    check_page(page)
    page.get_by_role("link", name="Review a game").click()
    upload(page, text[:60])
    expect(page.locator("#error")).to_contain_text("cut off")
    check_page(page)
    upload(page, text)
    student.excuse("422")
    expect(page.locator("#verdict")).to_contain_text("Move 3, by <b>North.")
    page.reload()
    expect(page.locator(".graph .fault")).to_have_count(1)
    student.button("Better move").click()
    expect(page.locator(".prompt")).to_contain_text("<b>North played 3-1")
    student.button("Show the likely moves").click()
    expect(page.locator(".prompt")).to_contain_text("South")
    check_page(page)
    student.button("Try again").click()
    expect(page.locator(".prompt")).to_contain_text("<b>North's turn.")
    lay(student, "5-2@6-6")
    expect(page.locator("#verdict")).to_contain_text("There is better than")
    if not isinstance(student, StaticVisitor):
        page.route("**/api/coach/verdict*", lambda route: route.abort(), times=1)
        lay(student, "3-1@1-4")
        expect(page.locator("#verdict")).to_contain_text("cannot be reached")
        student.excuse("ERR_FAILED")
    lay(student, "3-1@1-4")
    expect(page.locator("#verdict")).to_contain_text("Well found.")


def test_a_puzzle_refuses_the_obvious_move_and_explains_the_answer(student):
    page, puzzle = student.page, shipped()[0]
    page.goto("/puzzle")
    expect(page.locator("h1")).to_contain_text("Today")
    page.goto("/puzzle/1")
    lay(student, puzzle.obvious)
    expect(page.locator("#verdict")).to_contain_text("Not that one.")
    lay(student, str(puzzle.answer))
    expect(page.locator(".candidate")).to_have_count(len(puzzle.chances))
    expect(page.locator(".candidate").first).to_have_attribute("data-move", str(puzzle.answer))
    expect(page.locator("#tally")).to_have_text("You have solved 1.")
    check_page(page)
    page.reload()
    expect(page.locator("#about")).to_contain_text("Solved.")


def test_giving_up_a_puzzle_leaves_its_answer_in_sight(student):
    student.page.goto("/puzzle/1")
    student.button("Show the answer").click()
    verdict = student.page.locator("#verdict")
    expect(verdict).to_contain_text("The answer.")
    expect(verdict).to_be_focused()
    expect(verdict).to_be_in_viewport(ratio=1)


@pytest.mark.full
def test_the_list_shows_puzzles_solved_in_an_earlier_release_and_those_missed(student):
    page = student.page
    store(student, "puzzles", [2, 3])
    page.goto("/puzzle/1")
    student.button("Show the answer").click()
    expect(page.locator("#about")).to_contain_text("Missed")
    expect(page.locator("#next")).to_have_attribute("href", re.compile(r"/puzzle/(\?id=)?4$"))
    page.get_by_role("link", name="All puzzles").click()
    expect(page.locator("#list .is-solved")).to_have_count(2)
    page.get_by_label("Game", exact=True).select_option(label="Matador")
    page.get_by_label("Show", exact=True).select_option(label="Missed")
    expect(page.locator("#list a")).to_have_text([re.compile("^1✗")])
    check_page(page)


@pytest.mark.needs_server
def test_a_review_that_is_cut_off_says_so_and_can_be_tried_again(student):
    page = student.page
    cut_off = '{"progress": 0.5}\n'
    page.route("**/api/coach/review*", lambda route: route.fulfill(body=cut_off), times=1)
    page.goto("/review")
    upload(page, record_of_a_mistake())
    expect(page.locator("#failure")).to_contain_text("cut off")
    student.button("Try again").click()
    expect(page.locator(".graph .fault")).to_have_count(1)


def claim_mistakes(visitor, count):
    for tile in ["6-5", "6-4", "6-3"][:count]:
        visitor.page.goto("/review")
        upload(visitor.page, record_of_a_mistake([tile]))
        visitor.page.locator("#keeping button").click()
        visitor.page.locator("#keeping a").wait_for()


def test_a_repeated_mistake_is_named_as_a_habit_and_comes_back_as_a_drill(student):
    page = student.page
    claim_mistakes(student, 3)
    page.get_by_role("link", name="Your progress").click()
    expect(page.locator(".habit h3")).to_have_text(["Spending a matador early"])
    expect(page.locator(".trend .band")).to_be_visible()
    check_page(page)
    page.get_by_role("link", name="Example 1").click()
    lay(student, "5-2@6-6")
    expect(page.locator("#verdict")).to_contain_text("Spends a matador")
    lay(student, "3-1@1-4")
    expect(page.locator("#verdict")).to_contain_text("Well found.")
    check_page(page)
    student.button("Next drill").click()
    expect(page.locator("#rest-note")).to_contain_text("No drill is due.")
    page.clock.set_system_time(datetime.now() + timedelta(days=1))
    page.goto("/drills")
    expect(page.locator("#tally")).to_have_text("1 drill is due.")


@pytest.mark.full
def test_a_finished_game_is_reviewed_from_the_progress_page_and_follows_its_player(student, visit):
    page = student.open_table(**SURE_WIN)
    student.play_hand()
    page.goto("/progress")
    expect(page.locator("#backlog")).to_contain_text("1 finished game is not reviewed yet.")
    student.button("Review them").click()
    expect(page.locator("#backlog")).to_be_hidden()
    # With no server, the player has only the one device.
    laptop = student if isinstance(student, StaticVisitor) else visit()
    laptop.context.add_cookies(student.context.cookies())
    laptop.page.goto("/progress")
    expect(laptop.page.locator("#games tbody tr")).to_have_count(1)
    expect(laptop.page.locator("#games td").nth(1)).to_contain_text("of 1")


def test_every_text_on_the_coach_s_pages_is_translated(visit, pseudo):
    reader = visit(language=pseudo, size=PHONE)
    page = reader.page
    claim_mistakes(reader, 1)
    missed = bypassing(page, ["North", "South"])
    game = {"game": "dominican", "rules": {}, "names": ["N", "E", "S", "W"]}
    store(reader, "score-pad", game | {"entries": [{"left": ["", *"123"], "out": 0, "fives": []}]})
    hand = "12-1 1-1 5-1 6-4 7-3 9-9 8-2 3-3 4-0 10-2 11-5 7-7 6-0 9-4 8-8"
    store(reader, "real-table", {"game": "mexican-train", "rules": {}, "hand": hand, "moves": []})
    for path, last_to_come in [
        ("/coach", ".errand"),
        ("/progress", ".trend"),
        ("/drills", ".hand button"),
        ("/puzzles", "#list a"),
        ("/score", "#sheet td"),
        ("/advise", ".candidate"),
        ("/puzzle/1", "#about:not(:empty)"),
    ]:
        page.goto(path)
        page.locator(last_to_come).first.wait_for()
        missed += bypassing(page)
    page.locator("#give-up").click()
    page.locator(".candidate").first.wait_for()
    missed += bypassing(page)
    assert not missed, set(missed)
