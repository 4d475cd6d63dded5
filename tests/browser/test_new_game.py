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
    page.locator("#house-summary").click()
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
    page.locator("#house-summary").click()
    partners = page.get_by_role("combobox", name="Partners")
    partners.select_option("Two against two")
    expect(page.locator("#setup-error")).to_contain_text("needs 4 players")
    expect(partners).to_have_value("No partners")


def test_a_bad_value_that_is_folded_away_is_shown_when_start_is_pressed(player):
    page = player.page
    page.goto("/new?game=matador")
    page.locator("#house-summary").click()
    page.get_by_label("Tiles each").fill("99")
    page.locator("#house-summary").evaluate("summary => summary.parentElement.open = false")
    player.button("Start").click()
    expect(page.get_by_label("Tiles each")).to_be_focused()


@pytest.mark.needs_server
def test_a_look_at_friends_or_at_other_rules_changes_no_default(player):
    page = player.page
    page.goto("/new?with=friends&game=draw&rule=target%3D50")
    expect(page.get_by_label("Friends")).to_be_checked()
    page.goto("/new?game=draw")
    expect(page.get_by_label("Computer", exact=True)).to_be_checked()
    expect(page.get_by_label("50", exact=True)).not_to_be_checked()


def test_seats_that_an_earlier_release_kept_still_open_and_grow_to_ten(player):
    page = player.page
    page.goto("/join")
    seating = {
        "level": "club",
        "sitters": ["club", "local"] + ["club"] * 6,
        "names": ["", "South"] + [""] * 6,
    }
    page.evaluate("kept => localStorage['bonepile.seating'] = JSON.stringify(kept)", seating)
    page.goto("/new?game=mexican-train")
    most = max(setup_form("mexican-train", [])["player_counts"])
    page.get_by_role("group", name="Players").get_by_label(str(most)).click()
    expect(page.get_by_label("Name in seat 2")).to_have_value("South")
    expect(page.get_by_label(f"Seat {most}", exact=True)).to_have_value("Computer: Club")


def test_house_rules_are_saved_under_a_name_and_shared_by_link(visit):
    host, guest = visit(), visit()
    host.page.goto("/new?game=draw&rule=drawing%3Done")
    host.page.get_by_text("Save or share").click()
    host.page.get_by_label("A name for these rules").fill("<b>Sunday & co")
    host.page.keyboard.press("Enter")
    expect(host.page.locator("#keeping-status")).to_have_text("Saved as “<b>Sunday & co”.")

    page = guest.page
    page.goto(host.page.get_by_label("Link to these rules").input_value())
    guest.button("Save").click()
    page.goto("/new")
    page.get_by_role("link", name="<b>Sunday & co").click()
    expect(page.locator("#house-summary")).to_have_text("House rules (1 changed)")
    page.locator("#house-summary").click()
    guest.button("Back to the usual rules").click()
    expect(page.locator("#house-summary")).to_have_text("House rules")
    page.get_by_text("Save or share").click()
    guest.button("Save").click()
    guest.button("Cancel").click()
    guest.button("Close").click()
    page.get_by_role("link", name="<b>Sunday & co").click()
    expect(page.locator("#house-summary")).to_have_text("House rules (1 changed)")


def test_a_link_to_rules_that_cannot_be_played_says_so(player):
    player.page.goto("/new?game=draw&rule=drawing%3Dtwice")
    expect(player.page.locator("#setup-error")).to_contain_text("usual rules instead")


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


@pytest.mark.needs_server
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
@pytest.mark.needs_server
def test_a_person_who_is_lost_gets_a_page_with_a_way_on(site, path):
    answer = httpx.get(site.url + path, headers={"Accept": "text/html"})
    assert (answer.status_code, "Start a game" in answer.text) == (404, True)


@pytest.mark.parametrize("game", bonepile.GAMES)
@pytest.mark.needs_server
def test_each_game_has_a_picture_with_tiles_in_it(site, game):
    assert httpx.get(f"{site.url}/pictures/{game}.svg").text.count('class="tile"') >= 3
