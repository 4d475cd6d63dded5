"""The coach's pages, used as a person would, each also checked by axe-core and for fit."""

import json

import pytest
from playwright.sync_api import expect

from bonepile.coach.puzzles import shipped
from tests.browser.driver import DESKTOP, PHONE
from tests.browser.positions import fixed
from tests.browser.test_every_page import AXE, CUT_OFF, violations
from tests.tools import require

# Seat 0 wins for certain by laying 3-1 first and keeping the matador.
SURE_WIN = fixed("6-6 3-1 5-2", "4-1 5-5 3-3", moves=["6-6", "1-4@6-6"])


@pytest.fixture(
    params=[
        pytest.param((PHONE, "light"), id="phone-light"),
        pytest.param((DESKTOP, "dark"), id="desktop-dark", marks=pytest.mark.full),
    ]
)
def player(request, visit):
    size, theme = request.param
    return visit(size=size, color_scheme=theme, reduced_motion="reduce")


def check_page(page):
    """In both themes, since only colours differ."""
    require(AXE.exists(), "axe-core")
    assert page.evaluate(CUT_OFF) + violations(page) == []
    swap = "() => { const d = document.documentElement.dataset; "
    swap += "d.theme = d.theme === 'dark' ? 'light' : 'dark'; }"
    page.evaluate(swap)
    contrast = "async () => (await axe.run({ runOnly: ['color-contrast'] })).violations"
    assert page.evaluate(contrast) == []
    page.evaluate(swap)


def lay(player, move):
    """By taps, answering whatever the widget asks."""
    halves, _, end = move.partition("@")
    tile = "-".join(sorted(halves.split("-"), key=int, reverse=True))
    player.tile(tile).click()
    if player.page.locator(".ends .is-target").count():
        player.end(end).click()
    if player.page.locator(".offers:not([hidden])").count():
        player.page.locator(f'.offer[data-move^="{halves}@"]').click()


def test_a_hint_at_the_table_is_played_with_a_tap_and_the_hand_is_then_reviewed(player):
    page = player.open_table(**SURE_WIN)
    pane = player.tab("Coach")
    pane.get_by_role("button", name="Tile tracker").click()
    expect(pane).to_contain_text("Matadors: 0 down, 1 yours, 3 unseen.")
    check_page(page)
    pane.get_by_role("button", name="Hint").click()
    best = pane.locator(".candidate").first
    expect(best).to_contain_text("100%")
    expect(best).to_contain_text("Keeps your matador for later.")
    check_page(page)
    best.click()
    expect(player.tile("3-1")).to_have_count(0)
    player.play_hand()
    page.get_by_role("link", name="Review the play").click()
    expect(page.locator('#luck [data-part="result"]')).to_contain_text("100%")
    expect(player.button("Next move")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".result")).to_be_visible()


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


def test_an_uploaded_record_shows_a_mistake_that_can_be_tried_again(player):
    hand = {"deal": SURE_WIN["deals"][0], "moves": [*SURE_WIN["moves"], "5-2@6-6"]}
    record = {"format": "bonepile", "version": 1, "game": "matador", "rules": SURE_WIN["rules"]}
    text = json.dumps(record | {"players": ["<b>North", "South"], "hands": [hand]})
    page = player.page
    page.goto("/coach")
    check_page(page)
    page.get_by_role("link", name="Review a game").click()
    for content in (text[:60], text):
        file = {"name": "game.json", "mimeType": "text/plain", "buffer": content.encode("utf-16")}
        page.locator("#file").set_input_files(file)
        if content != text:
            expect(page.locator("#error")).to_contain_text("cut off")
            check_page(page)
    player.excuse("422")
    expect(page.locator("#verdict")).to_contain_text("Move 3, by <b>North.")
    page.reload()
    expect(page.locator(".graph .fault")).to_have_count(1)
    player.button("Better move").click()
    expect(page.locator(".prompt")).to_contain_text("You played 3-1")
    check_page(page)
    player.button("Try again").click()
    expect(page.locator(".prompt")).to_contain_text("Your turn.")
    lay(player, "5-2@6-6")
    expect(page.locator("#verdict")).to_contain_text("There is better than")
    lay(player, "3-1@1-4")
    expect(page.locator("#verdict")).to_contain_text("Well found.")


def test_a_puzzle_refuses_the_obvious_move_and_explains_the_answer(player):
    page, puzzle = player.page, shipped()[0]
    page.goto("/puzzle")
    expect(page.locator("h1")).to_contain_text("Today")
    page.goto("/puzzle/1")
    lay(player, puzzle.obvious)
    expect(page.locator("#verdict")).to_contain_text("Not that one.")
    lay(player, str(puzzle.answer))
    expect(page.locator(".candidate")).to_have_count(len(puzzle.chances))
    expect(page.locator(".candidate").first).to_have_attribute("data-move", str(puzzle.answer))
    expect(page.locator("#tally")).to_have_text("You have solved 1.")
    check_page(page)


def test_giving_up_a_puzzle_leaves_its_answer_in_sight(player):
    player.page.goto("/puzzle/1")
    player.button("Show the answer").click()
    verdict = player.page.locator("#verdict")
    expect(verdict).to_contain_text("The answer.")
    expect(verdict).to_be_focused()
    expect(verdict).to_be_in_viewport(ratio=1)


def test_a_real_table_is_followed_by_taps_with_undo_and_over_a_reload(player):
    page = player.page

    def tap(pad, halves):
        for half in halves.replace(" ", ""):
            page.locator(pad).get_by_role("button", name=half, exact=True).click()

    page.goto("/advise")
    tap("#hand-keys", "66 32 33 40 22 54")
    player.button("Begin").click()
    expect(page.locator("#setup-error")).to_contain_text("7")
    check_page(page)
    tap("#hand-keys", "55")
    player.button("Begin").click()
    player.tile("6-6").click()
    expect(page.locator("#question")).to_have_text("What did Player 2 play?")
    tap("#entry-keys", "66")
    expect(page.locator("#entry-error")).to_contain_text("6-6 is already on the table")
    player.excuse("422")
    player.button("Drew").click()
    tap("#entry-keys", "61")
    player.button("Player 2 played 6-1 on the 6, with the 6 out.").click()
    expect(page.locator("#question")).to_have_text("What did you play?")
    player.button("Drew").click()
    expect(page.locator("#question")).to_have_text("Which tile did you draw?")
    tap("#entry-keys", "14")
    expect(player.tile("4-1")).to_be_visible()
    page.reload()
    expect(page.locator(".candidate").first).to_contain_text("4-1 on the 6")
    expect(page.locator("#tracker")).to_contain_text("Player 2 has 7 tiles, and no 1 or matador.")
    check_page(page)
    player.button("Undo").click()
    expect(player.tile("4-1")).to_have_count(0)


def test_the_score_pad_survives_a_reload_and_an_entry_can_be_corrected(player):
    page = player.page
    page.goto("/score")
    page.get_by_label("Game", exact=True).select_option(label="Chicken Foot")
    page.get_by_label("Player 4").wait_for()
    page.get_by_label("Players", exact=True).select_option("2")
    expect(page.get_by_label("Player 4")).to_have_count(0)
    page.get_by_label("Player 1").fill("W" * 40)
    check_page(page)
    player.button("Start").click()
    totals, left = page.locator("#sheet tfoot td"), page.locator("#fields input").last
    for text, total in (("0-0 6|4", "60"), ("10+4", "74")):
        page.get_by_label("Who went out").select_option(index=1)
        left.fill(text)
        player.button("Add").click()
        expect(totals).to_have_text(["0", total])
    page.reload()
    player.button("Correct Round 1 (9-9)").click()
    left.fill("9-9")
    player.button("Save the correction").click()
    expect(page.locator("#entry-error")).to_contain_text("engine")
    player.excuse("422")
    check_page(page)
    left.fill("6-4")
    player.button("Save the correction").click()
    expect(totals).to_have_text(["0", "24"])


def test_a_refused_rule_is_not_left_on_show(player):
    page = player.page
    page.goto("/score")
    page.get_by_text("House rules").click()
    partners = page.get_by_role("combobox", name="Partners")
    partners.select_option("Two against two")
    expect(page.locator("#toast")).to_contain_text("needs 4 players")
    expect(partners).to_have_value("No partners")


def test_a_kept_score_pad_that_is_refused_leaves_a_way_to_start_again(player):
    page = player.page
    page.goto("/score")
    entry = {"left": ["7-7", "3"], "out": None, "fives": [0, 0]}
    pad = {"game": "block", "rules": {}, "names": ["North", "South"], "entries": [entry]}
    page.evaluate("pad => { localStorage['bonepile.score-pad'] = pad; }", json.dumps(pad))
    page.reload()
    expect(page.locator("#toast")).to_contain_text("7-7")
    expect(player.button("Start")).to_be_visible()
    player.excuse("422")
