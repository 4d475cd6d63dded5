"""Laying tiles with a mouse, and what the table shows."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.driver import centre
from tests.browser.line import Line
from tests.browser.positions import fixed

# After these two moves the ends are the 4 of 6-4, which needs a 3, and a blank.
LINE = ["6-4", "1-0@4-6"]
HANDS = ("6-4 5-2 3-1 4-2 6-5", "1-0 6-6 5-5 4-4 2-2")


def matador(player, **more):
    return player.open_table(**fixed(*HANDS, moves=LINE, drawing="none", **more))


def wait_for_move(player, number, text):
    expect(player.page.locator("#moves li").nth(number - 1)).to_contain_text(text)


def drag(page, source, target):
    page.mouse.move(*centre(source))
    page.mouse.down()
    page.mouse.move(*centre(page.locator(".prompt")), steps=3)
    page.mouse.move(*centre(target), steps=3)
    page.mouse.up()


def test_the_hand_and_the_ends_say_what_can_be_played(player):
    page = matador(player)
    expect(page).to_have_title("Your turn · Matador · Bonepile")
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn.svg$"))
    names = ["6 5", "5 2, matador, playable", "4 2", "3 1, playable"]
    for button, name in zip(page.locator(".hand button").all(), names, strict=True):
        expect(button).to_have_accessible_name(name)
    expect(player.tile("5-2").locator(".badge")).to_be_visible()
    expect(player.tile("3-1").locator(".badge")).to_be_hidden()
    expect(player.end("6-4")).to_have_accessible_name("The 4 of 6 4 needs a 3 or a matador")
    expect(page.locator(".need.is-locked")).to_have_attribute("data-end", "1-0")


def test_a_tile_that_does_not_fit_says_why(player):
    page = matador(player)
    player.tile("4-2").click()
    expect(page.locator(".hint")).to_contain_text("Ends add to seven here. An open 4 needs a 3")
    assert player.moves() == LINE


def test_a_matador_asks_for_an_end_and_then_which_way_round(player):
    page = matador(player)
    player.tile("5-2").click()
    expect(page.locator(".ghost")).to_have_count(2)
    page.locator('.ghost[data-end="1-0"]').click()
    offers = page.locator(".offer")
    expect(offers).to_have_count(2)
    expect(page.locator(".is-target")).to_have_attribute("data-end", "1-0")
    expect(offers.filter(has_text="2 out")).to_contain_text("then needs a 5 or a matador")
    offers.filter(has_text="5 out").click()
    wait_for_move(player, 3, "with the 5 out")
    assert player.moves()[2] == "2-5@1-0"


def test_two_ends_that_come_to_the_same_are_no_question(player):
    moves = ["4-2", "4-1@2-4", "2-3@4-2", "3-1@2-3"]
    player.open_table("straight-block", **fixed("4-2 3-2 5-1 0-0", "4-1 3-1 6-6 4-4", moves=moves))
    assert len(player.state()["view"]["legal_moves"]) == 2
    player.tile("5-1").click()
    wait_for_move(player, 5, "You played 5-1")


def test_an_end_can_be_chosen_before_its_tile(player):
    page = matador(player)
    player.end("1-0").click()
    expect(page.locator(".hand .is-playable")).to_have_count(1)
    player.tile("3-1").click()
    expect(page.locator(".hint")).to_contain_text("Only a matador goes on a blank")


def test_a_dragged_tile_lies_where_its_ghost_was(player):
    page = matador(player)
    player.tile("3-1").hover()
    place = page.locator(".ghost .tile").get_attribute("transform")
    drag(page, player.tile("3-1"), page.locator(".ghost"))
    wait_for_move(player, 4, "Heavy")
    page.locator("#moves button").nth(2).click()
    player.expect_laid(3)
    expect(page.locator(".newest .tile")).to_have_attribute("transform", place)


def test_a_tile_dragged_back_to_the_hand_is_not_played(player):
    page = matador(player)
    drag(page, player.tile("3-1"), player.tile("3-1"))
    expect(player.tile("3-1")).to_have_attribute("aria-pressed", "false")
    assert player.moves() == LINE


@pytest.mark.needs_server
def test_a_move_shows_before_the_server_answers_and_goes_back_if_it_is_refused(player):
    line = Line(player)
    page, line.loses_moves = matador(player), True
    player.tile("3-1").click()
    player.expect_laid(3)
    expect(player.tile("3-1")).to_have_count(0)
    assert player.moves() == LINE

    line.wait_for_moves(1)
    line.deliver(line.moves[0] | {"move": "4-2"})
    expect(page.locator(".hint")).to_contain_text("An open 4 needs a 3")
    player.expect_laid(2)
    expect(player.tile("3-1")).to_have_accessible_name("3 1, playable")


def must_draw(player):
    order = fixed("6-6 5-5 4-4", "1-1 3-3 2-2", "5-4 4-2 6-2", moves=["6-6", "1-1"])
    return player.open_table(**order | {"rules": order["rules"] | {"reserve": 20}})


def click_twice(player, seconds_apart):
    """On Draw, as a pair, with the first draw on show before the second click.

    The clicks carry their own times, so the machine's speed plays no part.
    """
    mouse = player.context.new_cdp_session(player.page)
    start = time.time()
    for count, timestamp in ((1, start), (2, start + seconds_apart)):
        x, y = centre(player.button("Draw"))
        click = {"x": x, "y": y, "button": "left", "clickCount": count, "timestamp": timestamp}
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, **click})
        expect(player.tile("5-4")).to_be_visible()
    expect(player.page.locator(".actions [data-move]")).to_be_enabled()
    return player.moves()[2:]


@pytest.mark.parametrize(("seconds_apart", "draws"), [(0.15, 1), (0.35, 2)])
def test_a_double_click_draws_once_but_two_quick_taps_draw_twice(player, seconds_apart, draws):
    must_draw(player)
    assert click_twice(player, seconds_apart) == ["draw"] * draws


@pytest.mark.full
def test_even_a_slow_double_click_draws_once_if_the_draw_is_a_choice(player):
    moves = ["6-6", "1-1"]
    player.open_table(**fixed("6-6 5-1", "1-1 3-3", "5-4 4-2", moves=moves, voluntary_draw=True))
    assert click_twice(player, 0.35) == ["draw"]


@pytest.mark.needs_server
def test_the_draw_button_keeps_its_place_but_waits_for_the_server(player):
    line = Line(player)
    page, line.loses_moves = must_draw(player), True
    player.button("Draw").click()
    expect(player.button("Draw")).to_be_disabled()
    page.keyboard.press("d")
    line.wait_for_moves(1)
    line.deliver(line.moves[0])
    expect(player.button("Draw")).to_be_enabled()
    assert (len(line.moves), player.moves()[2:]) == (1, ["draw"])


def test_forced_draws_and_passes_can_be_left_to_the_page(player):
    must_draw(player)
    player.button("Settings").click()
    player.page.get_by_label("Draw and pass for me").check()
    wait_for_move(player, 5, "You passed")
    assert player.moves()[2:5] == ["draw", "draw", "pass"]


def test_the_confirm_step_holds_a_tile_until_it_is_agreed(visit):
    player = visit(settings={"confirm": True})
    page = matador(player)
    player.tile("3-1").click()
    player.button("Cancel").click()
    assert player.moves() == LINE
    player.tile("3-1").click()
    expect(page.locator(".ghost")).to_have_count(1)
    page.get_by_role("button", name="Play it").click()
    wait_for_move(player, 3, "You played 3-1")


def test_a_hand_keeps_its_arrangement_over_a_reload(player):
    page = matador(player)
    player.button("Arrange your hand").click()
    player.tile("4-2").click()
    drag(page, player.tile("3-1"), player.tile("6-5"))
    assert player.shown_hand() == ["3-1", "6-5", "5-2", "2-4"]
    page.reload()
    player.button("Arrange your hand").click()
    assert player.shown_hand() == ["3-1", "6-5", "5-2", "2-4"]
    player.button("By weight").click()
    assert player.shown_hand() == ["6-5", "5-2", "4-2", "3-1"]


def test_stepping_through_the_moves_changes_nothing(player):
    page = matador(player)
    player.button("Previous move").click()
    player.expect_laid(1)
    expect(page.locator(".hand")).to_be_hidden()
    player.button("Start of the hand").click()
    player.expect_laid(0)
    player.button("Back to the game").click()
    player.expect_laid(2)
    expect(page.locator(".hand .is-playable")).to_have_count(2)
    assert player.moves() == LINE


@pytest.mark.full
def test_taking_back_a_move_marks_the_game_as_practice(player):
    page = player.open_table("block", rules={"max_pip": 9, "hand_size": 27})
    expect(player.button("Take back my move")).to_be_disabled()
    while page.locator(".hand button").count() == 27:
        player.press_next()
    expect(page.locator(".hand .is-playable, .actions [data-move]").first).to_be_visible()
    expect(page.locator("#stage")).not_to_contain_text("Practice")
    player.button("Take back my move").click()
    expect(page.locator("#stage")).to_contain_text("Practice")
    expect(page.locator(".hand button")).to_have_count(27)


def test_the_hand_just_played_can_be_played_again_from_the_other_seat(player):
    order = fixed("6-6 1-0", "5-5 4-4", drawing="none", target=100, later_leads="rotate")
    order["deals"].append({"hands": [["2-2", "2-0"], ["5-3", "4-1"]]})
    page = player.open_table(**order)
    address = page.url
    player.play_hand()
    player.button("Next hand").click()
    expect(page.locator("#stage")).to_contain_text("Hand 2")
    player.play_hand()
    player.button("Swap seats").click()
    expect(page.get_by_role("dialog")).to_contain_text("This match stays among your games")
    player.button("Replay it").click()
    page.wait_for_url(lambda url: address not in url)
    expect(page.locator(".hand button")).to_have_count(2)
    assert player.shown_hand() == ["5-3", "4-1"]


@pytest.mark.full
def test_tiles_have_numerals_above_double_nine_unless_pips_are_chosen(player):
    page = player.open_table(**fixed("12-7 1-0", "5-5 4-4", max_pip=12))
    numeral, pips = (
        player.tile("12-7").locator(".n12.numeral"),
        player.tile("12-7").locator(".n12.pips"),
    )
    expect(numeral).to_be_visible()
    expect(pips).to_be_hidden()
    player.button("Settings").click()
    page.get_by_label("Coloured pips").click()
    page.get_by_label("Dark").click()
    page.reload()
    expect(pips).to_be_visible()
    expect(numeral).to_be_hidden()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.full
def test_the_strip_of_ends_follows_a_change_of_faces(player):
    page = matador(player)
    expect(player.end("6-4").locator(".pips")).to_be_visible()
    player.button("Settings").click()
    page.get_by_label("Numerals").click()
    expect(player.end("6-4").locator(".numeral")).to_be_visible()


@pytest.mark.parametrize(
    ("game", "players", "piles"),
    [("draw", 2, ["Boneyard"]), ("block", 2, ["Not dealt"]), ("partnership", 4, [])],
)
def test_only_tiles_that_can_be_drawn_are_called_a_boneyard(player, game, players, piles):
    page = player.open_table(game, ["human"] + ["heavy"] * (players - 1))
    expect(page.locator(".boneyard .who")).to_have_text(piles)


WATCH_FLIGHTS = """() => {
  window.flights = [];
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes)
      for (const node of addedNodes) if (node.matches(".floating")) flights.push(node.className);
  }).observe(document.querySelector("#table"), { childList: true });
}"""


def flights_in_one_round(player):
    page = player.open_table(**fixed("6-6 5-5", "3-3 2-2", "1-1"))
    page.evaluate(WATCH_FLIGHTS)
    player.tile("6-6").click()
    wait_for_move(player, 3, "played 1-1")
    expect(page.locator(".floating")).to_have_count(0)
    return page.evaluate("flights")


def test_each_play_and_draw_is_animated_once(visit):
    flights = flights_in_one_round(visit(settings={"speed": "fast", "sound": True}))
    assert flights == ["floating", "floating face-down", "floating"]


@pytest.mark.full
def test_nothing_flies_when_reduced_motion_is_asked_for(visit):
    assert flights_in_one_round(visit(settings={"speed": "fast"}, reduced_motion="reduce")) == []
