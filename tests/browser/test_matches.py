"""Whole games, by clicks."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import bonepile
from bonepile.present.position import LATEST_HANDS
from bonepile.present.words import GAME_CARDS
from tests.browser.driver import PHONE
from tests.browser.positions import fixed


def saved_match(player):
    """The record that the page saves, replayed by the library."""
    with player.page.expect_download() as download:
        player.page.locator(".result").get_by_role("button", name="Save the record").click()
    return bonepile.Match.from_record(json.loads(Path(download.value.path()).read_bytes()))


def test_one_click_starts_matador_and_clicks_finish_it(player):
    page = player.page
    page.goto("/")
    player.button("Play Matador now").click()
    page.wait_for_url("**/t/*")
    player.play_hand()

    match = saved_match(player)
    assert (match.rules, match.is_over) == (bonepile.rules("matador"), True)
    for seat, tiles in enumerate(match.results[0].tiles_left):
        row = page.locator(".left-with li").nth(seat)
        expect(row.locator(".tile-picture")).to_have_count(len(tiles))
        expect(row).to_contain_text(str(match.results[0].pips[seat]) if tiles else "No tiles left")
    expect(page.locator(".result .fair")).to_have_text("Fair deal, checked by your browser.")


def play_from_the_new_game_page(player, game, *, is_short):
    page, rules = player.page, bonepile.rules(game)
    page.goto("/new")
    page.locator(f'[data-game="{game}"]').click()
    expect(page.locator("#setup-title")).to_have_text(str(GAME_CARDS[game].title))
    for seat in range(2, rules.players + 1):
        page.get_by_label(f"Seat {seat}", exact=True).select_option(index=0)
    if is_short:
        page.locator("#house-summary").click()
        if rules.is_round_game:
            page.get_by_label("Double six").click()
            expect(page.locator("[name=rounds]")).to_have_value("7")
            enter(page, "rounds", 2)
        elif rules.target:
            page.get_by_label("Other", exact=True).click()
            enter(page, "target", 2 if rules.scoring == "hands" else 10)
        enter(page, "hand_size", 3)
    player.button("Start").click()
    page.wait_for_url("**/t/*")
    player.play_match()

    match = saved_match(player)
    assert (match.rules.game, match.is_over) == (game, True)
    assert match.rules.hand_size == (3 if is_short else rules.hand_size)
    sheet = player.tab("Scores")
    totals = [str(match.scores[side[0]]) for side in match.rules.sides]
    expect(sheet.locator("tfoot td")).to_have_text(totals)
    expect(sheet.locator("tbody tr")).to_have_count(min(len(match.results), LATEST_HANDS))
    expect(sheet.locator(".fair")).to_have_text("Fair deal, checked by your browser.")


def enter(page, option, number):
    field = page.locator(f"[name={option}]")
    field.fill(str(number))
    field.press("Tab")
    expect(field).to_have_attribute("value", str(number))


QUICK_GAMES = ("dominican", "mexican-train")


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, marks=() if game in QUICK_GAMES else pytest.mark.full)
        for game in bonepile.GAMES
    ],
)
def test_a_short_match_of_each_game(player, game):
    play_from_the_new_game_page(player, game, is_short=True)


@pytest.mark.full
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_full_match_of_each_game_on_a_phone(visit, game):
    player = visit(size=PHONE, touch=True)
    # Six hands running may never come.
    play_from_the_new_game_page(player, game, is_short=bonepile.rules(game).six_love)


def test_a_series_spells_out_each_hand_and_deals_the_next(player):
    page = player.open_table(**fixed("6-6 1-0", "5-5 4-4", "3-3", drawing="none", target=100))
    player.tile("6-6").click()
    expect(player.tile("1-0")).to_have_accessible_name("1 0, playable")
    player.tile("1-0").click()
    expect(page.locator(".result h2")).to_have_text("You went out.")
    expect(page.locator(".left-with .sum").last).to_have_text("10+8 = 18")
    expect(page.locator(".left-with .gain").first).to_have_text("+18")
    player.button("Next hand").click()
    expect(page.locator("#stage")).to_contain_text("Hand 2, playing to 100")
    expect(page.locator(".player .score .spoken").first).to_have_text("18 points")
    expect(player.tab("Scores")).to_contain_text("You went out.Pips left. You: 0; Heavy: 18.")


def test_all_fives_shows_its_count_as_a_sum(player):
    page = player.open_table("all-fives", **fixed("6-6 2-1", "6-3 1-1", moves=["6-6", "6-3"]))
    expect(page.locator(".count")).to_have_text("Count 6+6+3 = 15")


@pytest.mark.full
def test_a_finished_match_is_listed_and_counted_and_can_be_played_again(player):
    page = player.open_table(rules={"hand_size": 2, "drawing": "none"})
    player.play_hand()
    winners, finished = player.state()["view"]["winners"], player.table_id
    player.button("Play again").click()
    page.wait_for_url(lambda url: finished not in url)
    expect(page.locator(".player")).to_have_count(2)
    assert player.state()["rules"]["hand_size"] == 2

    page.goto("/results")
    tally = [str(int(winners == them)) for them in ([0], [1], [])]
    expect(page.get_by_role("row", name="Heavy").locator("td")).to_contain_text(tally)
    page.goto("/")
    outcome = {(0,): "Won", (1,): "Lost", (): "Tied"}[tuple(winners)]
    expect(page.locator(f'#latest [href$="{finished}"] .tag')).to_have_text(outcome)
    expect(page.locator(".my-games a")).to_have_count(2)


@pytest.mark.full
@pytest.mark.parametrize("way_on", ["Play again", "Swap seats"])
def test_a_way_on_that_is_used_twice_opens_a_new_game_each_time(player, way_on):
    page = player.open_table(rules={"hand_size": 2, "drawing": "none"})
    player.play_hand()
    played = [player.table_id]
    for _ in range(2):
        page.goto(f"/t/{played[0]}")
        player.button(way_on).click()
        page.wait_for_url(lambda url: played[0] not in url and "#" not in url)
        assert player.table_id not in played
        played.append(player.table_id)
        player.play_hand()
