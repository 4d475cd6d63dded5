"""The settings, and what the pages assume of a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

# As iOS sends them: `detail` is 1 however fast the taps come.
TAPS = """async (places) => {
  const { isEcho } = await import(document.querySelector("[href$='double-tap.js']").href);
  return places.map((clientX) => {
    const click = new MouseEvent("click", { detail: 1, clientX, bubbles: true });
    document.body.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
    document.body.dispatchEvent(click);
    return isEcho(click);
  });
}"""


def test_two_tabs_keep_each_others_settings(player):
    tabs = [player.page, player.context.new_page()]
    for tab in tabs:
        tab.goto("/join")
        tab.get_by_role("button", name="Settings").click()
    tabs[0].get_by_label("Dark").click()
    tabs[1].get_by_label("Numerals").click()
    expect(tabs[1].locator("html")).to_have_attribute("data-theme", "dark")
    expect(tabs[0].get_by_label("Numerals")).to_be_checked()
    tabs[0].reload()
    for label in ("Dark", "Numerals", "Instant"):
        expect(tabs[0].get_by_label(label)).to_be_checked()


def test_a_double_tap_is_known_though_the_browser_does_not_count_taps(player):
    player.page.goto("/join")
    assert player.page.evaluate(TAPS, [50, 55, 55, 200]) == [False, True, False, False]


@pytest.mark.full
@pytest.mark.parametrize(
    ("lacking", "sound", "is_too_old"),
    [
        ("", "Sound and buzz", False),
        ("delete Navigator.prototype.vibrate; delete AbortSignal.timeout", "Sound", True),
    ],
)
def test_a_page_offers_only_what_the_browser_can_do(visit, lacking, sound, is_too_old):
    page = visit(size=PHONE, touch=True).page
    page.add_init_script(lacking or ";")
    page.goto("/join")
    expect(page.locator("label:has([name=sound]) span span")).to_have_text(sound)
    expect(page.get_by_text("too old")).to_be_visible(visible=is_too_old)


def test_the_language_is_switched_on_the_same_page_and_then_kept(player, pseudo):
    page = player.page
    page.goto("/new?with=friends")
    page.get_by_role("contentinfo").get_by_role("link", name="Esperanto").click()
    expect(page.locator("html")).to_have_attribute("lang", pseudo)
    assert "with=friends" in page.url
    page.goto("/results")
    expect(page.locator("html")).to_have_attribute("lang", pseudo)
