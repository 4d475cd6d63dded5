"""What must hold on every page: WCAG 2.2 AA, nothing cut off, and nothing from another host."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE, SIDEWAYS, TABLET
from tests.browser.positions import can_lay_after, fixed, played
from tests.tools import ROOT, require

AXE = ROOT / "node_modules/axe-core/axe.min.js"
LONG_NAME = "W" * 40

VIOLATIONS = """async () => {
  const values = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const options = { runOnly: { type: "tag", values }, resultTypes: ["violations"] };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""

# A control is cut off if it reaches past the screen, or a box that does not scroll that way.
CUT_OFF = """() => {
  const root = document.documentElement;
  const faults = root.scrollWidth > root.clientWidth ? ["The page scrolls sideways."] : [];
  const axes = [["left", "right", "overflowX"], ["top", "bottom", "overflowY"]];
  for (const control of document.querySelectorAll("a, button, input, select, summary")) {
    if (!control.checkVisibility()) continue;
    const box = control.getBoundingClientRect();
    const spills = control.matches(".button") && control.scrollWidth > control.clientWidth;
    if (spills) faults.push(control.outerHTML);
    for (const [start, end, overflow] of axes) {
      for (let frame = control.parentElement; frame; frame = frame.parentElement) {
        const style = getComputedStyle(frame)[overflow];
        if (style === "visible" && frame !== root) continue;
        if (style === "auto" && (start === "top" || frame.matches(".ends"))) break;
        const edge = frame.getBoundingClientRect();
        const isOut = box[start] < edge[start] - 1 || box[end] > edge[end] + 1;
        if (isOut) faults.push(control.outerHTML);
      }
    }
  }
  return faults;
}"""


def tour(player, stranger):
    """Goes through every page, and each state of the table. Yields who is looking at what."""
    page = player.page
    for path in ("/join", "/join?code=nonsense", "/t/bbbbbbbb", "/new"):
        page.goto(path)
        yield player, path
    player.excuse("/t/bbbbbbbb")
    page.locator("[data-game=partnership]").click()
    page.get_by_label("Pass and play").click()
    page.get_by_text("House rules").click()
    yield player, "the set-up of a game"

    player.open_table("partnership", ["human"] * 4, name=LONG_NAME)
    expect(page.locator(".qr")).to_be_visible()
    yield player, "the waiting room"
    stranger.page.goto(page.url)
    expect(stranger.button("Take a seat")).to_be_visible()
    yield stranger, "the door"
    player.button("Fill with the computer and start").click()
    expect(stranger.page.locator(".curtain")).to_be_visible()
    yield stranger, "watching"
    player.tab("Chat").get_by_label("Message", exact=True).fill(LONG_NAME * 3)
    player.button("Send").click()
    for name in ("Chat", "Our rules", "Table"):
        player.tab(name)
        yield player, name
    player.button("Move to another device").click()
    expect(page.locator("#link .qr")).to_be_visible()
    yield player, "moving a seat"

    player.open_table(**fixed("6-4 5-2 3-1", "1-0 6-6 5-5", moves=["6-4", "1-0@4-6"]))
    player.tile("5-2").click()
    player.end("6-4").click()
    yield player, "a matador's two ways round"
    player.button("Cancel").click()
    player.button("Arrange your hand").click()
    yield player, "arranging a hand"
    player.button("Settings").click()
    yield player, "the settings"
    player.button("Close").click()
    page.keyboard.press("?")
    yield player, "the keys"

    player.open_table(**played("mexican-train", 3, can_lay_after(30), players=8))
    player.tab("Moves")
    yield player, "eight trains and their moves"
    player.open_table(seats=["human", "local"], name=LONG_NAME)
    yield player, "passing the device"
    player.open_table(rules={"hand_size": 2, "drawing": "none"})
    player.play_hand()
    yield player, "a result"
    player.tab("Scores").get_by_text("The deal and its proof").click()
    yield player, "the score sheet"
    page.goto("/results")
    expect(page.get_by_role("table")).to_be_visible()
    yield player, "my results"
    page.goto("/")
    page.locator("#history summary").click()
    yield player, "the home page"


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(VIOLATIONS)


@pytest.mark.parametrize(
    ("size", "theme"),
    [
        pytest.param(PHONE, "light", id="phone-light"),
        pytest.param(DESKTOP, "dark", id="desktop-dark"),
        pytest.param(PHONE, "dark", id="phone-dark", marks=pytest.mark.full),
        pytest.param(TABLET, "light", id="tablet-light", marks=pytest.mark.full),
        pytest.param(DESKTOP, "light", id="desktop-light", marks=pytest.mark.full),
        pytest.param({"width": 320, "height": 568}, "light", id="small", marks=pytest.mark.full),
        pytest.param(SIDEWAYS, "dark", id="sideways", marks=pytest.mark.full),
    ],
)
def test_every_page_is_accessible_and_fits(visit, site, size, theme):
    require(AXE.exists(), "axe-core")
    player, stranger = (visit(size=size, color_scheme=theme, reduced_motion="reduce") for _ in "ab")
    requests = []
    player.context.on("request", lambda request: requests.append(request.url))
    faults = {}
    for visitor, sight in tour(player, stranger):
        expect(visitor.page.locator("html")).to_have_attribute("data-theme", theme)
        if found := visitor.page.evaluate(CUT_OFF) + violations(visitor.page):
            faults[sight] = found
    assert faults == {}
    assert [url for url in requests if not url.startswith(site.url)] == []


def test_these_checks_can_fail(visit):
    require(AXE.exists(), "axe-core")
    page = visit(size=PHONE).open_table()
    page.locator("#take-back").evaluate("""(button) => {
      button.style.marginLeft = "400px";
      button.ariaLabel = button.title = "";
    }""")
    assert any("take-back" in fault for fault in page.evaluate(CUT_OFF))
    assert any(fault.startswith("button-name") for fault in violations(page))
