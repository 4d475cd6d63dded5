"""Fingers, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import CUT_OFF
from tests.browser.driver import PHONE, SIDEWAYS, centre
from tests.browser.positions import can_lay_after, fixed, played, tiles_laid

BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"
CAMERA = """() => {
  const { a, e, f } = new DOMMatrix(document.querySelector(".scene").style.transform);
  return { scale: a, x: e, y: f };
}"""


@pytest.fixture
def phone(visit):
    return visit(size=PHONE, touch=True)


def swipe(visitor, *strokes):
    """Each stroke is one finger's (start, finish)."""
    screen = visitor.context.new_cdp_session(visitor.page)
    for step in range(7):
        points = [
            {"id": finger, "x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
            for finger, ((x, y), (to_x, to_y)) in enumerate(strokes)
        ]
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.full
def test_a_hand_of_matador_is_played_by_taps(phone):
    phone.open_table(**played("matador", 5, can_lay_after(0)))
    phone.play_hand()
    assert phone.state()["phase"] == "over"
    expect(phone.button("Play again")).to_be_in_viewport(ratio=1)


def test_a_finger_drags_a_tile_to_an_end_in_the_strip(phone):
    moves = ["6-4", "4-1@6-4"]
    page = phone.open_table("block", **fixed("6-4 6-1 3-3", "4-1 5-5 2-2", moves=moves))
    swipe(phone, (centre(phone.tile("6-1")), centre(phone.end("4-6"))))
    expect(page.locator("#moves li").nth(2)).to_contain_text("You played 6-1 on the 6")


@pytest.mark.full
def test_a_right_click_flips_a_tile_but_a_resting_finger_does_not(phone):
    phone.open_table(**fixed("6-4 3-1", "1-0 5-5"))
    ask = """(tile, pointerType) =>
      tile.dispatchEvent(new PointerEvent("contextmenu", { pointerType }))"""
    phone.tile("6-4").evaluate(ask, "touch")
    phone.tile("3-1").evaluate(ask, "mouse")
    assert phone.shown_hand() == ["6-4", "1-3"]


def test_twenty_five_tiles_fit_with_targets_of_44_pixels(phone):
    page = phone.open_table(**played("matador", 3, lambda view: len(view.hand) == 25, max_pip=9))
    boxes = page.locator(".hand button").evaluate_all(BOXES)
    assert len(boxes) == 25
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["left"] < box["right"] <= PHONE["width"]
        assert box["bottom"] <= PHONE["height"]
    assert page.locator(".board").bounding_box()["height"] >= 250


@pytest.mark.full
def test_a_hundred_tiles_scroll_with_the_playable_ones_first(phone):
    moves = ["15-15", "1-0", *["draw"] * 99]
    order = fixed("15-15 2-0", "1-0 3-0", moves=moves, max_pip=15, voluntary_draw=True)
    page = phone.open_table(**order)
    expect(page.locator(".hand button")).to_have_count(100)
    expect(page.locator(".hand button").first).to_contain_class("is-playable")
    expect(page.locator(".hand button").last).not_to_be_in_viewport()
    swipe(phone, ((200, 720), (200, 560)))
    page.wait_for_function("() => document.querySelector('.hand').scrollTop > 50")


def test_a_crowded_table_is_pinched_panned_and_wheeled(phone):
    page = phone.open_table(**played("chicken-foot", 3, can_lay_after(60), max_pip=12))
    expect(phone.button("Zoom in")).to_be_visible()
    fitted = page.evaluate(CAMERA)
    swipe(phone, ((160, 300), (100, 300)), ((200, 300), (260, 300)))
    pinched = page.evaluate(CAMERA)
    assert pinched["scale"] > 2 * fitted["scale"]
    swipe(phone, ((180, 300), (120, 260)))
    panned = page.evaluate(CAMERA)
    assert panned["scale"] == pinched["scale"]
    assert (panned["x"], panned["y"]) != (pinched["x"], pinched["y"])
    page.mouse.move(180, 300)
    page.mouse.wheel(0, 100)
    page.wait_for_function(f"scale => ({CAMERA})().scale < scale", arg=panned["scale"])


@pytest.mark.full
def test_a_result_leaves_the_whole_table_and_the_ways_on_in_sight(phone):
    order = played("chicken-foot", 3, lambda view: tiles_laid(view) >= 60, max_pip=12)
    page = phone.open_table(**order)
    phone.play_hand()
    for part in (".laid", ".result .scoring", ".result a[href*='/review']", ".result .brass"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.full
@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("tab", ["Moves", "Coach"])
def test_the_sheet_does_not_cover_the_board(visit, size, tab):
    phone = visit(size=size, touch=True, reduced_motion="reduce")
    page = phone.open_table(**played("matador", 4, can_lay_after(14)))
    phone.tab(tab)
    board, sheet = page.locator(".board, #panel").evaluate_all(BOXES)
    assert board["bottom"] <= sheet["top"] + 1 or board["right"] <= sheet["left"] + 1


SHORT_PHONE = {"width": 360, "height": 560}


@pytest.mark.parametrize(
    ("players", "laid"), [(4, 0), (10, 40), pytest.param(8, 40, marks=pytest.mark.full)]
)
def test_mexican_train_fits_a_short_phone_either_way_up(visit, players, laid):
    phone = visit(size=SHORT_PHONE, touch=True, reduced_motion="reduce")

    def can_lay_at_home(view):
        return tiles_laid(view) >= laid and any("@t0" in str(move) for move in view.legal_moves())

    page = phone.open_table(
        **played("mexican-train", 3, can_lay_at_home, "expert", players=players)
    )
    for size, shape in ((SHORT_PHONE, "tall"), (SIDEWAYS, "wide")):
        page.set_viewport_size(size)
        expect(page.locator(".board")).to_have_attribute("data-shape", shape)
        expect(page.locator('.need[data-end="t0"]')).to_be_in_viewport(ratio=0.99)
        for part in (phone.end("t0"), page.locator(".hand button").last, page.locator(".boneyard")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.locator(".board").bounding_box()["height"] >= 150
        assert page.evaluate(CUT_OFF) == []


def test_a_swipe_scrolls_a_hand_that_is_too_tall_for_a_phone_on_its_side(visit):
    phone = visit(size=SIDEWAYS, touch=True)
    page = phone.open_table(**played("matador", 3, lambda view: len(view.hand) == 27, max_pip=9))
    expect(page.locator(".hand")).to_contain_class("scrolls")
    page.locator(".hand").evaluate("hand => hand.scrollTop = 0")
    x, y = centre(page.locator(".hand button").nth(16))
    swipe(phone, ((x, y), (x, y - 120)))
    expect(page.locator(".hand button").last).to_be_in_viewport(ratio=0.99)


def test_the_links_of_the_site_stay_under_the_thumb(phone):
    phone.page.goto("/learn/matador#tips")
    for box in phone.page.locator(".masthead nav a").evaluate_all(BOXES):
        assert min(box["width"], box["height"]) >= 44
        assert PHONE["height"] - 60 < box["top"] < box["bottom"] <= PHONE["height"]


def test_turning_the_phone_rearranges_the_table_and_keeps_it_all_in_sight(phone):
    page = phone.open_table(**played("straight-draw", 3, can_lay_after(14)))
    bones = page.locator(".laid path.bone")
    tall = bones.get_attribute("d")
    page.set_viewport_size(SIDEWAYS)
    expect(bones).not_to_have_attribute("d", tall)
    expect(page.locator(".laid")).to_be_in_viewport(ratio=0.99)


@pytest.mark.full
def test_ten_players_totals_are_all_in_sight_after_a_round(phone):
    page = phone.open_table(**played("mexican-train", 3, can_lay_after(70), players=10))
    phone.play_hand()
    totals = [str(score) for score in phone.state()["view"]["scores"]]
    expect(page.locator(".player .score [aria-hidden]:visible")).to_have_text(totals)
    assert page.evaluate(CUT_OFF) == []
    expect(phone.tab("Scores").locator("tbody b")).to_have_text(totals)
    assert page.evaluate(CUT_OFF) == []
