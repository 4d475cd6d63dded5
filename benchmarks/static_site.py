"""The static site in Chromium. Run `make site` first.

start      how soon a first move is possible, and how long the page stalls while a bot thinks
thinking   how many playouts `master` gets in a second, and that they give the native moves
match      `master` at some number of playouts, against another checkout's `expert`

`start` needs a Unix, where it slows the browser by stopping it in turns.
"""

from __future__ import annotations

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

import bonepile
from intervals import geometric_mean, machine, mean

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.prepare import find_chromium
from tests.browser.driver import LAUNCH_FLAGS, PHONE
from tests.browser.positions import can_lay_after, fixed, played
from tests.browser.static_site import FOLDER, ROOT, RUN_PYTHON, StaticVisitor, VisitedHost

THINKING = """
import json, time, bonepile
choices = []
for seed in range({hands}):
    match = bonepile.Match(bonepile.rules("matador"), seed)
    player = bonepile.bot("master", seed=1, playouts={playouts})
    while not match.hand_over:
        view, start = match.view(match.turn), time.perf_counter()
        move = player.choose(view)
        if len(view.legal_moves()) > 1:
            choices.append((str(move), time.perf_counter() - start))
        match.play(move)
result = json.dumps([bonepile.COMPILED, choices])
"""
WATCH_FRAMES = """() => {
  let last = performance.now();
  window.longestFrame = 0;
  requestAnimationFrame(function frame() {
    longestFrame = Math.max(longestFrame, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  });
}"""
RIVAL = """
import json, sys, bonepile
player = bonepile.bot("expert", seed=1, think=60)  # It stops at its own limit of playouts.
for line in sys.stdin:
    hand = json.loads(line)
    match = bonepile.Match(bonepile.rules("matador"), deal=hand["deal"])
    for move in hand["moves"]:
        match.play(move)
    print(player.choose(match.view(match.turn)), flush=True)
"""


@contextmanager
def slowed(browser: Browser, times: int) -> Iterator[None]:
    """DevTools' own throttle leaves workers at full speed."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    ids, done = [process["id"] for process in found], threading.Event()

    def signal_all(number: int) -> None:
        for process in ids:
            with suppress(ProcessLookupError):
                os.kill(process, number)

    def stutter() -> None:
        while times > 1 and not done.wait(0.005):
            signal_all(signal.SIGSTOP)
            time.sleep(0.005 * (times - 1))
            signal_all(signal.SIGCONT)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def starts(visitor: StaticVisitor, times: int, repeats: int) -> str:
    """From opening a table's page, out of the browser's cache, until a tile can be played."""
    page, browser = visitor.open_table(**fixed("6-4 5-4", "3-3 3-2")), visitor.context.browser
    assert browser is not None
    seconds = []
    for _ in range(repeats):
        with slowed(browser, times):
            start = time.perf_counter()
            page.reload(wait_until="commit")
            page.wait_for_function("() => document.querySelector('.hand .is-playable')")
            seconds.append(time.perf_counter() - start)
    return f"{geometric_mean(seconds):.2f} s"


def longest_frame(visitor: StaticVisitor) -> str:
    """While three of `master` take their turns."""
    page = visitor.open_table(**played("draw", 1, can_lay_after(0), "master", players=4, max_pip=9))
    made = page.locator("#moves li").count()
    page.evaluate(WATCH_FRAMES)
    while page.locator("#moves li").count() < made + 8:
        visitor.press_next()
    return f"{page.evaluate('longestFrame'):.0f} ms"


def thinking(visitor: StaticVisitor, playouts: int, hands: int) -> str:
    """Over the choices of whole hands of Matador, after one that lets the browser optimise."""
    visitor.page.goto("/join/")
    for count in (1, hands):
        source = THINKING.format(playouts=playouts, hands=count)
        is_compiled, choices = json.loads(visitor.page.evaluate(RUN_PYTHON, source + "result"))
    native: dict[str, Any] = {}
    exec(source, native)
    if [move for move, _ in choices] != [move for move, _ in native["choices"]]:
        sys.exit("The browser and this Python chose different moves. Is the site out of date?")
    seconds = [taken for _, taken in choices]
    return (
        f"{'Compiled' if is_compiled else 'Interpreted'}, {len(choices)} choices of {playouts} "
        f"playouts, all as natively: {mean(seconds):.3f} s each, and at most {max(seconds):.3f} s. "
        f"The slowest would get {playouts / max(seconds):.0f} playouts in a second."
    )


def against(checkout: Path, playouts: int, deals: int) -> str:
    """Played natively, where a number of playouts gives the same moves as in the browser."""
    rival = subprocess.Popen(
        [sys.executable, "-c", RIVAL],
        env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    master = bonepile.bot("master", seed=1, playouts=playouts)

    def share(seed: int, seat: int) -> float:
        assert rival.stdin is not None
        assert rival.stdout is not None
        match = bonepile.Match(bonepile.rules("matador"), seed)
        while not match.hand_over:
            if match.turn == seat or len(match.legal_moves()) == 1:
                match.play(master.choose(match.view(match.turn)))
            else:
                print(json.dumps(match.to_record()["hands"][0]), file=rival.stdin, flush=True)
                match.play(rival.stdout.readline())
        return float(seat in match.winners) if match.winners else 0.5

    with rival:
        return f"{mean([50 * (share(seed, 0) + share(seed, 1)) for seed in range(deals)]):.1f}%"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=("start", "thinking", "match"))
    parser.add_argument("--site", type=Path, default=ROOT / "dist/site")
    parser.add_argument("--repeats", type=int, default=5, help="starts, or hands to think through")
    parser.add_argument("--playouts", type=int, default=2000)
    parser.add_argument("--against", type=Path, help="a built checkout")
    parser.add_argument("--deals", type=int, default=400, help="each is played from both seats")
    args = parser.parse_args()
    print(machine())
    if args.measure == "match":
        if args.against is None:
            parser.error("a match needs --against")
        print(f"Hands won: {against(args.against, args.playouts, args.deals)}")
        return
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        (folder / FOLDER).parent.mkdir()
        (folder / FOLDER).symlink_to(args.site.resolve())
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=LAUNCH_FLAGS)
        with VisitedHost(folder, folder) as host:
            visitor = host.visitor(browser, size=PHONE)
            if args.measure == "thinking":
                print(thinking(visitor, args.playouts, args.repeats))
            else:
                for times in (1, 4):
                    print(f"First move, slowed {times}x: {starts(visitor, times, args.repeats)}")
                print(f"Longest frame while bots think: {longest_frame(visitor)}")
            visitor.context.close()


if __name__ == "__main__":
    main()
