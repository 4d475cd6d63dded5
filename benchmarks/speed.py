"""The engine's speed beside the `dominoes` package, and the time it takes to start.

python benchmarks/speed.py [--repeats N] [--seconds S]
"""

from __future__ import annotations

import argparse
import compileall
import http.client
import random
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import dominoes

import bonepile
from intervals import geometric_mean, interleaved, machine, ratio

# The one game that the other package plays.
SHARED_GAME = bonepile.rules(
    "partnership", lead="lot", out_score="all", blocked_score="all", target=None
)
MEXICAN_TRAIN = bonepile.rules("mexican-train", players=4, max_pip=12)
LONGEST_START = 30.0
TIME_IMPORT = (
    "import time; start = time.perf_counter(); import bonepile; print(time.perf_counter() - start)"
)


def their_loop(hands: int) -> None:
    for number in range(hands):
        game = dominoes.Game.new(starting_player=number % 4)
        while game.result is None:
            game.make_move(*random.choice(game.valid_moves))


def our_loop(hands: int) -> None:
    for _ in range(hands):
        match = bonepile.Match(SHARED_GAME)
        while not match.hand_over:
            match.play(random.choice(match.legal_moves()))


def rate(play: Callable[[int], object], batch: int, seconds: float) -> float:
    """Hands a second of this process's own CPU time."""
    start, hands = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        play(batch)
        hands += batch
    return hands / spent


def import_milliseconds() -> float:
    return 1000 * float(subprocess.check_output([sys.executable, "-c", TIME_IMPORT]))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def serves_home_page(port: int) -> bool:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=LONGEST_START)
    try:
        connection.request("GET", "/")
        answer = connection.getresponse()
        return answer.status == 200 and b"Matador" in answer.read()
    except ConnectionError:
        return False
    finally:
        connection.close()


def first_page_milliseconds() -> float:
    """From starting `bonepile serve` on an empty data folder until the home page has arrived."""
    port = free_port()
    program = Path(sysconfig.get_path("scripts"), "bonepile")
    with tempfile.TemporaryDirectory() as data:
        command = [str(program), "serve", "--no-browser", "--port", str(port), "--data", data]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                while not serves_home_page(port):
                    if server.poll() is not None or time.perf_counter() - start > LONGEST_START:
                        sys.exit("bonepile serve gave no home page.")
                    time.sleep(0.005)
                return 1000 * (time.perf_counter() - start)
            finally:
                server.terminate()


def print_row(name: str, figure: str) -> None:
    print(f"| {name} | {figure} |", flush=True)


def print_rates(repeats: int, seconds: float) -> None:
    players: dict[str, tuple[Callable[[int], object], int]] = {
        "`dominoes` 6.1.0": (their_loop, 50),
        "Loop over `legal_moves` and `play`": (our_loop, 200),
        "`simulate`": (partial(bonepile.simulate, SHARED_GAME), 5000),
        "Mexican Train `simulate`": (partial(bonepile.simulate, MEXICAN_TRAIN), 500),
    }
    trials = {name: partial(rate, *player, seconds) for name, player in players.items()}
    rates = interleaved(trials, repeats)
    theirs, loop, simulated, trains = rates.values()
    for name in list(rates)[:3]:
        print_row(f"{name}, hands/s", f"{geometric_mean(rates[name]):,.0f}")
    print_row("The loop, times `dominoes`", f"{ratio(loop, theirs):.2f}")
    print_row("`simulate`, times `dominoes`", f"{ratio(simulated, theirs):.1f}")
    print_row("Mexican Train `simulate`, rounds/s", f"{geometric_mean(trains):,.0f}")


def match_at(hand: int) -> bonepile.Match:
    """A match of Matador, four moves into that hand."""
    match, rng = bonepile.Match(bonepile.rules("matador", target=10**9), seed=1), random.Random(1)
    while match.hand_number < hand:
        match.next_hand() if match.hand_over else match.play(rng.choice(match.legal_moves()))
    for _ in range(4):
        match.play(rng.choice(match.legal_moves()))
    return match


def copy_and_view(match: bonepile.Match, times: int) -> None:
    """What a server does at every move."""
    for _ in range(times):
        twin = match.copy()
        twin.view(0)
        twin.view(1)


def sample(views: list[bonepile.View], times: int) -> None:
    for seed in range(times):
        views[seed % len(views)].sample(seed)


def print_view_rates(repeats: int, seconds: float) -> None:
    rng, views = random.Random(1), []
    for seed in range(20):
        match = bonepile.Match(bonepile.rules("matador"), seed=seed)
        while not match.hand_over:
            views.append(match.view(match.turn))
            match.play(rng.choice(match.legal_moves()))
    early, late = match_at(40), match_at(420)
    assert (len(early.results), len(late.results)) == (40, 420)  # As a server has, by then.
    trials = {
        "sample": partial(rate, partial(sample, views), len(views), seconds),
        "early": partial(rate, partial(copy_and_view, early), 500, seconds),
        "late": partial(rate, partial(copy_and_view, late), 500, seconds),
    }
    samples, at_40, at_420 = interleaved(trials, repeats).values()
    print_row("`view.sample` in Matador, a second", f"{geometric_mean(samples):,.0f}")
    print_row("A copy and two views, cost at hand 420 over hand 40", f"{ratio(at_40, at_420):.2f}")


def print_start_up(repeats: int) -> None:
    compileall.compile_dir(Path(bonepile.__file__).parent, quiet=1)  # As pip leaves a package.
    for name, trial in (
        ("`import bonepile`", import_milliseconds),
        ("`bonepile serve` to the first page", first_page_milliseconds),
    ):
        figure = geometric_mean(interleaved({name: trial}, repeats)[name])
        print_row(f"{name}, ms", f"{figure:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=15, help="samples of each figure")
    parser.add_argument("--seconds", type=float, default=0.5, help="length of a sample of a rate")
    arguments = parser.parse_args()
    if arguments.repeats < 2 or arguments.seconds <= 0:
        parser.error("an interval needs two or more repeats, each of some length")
    print(f"{machine()}; {arguments.repeats} repeats\n")
    print("| Measure | Result (95% interval) |\n|---|---:|")
    print_rates(arguments.repeats, arguments.seconds)
    print_view_rates(arguments.repeats, arguments.seconds)
    print_start_up(arguments.repeats)


if __name__ == "__main__":
    main()
