"""Playing with no pointer, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import can_lay_after, fixed, played
from tests.pseudo import disguised

POSITION = fixed("6-4 5-2 3-1 4-2", "1-0 6-6 5-5 4-4", moves=["6-4", "1-0@4-6"], drawing="none")

# Focus comes by itself to whatever is next, so Enter is all that a game takes.
FOCUSED = """() => [".result .brass", ".is-playable", ".is-target", ".offer", "[data-move]"]
  .find((selector) => document.activeElement.matches(selector))"""


def tab_to_the_hand(page):
    for _ in range(15):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.hand button')"):
            return
    raise AssertionError("Tab does not reach the hand.")


@pytest.mark.full
def test_a_whole_hand_needs_only_tab_and_enter_and_every_move_is_told(player):
    page = player.open_table(**played("matador", 8, can_lay_after(0)))
    page.evaluate("""() => {
      window.told = [];
      new MutationObserver((changes) => {
        for (const { addedNodes } of changes)
          for (const line of addedNodes) told.push(line.textContent);
      }).observe(document.querySelector("#speech"), { childList: true });
    }""")
    already = len(player.moves())
    tab_to_the_hand(page)
    while page.wait_for_function(FOCUSED).json_value() != ".result .brass":
        page.keyboard.press("Enter")

    words, told = player.state()["words"], " ".join(page.evaluate("told"))
    for sentence in [*words["events"][already:], words["match_result"]]:
        before, found, told = told.partition(sentence.replace("-", " "))
        assert found, f"{sentence} was not told after {before}"


def test_arrows_choose_a_tile_an_end_and_a_way_round_and_escape_puts_it_back(player):
    page = player.open_table(**POSITION)
    tab_to_the_hand(page)
    expect(player.tile("5-2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".is-target").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(player.tile("5-2")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter", "ArrowRight"):
        page.keyboard.press(key)
    move = page.locator(".offer:focus").get_attribute("data-move")
    assert move.endswith(page.locator(".ends button").last.get_attribute("data-end"))
    page.keyboard.press("Enter")
    expect(page.locator("#moves li").nth(2)).to_be_visible()
    assert player.moves()[2] == move


def test_keys_flip_and_move_a_tile(player):
    page = player.open_table(**POSITION)
    tab_to_the_hand(page)
    page.keyboard.press("f")
    page.keyboard.press("Shift+ArrowRight")
    assert player.shown_hand() == ["4-2", "2-5", "3-1"]
    expect(player.tile("5-2")).to_be_focused()


def test_keys_read_out_the_table_unless_they_are_turned_off(player):
    page = player.open_table(**POSITION)
    status = page.locator("#table").get_by_role("status")
    for key, reading in {
        "e": "The 4 of 6-4 needs a 3 or a matador.",
        "h": "You hold 5-2 matador, 4-2 and 3-1. You can play",
        "c": "You: 3; Heavy: 3. Boneyard: 20.",
        "s": "You: 0; Heavy: 0.",
        "l": "Heavy played 1-0 on the 6.",
    }.items():
        page.keyboard.press(key)
        expect(status).to_contain_text(reading)
    player.button("Settings").click()
    page.get_by_label("Single-key shortcuts").uncheck()
    player.button("Close").click()
    page.keyboard.press("h")
    expect(status).to_contain_text("Heavy played")


def test_moves_can_be_typed_and_a_wrong_one_is_explained(player):
    page = player.open_table(**POSITION)
    status, field = page.locator(".hint"), page.locator("#typed input")
    page.keyboard.press("t")
    expect(field).to_be_focused()
    for text, answer in {"hand": "You hold", "52": "which way round", "<i>": "<i>"}.items():
        field.fill(text)
        field.press("Enter")
        expect(status).to_contain_text(answer)
    field.fill("[1|3]")
    field.press("Enter")
    expect(page.locator("#moves li").nth(2)).to_contain_text("You played 3-1")
    expect(field).to_be_focused()


def test_typed_words_work_in_the_players_language_and_in_english(visit, pseudo):
    player = visit(language=pseudo)
    page = player.open_table(**fixed("6-6 5-5", "1-1 3-3", "5-4", moves=["6-6", "1-1"]))
    field = page.locator("#typed input")
    for text, answer in ((disguised("hand").upper(), "5-5"), ("last", "1-1")):
        field.fill(text)
        field.press("Enter")
        expect(page.locator(".hint")).to_contain_text(answer)
    field.fill(disguised("draw"))
    field.press("Enter")
    expect(player.tile("5-4")).to_be_visible()
