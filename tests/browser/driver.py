"""A person at a real browser, for the tests, the page benchmark and the screenshots."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any

import httpx
from babel.messages.pofile import read_po
from playwright.sync_api import (
    Browser,
    BrowserContext,
    ConsoleMessage,
    Locator,
    Page,
    Route,
    ViewportSize,
    expect,
)

from bonepile.i18n.languages import ENGLISH, catalogue_paths

PHONE: ViewportSize = {"width": 360, "height": 740}
SIDEWAYS: ViewportSize = {"width": 740, "height": 360}
TABLET: ViewportSize = {"width": 820, "height": 1180}
DESKTOP: ViewportSize = {"width": 1440, "height": 900}
PATIENCE = 45_000

# Browsers trust loopback addresses. Under this name, loopback is treated as a home network is.
HOME_NETWORK_HOST = "bonepile.test"
# A full Chromium spends more on each new window's address bar than most tests do on their page.
# This list replaces Playwright's own, so it repeats those that keep a browser quiet and steady.
_UNWANTED_FEATURES = (
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,"
    "WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton,"
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
LAUNCH_FLAGS = [
    f"--disable-features={_UNWANTED_FEATURES}",
    "--disable-gpu",
    "--disable-quic",
    f"--host-resolver-rules=MAP {HOME_NETWORK_HOST} 127.0.0.1",
]

# What a player would press next, once there is something to press.
_NEXT_PRESS = """() => {
  for (const selector of [
    ".result", ".offers:not([hidden]) .offer", ".ends .is-target", ".curtain .button.large",
    ".hand .is-playable", ".actions [data-move]:not([aria-disabled])",
  ]) {
    const found = document.querySelector(selector);
    if (!found?.checkVisibility()) continue;
    found.scrollIntoView({ block: "nearest", inline: "nearest" });
    window.isPressed = false;
    addEventListener("click", () => { isPressed = true; }, { capture: true, once: true });
    const { x, y, width, height } = found.getBoundingClientRect();
    return { selector, x: x + width / 2, y: y + height / 2 };
  }
  return null;
}"""

_HTTP = httpx.Client(timeout=60, headers={"Connection": "close"})

expect.set_options(timeout=PATIENCE)


def centre(locator: Locator) -> tuple[float, float]:
    box = locator.bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@cache
def _dictionary(language: str) -> dict[str, str]:
    if language == ENGLISH:
        return {}
    with open(catalogue_paths()[language], "rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file)}


class Visitor:
    """One browser profile, with its own seats and settings."""

    def __init__(
        self,
        browser: Browser,
        url: str,
        *,
        size: ViewportSize = DESKTOP,
        touch: bool = False,
        settings: Mapping[str, object] | None = None,
        on_home_network: bool = False,
        language: str = ENGLISH,
        **options: Any,
    ) -> None:
        self.url = url
        self.errors: list[str] = []
        self.touch = touch
        self.language = language
        stored = json.dumps({"speed": "instant", "sound": False, **(settings or {})})
        site = url.replace("127.0.0.1", HOME_NETWORK_HOST) if on_home_network else url
        self.context = self._open(
            browser,
            base_url=site,
            locale=language,
            viewport=size,
            has_touch=touch,
            is_mobile=touch,
            **options,
        )
        self.context.add_init_script(
            f"if (origin !== 'null') localStorage['bonepile.settings'] ??= {stored!r};"
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.on("console", self._note)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = self.context.pages[0] if self.context.pages else self.context.new_page()

    def _open(self, browser: Browser, **options: Any) -> BrowserContext:
        return browser.new_context(**options)

    def _note(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def open_table(
        self, game: str = "matador", seats: Sequence[str] = ("human", "heavy"), **order: Any
    ) -> Page:
        """Make a table as the new-game page would, and go to it."""
        self.page.goto(f"/t/{self.make_table({'game': game, 'seats': seats, **order})}")
        self.page.locator(".player, .lobby .people").first.wait_for()
        return self.page

    def make_table(self, order: Mapping[str, object]) -> Any:
        made = _HTTP.post(f"{self.url}/api/tables", json=order)
        assert made.is_success, made.text
        if self.page.url == "about:blank":
            self.page.goto("/healthz")
        self.page.evaluate(
            "({ id, token }) => { localStorage[`bonepile.token.${id}`] = JSON.stringify(token); }",
            made.json(),
        )
        return made.json()["id"]

    @property
    def table_id(self) -> str:
        return self.page.url.rpartition("/")[2]

    def state(self) -> Any:
        """What the server holds for this visitor's seat."""
        token = self.page.evaluate("id => localStorage[`bonepile.token.${id}`]", self.table_id)
        headers = {"Authorization": f"Bearer {json.loads(token)}"} if token else {}
        address = f"{self.url}/api/tables/{self.table_id}?words=true"
        return _HTTP.get(address, headers=headers).json()

    def moves(self) -> list[str]:
        return [event["move"] for event in self.state()["view"]["history"]]

    def reads(self, english: str) -> str | re.Pattern[str]:
        """A text as this visitor's language has it. If it is still English, a check says so."""
        translated = _dictionary(self.language).get(english)
        if not translated:
            return english
        return re.compile(f"^({re.escape(translated)}|{re.escape(english)})$")

    def tile(self, name: str) -> Locator:
        return self.page.locator(f'.hand [data-tile="{name}"]')

    def end(self, name: str) -> Locator:
        return self.page.locator(f'.ends [data-end="{name}"]')

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=self.reads(name), exact=True)

    def tab(self, name: str) -> Locator:
        if not self.page.locator("#panel").is_visible():
            self.button("Moves, scores and rules").click()
        self.page.get_by_role("tab", name=self.reads(name)).click()
        return self.page.get_by_role("tabpanel", name=self.reads(name))

    def expect_laid(self, tiles: int) -> None:
        table = self.page.locator(".board > svg")
        expect(table).to_have_accessible_name(f"The table. Tiles in sight: {tiles}.")

    def shown_hand(self) -> Any:
        return self.page.locator(".hand button").evaluate_all(
            "all => all.map(b => b.dataset.shown)"
        )

    def press_next(self, *, wait: bool = True) -> Any:
        """Press the first thing on offer, and say what it was. At a result, press nothing."""
        press = self.page.evaluate(_NEXT_PRESS)
        if press is None and wait:
            press = self.page.wait_for_function(_NEXT_PRESS).json_value()
        if press and press["selector"] != ".result":
            if self.touch:
                self.page.touchscreen.tap(press["x"], press["y"])
                # A tap's click comes a little after the touch itself.
                self.page.wait_for_function("() => window.isPressed")
            else:
                self.page.mouse.click(press["x"], press["y"])
        return press and press["selector"]

    def play_hand(self) -> None:
        for presses in count():
            assert presses < 2000, "the hand does not end"
            if self.press_next() == ".result":
                return

    def play_match(self) -> None:
        while True:
            self.play_hand()
            onward = self.page.locator(".result .brass")
            if not onward.inner_text().startswith("Next"):
                return
            stage = self.page.locator("#stage").inner_text()
            onward.click()
            expect(self.page.locator("#stage")).not_to_have_text(stage)

    def hold(self, pattern: str) -> list[Route]:
        """Keep such requests from the server, until the test lets them go."""
        held: list[Route] = []

        def keep(route: Route) -> None:
            held.append(route)

        self.context.route(pattern, keep)
        return held

    def excuse(self, *expected: str) -> None:
        """Forget the console errors that a test has caused on purpose."""
        self.errors = [error for error in self.errors if not any(it in error for it in expected)]

    def join(self, host: "Visitor", name: str, how: str = "Take a seat") -> None:
        self.page.goto(f"/t/{host.table_id}")
        self.page.locator("#lobby").get_by_label(self.reads("Your name")).fill(name)
        self.button(how).click()
        expect(self.button("Just watch")).to_be_hidden()
