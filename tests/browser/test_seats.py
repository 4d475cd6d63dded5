"""Going away, coming back, resigning and leaving, and who may be heard."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import CUT_OFF
from tests.browser.driver import PHONE
from tests.browser.test_friends import sit_down

WATCH_WAKE_LOCK = """
  window.locks = 0;
  navigator.wakeLock.request = async () => { locks++; return { release: () => locks-- }; };
"""


def agree(visitor, label):
    visitor.page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()


def say(visitor, text):
    field = visitor.tab("Chat").get_by_label("Message", exact=True)
    field.fill(text)
    field.press("Enter")


@pytest.mark.needs_server
def test_a_stand_in_plays_for_somebody_who_is_away_until_they_return(visit):
    host, guest = visit(), visit()
    sit_down(host, guest, max_pip=9, hand_size=20, lead="lot")
    address = guest.page.url
    guest.page.goto("about:blank")
    while not host.button("Let the computer stand in").is_visible():
        host.press_next(wait=False)
    host.button("Let the computer stand in").click()
    expect(host.page.locator("#moves li", has_text="for South").first).to_be_visible()
    expect(host.tab("Table")).to_contain_text("stands in")

    guest.page.goto(address)
    expect(guest.page.locator("#banner")).to_contain_text("The computer is playing for you.")
    guest.button("Take my seat back").click()
    expect(guest.page.locator("#banner")).to_be_empty()
    assert [seat["kind"] for seat in guest.state()["seats"]] == ["human", "human"]


@pytest.mark.needs_server
def test_a_guest_asks_the_coach_resigns_and_lets_the_screen_sleep(visit):
    host, guest = visit(), visit()
    guest.context.add_init_script(WATCH_WAKE_LOCK)
    sit_down(host, guest)
    assert guest.page.evaluate("locks") == 1
    host.tab("Table").get_by_label("Allow hints").check()
    guest.tab("Coach").get_by_role("button", name="Tile tracker").click()
    expect(host.page.locator("#pane-people li").nth(1)).to_contain_text("Has asked the coach")
    guest.tab("Table").get_by_role("button", name="Resign").click()
    agree(guest, "Resign")
    expect(host.page.locator(".result h2")).to_have_text("South resigned. You win.")
    expect(guest.button("Rematch")).to_be_visible()
    guest.page.wait_for_function("() => locks === 0")
    assert host.state()["view"]["winners"] == [0]


@pytest.mark.full
@pytest.mark.needs_server
def test_a_guest_leaves_and_the_host_ends_the_match(visit):
    host, guest = visit(), visit()
    sit_down(host, guest)
    guest.tab("Table").get_by_role("button", name="Leave the table").click()
    agree(guest, "Leave")
    guest.page.wait_for_url("/")
    expect(host.tab("Table")).to_contain_text("Has left")
    host.button("End the match early").click()
    agree(host, "End the match")
    expect(host.page.locator(".result")).to_contain_text("The host ended the match early")


@pytest.mark.needs_server
def test_an_invited_friend_sits_down_though_spectators_are_off(visit):
    host, guest = visit(), visit()
    host.open_table(seats=["human", "human"], name="North", clock=60)
    host.tab("Table").get_by_label("Allow spectators").uncheck()
    host.page.wait_for_function(
        "() => !document.querySelector(`[data-key='Allow spectators']`).defaultChecked"
    )
    guest.page.goto(host.page.url)
    expect(guest.button("Take a seat")).to_be_visible()
    expect(guest.button("Just watch")).to_be_hidden()
    guest.button("Take a seat").click()
    host.button("Start the game").click()
    expect(guest.page.locator(".hand button")).to_have_count(7)
    expect(guest.tab("Table")).to_contain_text("1 minute a turn")


@pytest.mark.full
@pytest.mark.needs_server
def test_a_spectator_is_marked_in_the_chat_and_can_be_muted(visit):
    host, watcher = visit(size=PHONE), visit()
    host.open_table(seats=["human"] * 2, name="North")
    watcher.join(host, "East", "Just watch")
    say(watcher, "ha" * 90)
    expect(host.page.locator("#toast")).to_contain_text("East (spectator): haha")
    assert host.page.evaluate(CUT_OFF) == []
    chat = host.tab("Chat")
    expect(chat.locator(".said .tag")).to_have_text("spectator")
    host.button("Mute East").click()
    say(watcher, "Again")
    expect(watcher.page.locator(".said")).to_have_count(2)
    say(host, "Quiet at last")
    expect(chat.locator(".said")).to_have_text(["North Quiet at last"])
    host.tab("Table").get_by_role("button", name="Unmute").click()
    expect(host.tab("Chat").locator(".said")).to_have_count(3)


@pytest.mark.needs_server
def test_somebody_elses_seat_link_asks_before_it_takes_ones_own_seat(visit):
    host, guest = visit(), visit()
    sit_down(host, guest)
    tiles = guest.shown_hand()
    host.tab("Table").get_by_role("button", name="Move to another device").click()
    guest.page.goto(host.page.get_by_label("Link to your seat").input_value())
    expect(guest.page.get_by_role("dialog")).to_contain_text("already holds a seat")
    agree(guest, "Cancel")
    expect(guest.page.locator(".hand button")).to_have_count(7)
    assert (guest.shown_hand(), host.state()["seat"]) == (tiles, 0)


@pytest.mark.full
def test_the_bulb_asks_before_it_makes_a_game_practice(player):
    page = player.open_table("block", rules={"max_pip": 9, "hand_size": 27})
    page.locator(".hand .is-playable").first.wait_for()
    page.locator("#open-coach").click()
    agree(player, "Cancel")
    assert not player.state()["practice"]
    page.locator("#open-coach").click()
    agree(player, "Show the hint")
    expect(page.locator(".candidate").first).to_be_visible()
    expect(page.locator("#stage")).to_contain_text("Practice")


@pytest.mark.full
@pytest.mark.needs_server
def test_a_spectator_sees_the_clock_pause_while_everybody_is_away(visit):
    host, watcher = visit(), visit()
    address = host.open_table(clock=600).url
    watcher.page.goto(address)
    expect(watcher.page.locator("#clock")).to_contain_text(":")
    host.page.goto("about:blank")
    expect(watcher.page.locator("#clock")).to_have_text("Paused")
    host.page.goto(address)
    expect(watcher.page.locator("#clock")).to_contain_text(":")
