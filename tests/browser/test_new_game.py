"""Choosing a game, and finding a table."""

import httpx
import pytest
from playwright.sync_api import expect

import bonepile
from bonepile.site.new_game import setup_form


def test_house_rules_reach_the_table_and_are_remembered(player):
    page = player.page
    page.goto("/new?game=draw")
    page.get_by_label("150", exact=True).click()
    page.get_by_role("group", name="Players").get_by_label("3").click()
    page.get_by_text("House rules").click()
    page.get_by_role("combobox", name="Drawing", exact=True).select_option("One tile")
    expect(page.locator("#house-summary")).to_have_text("House rules (1 changed)")
    player.button("Start").click()
    page.wait_for_url("**/t/*")
    chosen = bonepile.rules("draw", target=150, players=3, drawing="one")
    assert player.state()["rules"] == chosen.options
    expect(player.tab("Our rules")).to_contain_text("150")

    page.goto("/new")
    page.get_by_role("link", name="Last played Draw").click()
    expect(page.get_by_label("150", exact=True)).to_be_checked()
    expect(page.locator("#house-summary")).to_have_text("House rules (1 changed)")


def test_a_rule_that_cannot_be_played_is_explained_and_not_taken(player):
    page = player.page
    page.goto("/new?game=matador")
    page.get_by_text("House rules").click()
    partners = page.get_by_role("combobox", name="Partners")
    partners.select_option("Two against two")
    expect(page.locator("#setup-error")).to_contain_text("needs 4 players")
    expect(partners).to_have_value("No partners")


@pytest.mark.parametrize(
    ("game", "settings", "kept"),
    [
        ("draw", ["target=50", "players=8", "max_pip=6"], {"target": 50, "max_pip": 6}),
        ("draw", ["teams=true", "players=3"], {"players": 3}),
        ("mexican-train", ["rounds=13", "max_pip=9"], {"max_pip": 9}),
    ],
)
def test_older_choices_give_way_to_the_newest(game, settings, kept):
    assert setup_form(game, settings)["options"] == kept


def test_only_the_player_counts_that_a_game_can_seat_are_offered():
    assert setup_form("matador", [])["player_counts"] == [2, 3, 4]
    assert setup_form("matador", ["max_pip=9"])["player_counts"] == [2, 3, 4, 5, 6, 7, 8]
    assert setup_form("partnership", [])["player_counts"] == [4]


def test_the_form_names_an_unknown_game():
    assert "no game called 'chess'" in setup_form("chess", [])["error"]


def test_a_code_is_found_however_it_is_typed(visit):
    host, guest = visit(), visit()
    code = host.open_table(seats=["human", "human"]).locator(".code").inner_text()
    guest.page.goto("/join")
    guest.page.get_by_role("textbox").fill("<b>nonsense")
    guest.button("Find the table").click()
    expect(guest.page.locator("main .error")).to_contain_text("no table")
    guest.page.get_by_role("textbox").fill(f" {code.lower().replace('-', ' ')} ")
    guest.button("Find the table").click()
    expect(guest.button("Take a seat")).to_be_visible()
    assert guest.table_id == host.table_id


@pytest.mark.parametrize("path", ["/t/bbbbbbbb", "/nowhere", "/pictures/chess.svg"])
def test_a_person_who_is_lost_gets_a_page_with_a_way_on(site, path):
    answer = httpx.get(site.url + path, headers={"Accept": "text/html"})
    assert (answer.status_code, "Start a game" in answer.text) == (404, True)


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_each_game_has_a_picture_with_tiles_in_it(site, game):
    assert httpx.get(f"{site.url}/pictures/{game}.svg").text.count('class="tile"') >= 3
