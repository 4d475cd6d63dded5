"""A player's games, devices and opponents, with no sign-up."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.server.client import Caller, Player, ok
from tests.server.inside import client_of


def test_the_first_game_makes_a_player_whose_games_outlive_the_browsers_storage(player):
    page = player.page
    page.goto("/")
    player.button("Play Matador now").click()
    expect(page.locator(".hand button")).to_have_count(7)
    address = page.url
    page.evaluate("localStorage.clear()")
    page.goto("/")
    page.locator("#latest a").click()
    expect(page.locator(".hand button").first).to_be_visible()
    assert page.url == address


@pytest.mark.needs_server
def test_old_tokens_are_adopted_and_a_link_brings_them_to_another_device(visit, site):
    phone, laptop = visit(size=PHONE), visit()
    with client_of(site.url) as http:
        held = [
            Caller.create(http, "human", "club", game=game) for game in ["draw"] + ["block"] * 21
        ]
        for one in held:
            one.ready(), one.act("resign")
    phone.page.goto("/healthz")
    tokens = {f"bonepile.token.{one.id}": json.dumps(one.token) for one in held}
    phone.page.evaluate("tokens => Object.assign(localStorage, tokens)", tokens)
    phone.page.goto("/me")
    phone.button("Add a device").click()
    expect(phone.page.locator(".qr")).to_be_in_viewport(ratio=1)
    laptop.page.goto(phone.page.get_by_label("Link", exact=True).input_value())
    laptop.button("Add this device").click()
    games = laptop.page.locator("#finished li")
    expect(games).to_have_count(20)
    laptop.button("Show older games").click()
    expect(games).to_have_count(22)
    laptop.page.get_by_role("main").get_by_role("link", name="Results").click()
    laptop.page.get_by_role("link", name="Club").first.click()
    expect(games).to_have_count(1)
    expect(games).to_contain_text("Draw")
    expect(games).not_to_contain_text("Review")

    laptop.page.goto("/me")
    laptop.page.locator("#devices li", has_text="Last used").get_by_role("button").click()
    laptop.page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(laptop.page.locator("#devices li")).to_have_count(1)
    phone.page.goto("/games")
    expect(phone.page.locator("#none")).to_be_visible()

    laptop.button("Forget me").click()
    laptop.page.get_by_role("dialog").get_by_role("button", name="Forget me").click()
    laptop.page.wait_for_url(re.compile(r"\d/$"))
    assert laptop.context.cookies() == []


@pytest.mark.needs_server
def test_an_open_table_appears_by_itself_and_finding_an_opponent_joins_it(player, site):
    page = player.page
    page.goto("/open")
    expect(
        page.locator("#list-status, #listed li").filter(has_text=re.compile(".")).first
    ).to_be_visible()
    with client_of(site.url, cookies=httpx.Cookies()) as http:
        host = Player.create(http, "<b>North").open(
            "human", "human", open=True, rated=True, clock=60
        )
        with host.live() as live:
            host.ready()
            expect(page.locator("#listed")).to_contain_text("<b>North · 1 minute a turn · Rated")
            page.get_by_label("Rated").check()
            player.button("Find an opponent").click()
            live.when(lambda state: state["phase"] == "playing")
        ok(host.act("resign"))
    page.goto("/results")
    expect(page.locator("#results")).to_contain_text("Provisional rating 14")
    expect(page.locator("#friends").get_by_role("row").last).to_have_text("<b>North100100%")
