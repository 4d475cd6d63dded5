"""The table page's weight, and how quickly it shows a tap and redraws its largest table.

python benchmarks/page.py [--repeats N] [--slowdown N]
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

import bonepile
from intervals import geometric_mean, machine

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.prepare import find_chromium
from tests.browser.driver import LAUNCH_FLAGS, PHONE, Visitor
from tests.browser.positions import can_lay_after, played, tiles_laid
from tests.server.process import ServerProcess

TARGETS = {"weight": 200, "tap": 50, "redraw": 16}

# A message posted from an animation frame arrives once that frame is styled, laid out and painted.
_FRAME = """(work) => new Promise((resolve) => requestAnimationFrame(() => {
  const start = performance.now();
  const { port1, port2 } = new MessageChannel();
  work();
  port1.onmessage = () => resolve({ start, end: performance.now() });
  port2.postMessage(null);
}))"""

_TIME_TAP = f"""() => {{
  const laid = () => document.querySelector(".newest").innerHTML;
  const before = laid();
  window.tapped = new Promise((resolve, reject) => {{
    addEventListener("pointerup", (lift) => addEventListener("click", async () => {{
      const {{ end }} = await ({_FRAME})(() => {{}});
      if (laid() !== before) resolve(end - lift.timeStamp);
      else reject(new Error("The tile was not shown."));
    }}));
  }});
}}"""

_TIME_REDRAWS = f"""async (repeats) => {{
  const frame = {_FRAME};
  const {{ createTable }} = await import(new URL("../widget/table.js", document.scripts[0].src));
  const id = location.pathname.split("/").at(-1);
  const token = JSON.parse(localStorage[`bonepile.token.${{id}}`]);
  const headers = {{ Authorization: `Bearer ${{token}}` }};
  const get = async (more) =>
    (await fetch(`/api/tables/${{id}}?layout=tall&words=true${{more}}`, {{ headers }})).json();
  const now = await get("");
  const lastPlay = now.view.history.findLastIndex(({{ move }}) => move.includes("@"));
  const [empty, before, after] =
    await Promise.all([0, lastPlay, lastPlay + 1].map((n) => get(`&at=${{n}}`)));

  const root = document.createElement("div");
  document.querySelector("#table").before(root);
  root.nextElementSibling.className = "spoken";
  root.nextElementSibling.replaceChildren();
  const table = createTable(root, {{}});
  const rest = () => new Promise((resolve) => setTimeout(resolve, 500));
  const times = {{ move: [], whole: [] }};
  for (let round = 0; round <= repeats; round++) {{
    for (const [name, from] of [["move", before], ["whole", empty]]) {{
      table.set(from);
      await rest();
      const {{ start, end }} = await frame(() => table.set(after));
      if (round) times[name].push(end - start);
      await rest();
    }}
  }}
  return {{ ...times, tiles: after.layout.tiles.length }};
}}"""


def phone(browser: Browser, url: str, slowdown: float) -> Visitor:
    settings = {"speed": "normal", "sound": True}
    visitor = Visitor(browser, url, size=PHONE, touch=True, settings=settings)
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return visitor


def weight(visitor: Visitor, order: dict[str, Any]) -> tuple[float, int, list[str]]:
    """Kilobytes on the wire with an empty cache, the number of requests, and any to other hosts."""
    page = visitor.open_table(**order)
    sizes: list[float] = []
    urls: list[str] = []
    session = visitor.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    session.on("Network.requestWillBeSent", lambda event: urls.append(event["request"]["url"]))
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(event["response"]["payloadData"])),
    )
    page.reload(wait_until="networkidle")
    page.locator(".hand button").first.wait_for()
    return sum(sizes) / 1000, len(urls), [url for url in urls if not url.startswith(visitor.url)]


def tap_times(visitor: Visitor, repeats: int) -> list[float]:
    """From lifting the finger to the painted frame, each on a new page. The server never hears."""

    def has_one_place(view: bonepile.View) -> bool:
        first, *others = view.legal_moves()
        return tiles_laid(view) >= 8 and first.tile is not None and not others

    order = played("matador", 1, has_one_place)
    visitor.hold("**/moves?*")
    times = []
    for _ in range(repeats):
        page = visitor.open_table(**order)
        page.evaluate("Promise.all(document.getAnimations().map(({ finished }) => finished))")
        page.evaluate(_TIME_TAP)
        page.locator(".hand .is-playable").tap()
        times.append(page.evaluate("tapped"))
    return times


def report(name: str, samples: list[float], target: int) -> None:
    print(f"{name}: {geometric_mean(samples):.1f} ms, slowest {max(samples):.1f} (target {target})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument(
        "--slowdown", type=float, default=1, help="make the processor this much slower"
    )
    options = parser.parse_args()
    largest = played("chicken-foot", 1, can_lay_after(125), max_pip=15, players=4, hand_size=30)
    with (
        tempfile.TemporaryDirectory() as data,
        ServerProcess(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=LAUNCH_FLAGS)
        print(f"{machine()}, Chromium {browser.version} at 360x740, slowdown {options.slowdown:g}")
        visitor = phone(browser, server.url, options.slowdown)
        report("A tapped move shows in", tap_times(visitor, options.repeats), TARGETS["tap"])
        times = visitor.open_table(**largest).evaluate(_TIME_REDRAWS, options.repeats)
        name = f"Double-fifteen Chicken Foot, {times['tiles']} tiles"
        report(f"{name}, redrawn after a move", times["move"], TARGETS["redraw"])
        report(f"{name}, drawn from nothing", times["whole"], TARGETS["redraw"])
        kilobytes, requests, foreign = weight(phone(browser, server.url, 1), largest)
        print(
            f"The table page with that position: {kilobytes:.0f} KB (target {TARGETS['weight']}) "
            f"in {requests} requests, {len(foreign)} of them to another host"
        )


if __name__ == "__main__":
    main()
