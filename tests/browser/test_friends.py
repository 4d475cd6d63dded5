"""Several people at one table."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

pytestmark = pytest.mark.needs_server

QUICK = {"hand_size": 3, "drawing": "none"}
MARKUP = "<img src=x onerror=alert(1)>"


def sit_down(host, guest, clock=None, **rules):
    host.open_table(seats=["human", "human"], name="North", clock=clock, rules=rules)
    guest.join(host, "South")
    host.button("Start the game").click()
    for person in (host, guest):
        expect(person.page.locator(".hand button").first).to_be_visible()


def play_hand_together(*people):
    for _ in range(5000):
        if {person.press_next(wait=False) for person in people} == {".result"}:
            return
    raise AssertionError("The hand does not end.")


def test_two_people_play_on_a_home_network_check_the_deal_and_play_again(visit):
    host = visit(on_home_network=True)
    guest = visit(on_home_network=True, size=PHONE, touch=True)
    sit_down(host, guest, **QUICK)
    assert guest.page.evaluate("[crypto.subtle, navigator.clipboard]") == [None, None]
    assert not set(host.shown_hand()) & set(guest.shown_hand())
    play_hand_together(host, guest)
    for person in (host, guest):
        expect(person.page.locator(".result .fair")).to_contain_text("checked by your browser")

    finished = host.table_id
    host.button("Rematch").click()
    guest.button("Join the rematch").tap()
    for person in (host, guest):
        person.page.wait_for_url(lambda url: finished not in url and "#" not in url)
        expect(person.page.locator(".hand button")).to_have_count(3)
    assert host.table_id == guest.table_id != finished


@pytest.mark.full
def test_the_link_is_copied_without_the_clipboard_api(visit):
    host = visit(on_home_network=True)
    page = host.open_table(seats=["human", "human"])
    host.button("Copy").click()
    expect(host.button("Copied")).to_be_visible()
    host.tab("Chat").get_by_label("Message", exact=True).press("ControlOrMeta+v")
    expect(page.locator("#say input")).to_have_value(page.url)


def test_the_next_hand_waits_for_everybody(visit):
    host, guest = visit(), visit()
    sit_down(host, guest, clock=600, target=1000, **QUICK)
    play_hand_together(host, guest)
    host.button("Next hand").click()
    expect(host.page.locator(".result footer")).to_have_text("Waiting for South.")
    expect(guest.page.locator("#clock")).to_contain_text(":")
    guest.button("Next hand").click()
    expect(host.page.locator("#stage")).to_contain_text("Hand 2")


@pytest.mark.full
def test_the_host_arranges_partners_bots_and_a_clock(visit):
    host, guest = visit(), visit()
    page = host.open_table("partnership", ["human"] * 4, name="North")
    guest.join(host, "South")
    expect(page.locator("#lobby .people li").nth(1)).to_contain_text("South")
    host.button("Move seat 3 up").click()
    expect(guest.page.locator("#lobby .people li").nth(2)).to_contain_text("SouthTeam A")
    page.get_by_label("Give seat 2 to").select_option(index=1)
    expect(page.locator("#lobby .people li").nth(1)).to_contain_text("Team B · Computer")
    host.tab("Table").get_by_role("combobox", name="Turn clock").select_option("3 minutes a turn")
    host.button("Fill with the computer and start").click()
    expect(guest.page.locator(".player", has_text="your partner")).to_contain_text("North")
    expect(guest.page.locator("#clock")).to_contain_text(":")
    assert [seat["kind"] for seat in host.state()["seats"]] == ["human", "bot", "human", "bot"]


def test_names_and_chat_stay_text(visit):
    host, guest = visit(), visit()
    host.open_table("mexican-train", ["human", "human"])
    guest.join(host, MARKUP)
    host.button("Start the game").click()
    message = guest.tab("Chat").get_by_label("Message", exact=True)
    message.fill(MARKUP)
    message.press("Enter")
    expect(host.page.locator("#tab-chat")).to_contain_class("has-news")
    expect(host.tab("Chat").locator(".said")).to_have_text(f"{MARKUP} {MARKUP}")
    expect(host.page.locator(".player bdi").last).to_have_attribute("title", MARKUP)
    expect(host.page.locator("img[src=x]")).to_have_count(0)
    host.page.goto("/")
    expect(host.page.locator(".my-games")).to_contain_text([MARKUP])


def test_a_spectator_sees_no_hand_and_can_be_removed(visit):
    host, watcher = visit(), visit()
    host.open_table()
    watcher.page.goto(f"/t/{host.table_id}")
    expect(watcher.page.locator(".curtain")).to_contain_text("You are watching")
    assert watcher.shown_hand() == []
    host.tab("Table").get_by_role("button", name="Remove").click()
    expect(watcher.page.locator("#lobby")).to_contain_text("The host has removed you")
    watcher.page.reload()
    expect(watcher.page.locator("body")).to_contain_text("The host has removed you")


def test_a_seat_moves_to_another_device(visit):
    laptop, phone = visit(), visit(size=PHONE, touch=True)
    laptop.open_table()
    tiles = laptop.shown_hand()
    laptop.tab("Table").get_by_role("button", name="Move to another device").click()
    phone.page.goto(laptop.page.get_by_label("Link to your seat").input_value())
    expect(phone.page.locator(".hand")).to_be_visible()
    expect(phone.page.locator(".hand button")).to_have_count(len(tiles))
    assert (phone.shown_hand(), "claim" in phone.page.url) == (tiles, False)
    expect(laptop.page.locator(".curtain")).to_contain_text("You are watching")


@pytest.mark.full
def test_joining_from_two_tabs_takes_one_seat(visit):
    host, guest = visit(), visit()
    host.open_table(seats=["human"] * 3)
    tabs = [guest.page, guest.context.new_page()]
    doors = guest.hold("**/join?*")
    for tab in tabs:
        tab.goto(f"/t/{host.table_id}")
    for tab in tabs:
        with tab.expect_request("**/join?*"):
            tab.get_by_role("button", name="Take a seat").click()
    while len(doors) < 2:
        guest.page.evaluate("0")
    for door in doors:
        door.continue_()
    for tab in tabs:
        expect(tab.locator("#lobby .people li").nth(1)).to_contain_text("You")
    assert [seat["kind"] for seat in host.state()["seats"]] == ["human", "human", "open"]
