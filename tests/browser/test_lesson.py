"""The Matador lesson, as a newcomer takes it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import CUT_OFF, violations
from tests.browser.driver import DESKTOP, PHONE, TABLET


def take_lesson(learner):
    """Goes through it all, with the usual slips. Yields the name of each thing worth a look."""
    page = learner.page
    teacher, hint = page.locator("#teacher"), page.locator(".hint")

    def press(control, answer, where=teacher):
        control.tap()
        expect(where).to_contain_text(answer)
        # Nobody reads this fast. A tap on the title keeps the next from counting as a double tap.
        page.touchscreen.tap(200, 5)

    def way_round(out):
        return page.locator(".offer", has_text=f"{out} out")

    press(learner.tile("6-5"), "6-5 matches the 6, but 6 + 6 = 12, not 7.", hint)
    yield "a correction"
    press(learner.tile("5-3"), "Then North put a 1 on the 6.")
    press(learner.tile("4-2"), "Choose an end", page.locator(".prompt"))
    press(learner.end("3-5"), "5 + 2 = 7")
    press(learner.tile("6-0"), "Tap Next when you are ready.", hint)
    yield "the end of a step"
    press(learner.button("Next"), "A double joins by one half")
    press(learner.tile("1-1"), "only the half that touches counts", hint)
    press(learner.tile("4-4"), "3 + 4 = 7")
    press(learner.button("Next"), "A blank end.")
    press(learner.tile("5-0"), "Find a tile for the other end.")
    expect(page.locator(".board .is-locked")).to_have_count(1)
    press(learner.tile("4-0"), "nothing else goes on a blank", hint)
    press(learner.tile("6-3"), "4 + 3 = 7")
    press(learner.button("Next"), "are wild")
    press(learner.tile("5-2"), "5 out", page.locator(".offers"))
    yield "the two ways round"
    press(way_round(2), "Try it the other way round.")
    press(learner.button("Try again"), "are wild")
    press(learner.tile("5-2"), "5 out", page.locator(".offers"))
    press(way_round(5), "play your last tile")
    press(learner.tile("6-2"), "You are out!")
    press(learner.button("Next"), "Tap Draw")
    press(learner.button("Draw"), "You drew 6-6.")
    press(learner.tile("6-6"), "Nothing in your hand fits, so tap Draw.", hint)
    press(learner.button("Draw"), "You drew 6-3.")
    press(learner.tile("6-3"), "4 + 3 = 7")
    press(learner.button("Next"), "the boneyard is empty")
    press(learner.tile("5-0"), "tap Pass")
    press(learner.button("Pass"), "You win, 5 pips to 26.")
    expect(page.locator(".result .gain").first).to_have_text("+26")
    yield "a blocked hand"
    press(learner.button("Finish"), "You can play Matador", page.locator("#finish"))
    expect(page.locator("#finish")).to_be_visible()
    yield "the finish"


def test_a_newcomer_taps_from_the_home_page_through_the_lesson_to_a_real_hand(visit):
    learner = visit(size=PHONE, touch=True, settings={"speed": "fast"})
    page = learner.page
    page.goto("/")
    page.locator("main .to-lesson").tap()
    teacher_heights = {
        page.locator(".lectern").bounding_box()["height"] for _ in take_lesson(learner)
    }
    assert len(teacher_heights) == 2, "the table moves between steps, not only at the finish"
    learner.button("Play your first hand").tap()
    page.wait_for_url(re.compile("/t/"))
    expect(page.locator(".hand button").first).to_be_visible()
    assert learner.state()["game"] == "matador"


def test_a_pass_is_shown_within_a_short_phones_screen(visit):
    learner = visit(size={"width": 360, "height": 640}, touch=True, settings={"speed": "fast"})
    page = learner.page
    page.goto("/learn/lesson#blocked")
    page.evaluate("""() => new MutationObserver(() => {
      const note = document.querySelector(".flourish");
      if (note) window.bubble ??= note.getBoundingClientRect().toJSON();
    }).observe(document.querySelector("#table"), { childList: true })""")
    learner.tile("5-0").tap()
    bubble = page.wait_for_function("() => window.bubble").json_value()
    assert 0 <= bubble["left"] < bubble["right"] <= 360
    assert bubble["top"] > page.locator("#table").bounding_box()["y"]


def test_the_lesson_can_be_taken_by_keyboard(visit):
    learner = visit()
    page = learner.page
    page.goto("/learn/lesson#doubles")
    learner.tile("4-4").press("Enter")
    expect(learner.button("Next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(learner.tile("5-0")).to_be_focused()
    page.keyboard.press("Enter")
    expect(learner.tile("6-3")).to_be_focused()


def test_a_reload_and_the_back_button_keep_the_place_and_a_new_shape_keeps_the_position(visit):
    learner = visit(size=PHONE)
    page, stage = learner.page, learner.page.locator("#stage")
    page.goto("/learn/lesson#nonsense")
    expect(stage).to_contain_text("Step 1 of 6")
    page.get_by_role("link", name="Drawing").click()
    page.reload()
    learner.button("Draw").click()
    page.set_viewport_size(DESKTOP)
    expect(learner.tile("6-6")).to_be_visible()
    expect(stage).to_contain_text("Step 5 of 6")
    page.go_back()
    expect(stage).to_contain_text("Step 1 of 6")


@pytest.mark.parametrize(
    ("size", "theme"),
    [
        pytest.param(PHONE, "dark", id="phone-dark"),
        pytest.param(PHONE, "light", id="phone-light", marks=pytest.mark.full),
        pytest.param(TABLET, "dark", id="tablet-dark", marks=pytest.mark.full),
        pytest.param(DESKTOP, "light", id="desktop-light", marks=pytest.mark.full),
        pytest.param(DESKTOP, "dark", id="desktop-dark", marks=pytest.mark.full),
        pytest.param({"width": 320, "height": 568}, "light", id="small", marks=pytest.mark.full),
        pytest.param({"width": 740, "height": 360}, "dark", id="sideways", marks=pytest.mark.full),
    ],
)
def test_the_lesson_is_accessible_and_fits(visit, size, theme):
    learner = visit(size=size, touch=True, color_scheme=theme, reduced_motion="reduce")
    page = learner.page
    page.goto("/learn/lesson")
    faults = {sight: page.evaluate(CUT_OFF) + violations(page) for sight in take_lesson(learner)}
    assert {sight: found for sight, found in faults.items() if found} == {}
