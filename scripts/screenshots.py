"""Makes the pictures in docs/images from a real server: python scripts/screenshots.py"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

import bonepile
from bonepile.bots import DEFAULT_OPPONENT

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.prepare import find_chromium
from tests.browser.driver import LAUNCH_FLAGS, PHONE, Visitor
from tests.browser.positions import Condition, can_lay_after, played, tiles_laid
from tests.server.process import ServerProcess

IMAGES = Path(__file__).parents[1] / "docs/images"


def holds_a_matador(view: bonepile.View) -> bool:
    """Facing a blank and a number, with not too many draws in the list of moves."""
    is_lively = tiles_laid(view) >= 12 and len(view.history) <= 19 and len(view.hand) >= 5
    blanks = sum(end.needs is None for end in view.ends)
    return is_lively and blanks == 1 and len(view.legal_moves()) == 4


def at_table(visitor: Visitor, game: str, seed: int, until: Condition, **options: Any) -> Visitor:
    visitor.open_table(**played(game, seed, until, DEFAULT_OPPONENT, **options))
    return visitor


def save(name: str, visitor: Visitor) -> None:
    visitor.page.evaluate("document.fonts.ready")
    image = visitor.page.screenshot(path=IMAGES / name, animations="disabled")
    print(f"{name}: {len(image) // 1000} KB")


def take_all(browser: Browser, url: str) -> None:
    desktop = Visitor(browser, url, size={"width": 1200, "height": 720})
    at_table(desktop, "matador", 1, holds_a_matador, target=100)
    desktop.page.locator(".hand .is-matador").hover()
    save("table.png", desktop)

    light, dark = (
        Visitor(browser, url, size=PHONE, touch=True, color_scheme=theme)
        for theme in ("light", "dark")
    )
    light.page.goto("/")
    save("phone-home.png", light)
    at_table(light, "matador", 1, holds_a_matador)
    light.page.locator(".is-matador").first.tap()
    light.page.locator(".is-target").first.tap()
    save("phone-matador.png", light)
    save(
        "phone-mexican-train.png", at_table(dark, "mexican-train", 3, can_lay_after(16), players=3)
    )
    save("phone-chicken-foot.png", at_table(dark, "chicken-foot", 3, can_lay_after(18)))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        ServerProcess(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=LAUNCH_FLAGS)
        take_all(browser, server.url)


if __name__ == "__main__":
    main()
