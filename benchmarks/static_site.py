"""The static site in Chromium: how soon a game starts, and how strong its `master` is.

Run `make site` first. This needs a Unix, where it slows the browser by stopping it in turns.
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

from playwright.sync_api import Browser, expect, sync_playwright

import bonepile
from intervals import geometric_mean, machine, mean

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.prepare import find_chromium
from tests.browser.driver import LAUNCH_FLAGS, PHONE
from tests.browser.positions import fixed
from tests.browser.static_site import FOLDER, ROOT, RUN_PYTHON, StaticHost, StaticVisitor

THINKING = """
import bonepile
match = bonepile.Match(bonepile.rules("matador"), {seed})
player, choices = bonepile.bot("master", seed=1, playouts={playouts}), 0
while not match.hand_over:
    choices += len(match.legal_moves()) > 1
    match.play(player.choose(match.view(match.turn)))
choices
"""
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


def processes(browser: Browser) -> dict[int, float]:
    """Each one's CPU seconds so far."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"]: process["cpuTime"] for process in found}


@contextmanager
def slowed(browser: Browser, times: int) -> Iterator[None]:
    """DevTools' own throttle leaves workers at full speed."""
    ids, done = list(processes(browser)), threading.Event()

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


def starts(browser: Browser, visitor: StaticVisitor, times: int, repeats: int) -> str:
    """From opening a table's page, out of the browser's cache, until a tile can be played."""
    page = visitor.open_table(**fixed("6-4 5-4", "3-3 3-2"))
    walls, cpus = [], []
    for _ in range(repeats):
        before = sum(processes(browser).values())
        with slowed(browser, times):
            start = time.perf_counter()
            page.reload(wait_until="commit")
            page.wait_for_function("() => document.querySelector('.hand .is-playable')")
            walls.append(time.perf_counter() - start)
        cpus.append(sum(processes(browser).values()) - before)
    return f"{geometric_mean(walls):.2f} s, and {geometric_mean(cpus):.2f} s of CPU time"


def thinking(browser: Browser, visitor: StaticVisitor, playouts: int) -> str:
    visitor.page.goto("/join/")
    is_compiled = visitor.page.evaluate(RUN_PYTHON, "import bonepile; bonepile.COMPILED")
    seconds = []
    for seed in range(5):
        before = sum(processes(browser).values())
        choices = visitor.page.evaluate(RUN_PYTHON, THINKING.format(seed=seed, playouts=playouts))
        seconds.append((sum(processes(browser).values()) - before) / choices)
    return f"{mean(seconds):.2f} s of CPU time, {'compiled' if is_compiled else 'interpreted'}"


def against(checkout: Path, playouts: int, deals: int) -> str:
    """A number of playouts gives the same moves natively as in the browser, and far sooner."""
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--playouts", type=int, default=2000)
    parser.add_argument("--against", type=Path, help="only play this built checkout's `expert`")
    parser.add_argument("--deals", type=int, default=400, help="each is played from both seats")
    args = parser.parse_args()
    print(machine())
    if args.against:
        print(f"Hands won: {against(args.against, args.playouts, args.deals)}")
        return
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, FOLDER).parent.mkdir()
        Path(folder, FOLDER).symlink_to(ROOT / "dist/site")
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=LAUNCH_FLAGS)
        with StaticHost(Path(folder)) as host:
            visitor = StaticVisitor(browser, host.url, size=PHONE, service_workers="allow")
            visitor.page.goto("/")
            expect(visitor.page.locator("#offline-status")).to_contain_text("This site works")
        for times in (1, 4):
            print(f"First move, slowed {times}x: {starts(browser, visitor, times, args.repeats)}")
        print(f"A choice of {args.playouts} playouts: {thinking(browser, visitor, args.playouts)}")


if __name__ == "__main__":
    main()
