"""A real server on loopback under many live tables. Needs Linux, for /proc.

python benchmarks/load.py [--tables N] [--seconds S] [--bot-tables N] [--ramp]

Each table has two people and moves every four seconds. The tables begin at random points of their
matches, so states are as large as in real play. The server has its default settings, but for
the rate of requests with --ramp.
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import math
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import bonepile
from bonepile.bots import OPPONENTS
from bonepile.server import database, founding, seating
from bonepile.server.bodies import NewTable
from bonepile.server.folder import database_in
from bonepile.server.table import Table
from bonepile.server.tokens import new_table_id
from intervals import Interval, machine
from load_players import Party, Player, Tally

INTERVAL = 4.0
TARGET_SECONDS = 0.1
RAMP = (1.5, 2, 2.5, 3, 4, 6, 8)
"""Multiples of the first rate of moves."""
SHAPES = ("wide", "tall")
Seated = tuple[str, list[str]]


def seed_table(
    game: str, opponent: str, rng: random.Random, rows: list[database.Statement]
) -> Seated:
    """A table somewhere in its match, with the tokens of its people."""
    order = NewTable(game=game, seats=["human", opponent], rules=_two_player_rules(game))
    table, ticket = founding.found(new_table_id(), order, None, 40)
    tokens = [ticket.token]
    if opponent == "human":
        guest, token = seating.admit(table.sheet, "South", None)
        seating.sit(table, guest)
        tokens.append(token)
    rows += database.inserting(table)
    finished_hands = rng.randrange(table.rules.rounds or 4)
    while True:
        before = table.copy()
        table.deal()
        steps = _random_hand(table, rng)
        is_last = steps[-1].phase == "over" or steps[-1].next_hand > finished_hands
        table = rng.choice(steps[:-1]) if is_last else steps[-1]
        rows += database.updating(table, before)
        if is_last:
            return table.id, tokens


def _two_player_rules(game: str) -> dict[str, object]:
    return {"teams": False} if bonepile.rules(game).teams else {}


def _random_hand(table: Table, rng: random.Random) -> list[Table]:
    steps = [table]
    while table.match is not None and table.phase == "playing":
        move = rng.choice(table.match.legal_moves())
        table = table.copy()
        table.apply(move)
        steps.append(table)
    return steps


def seed(data: Path, tables: int, bot_tables: int) -> tuple[list[Seated], list[Seated]]:
    rng, games = random.Random(1), bonepile.GAMES
    rows: list[database.Statement] = []
    people = [seed_table(games[n % len(games)], "human", rng, rows) for n in range(tables)]
    bots = [seed_table(games[n % len(games)], OPPONENTS[-1], rng, rows) for n in range(bot_tables)]
    with closing(database.open_database(database_in(data))) as connection:
        database.commit(connection, rows)
    return people, bots


def percentile(samples: list[float], share: float) -> Interval:
    """In milliseconds, with the interval that order statistics give."""
    ranked, count = sorted(samples), len(samples)
    margin = 1.96 * math.sqrt(count * share * (1 - share))
    ranks = (count * share, count * share - margin, count * share + margin)
    return Interval(*(1000 * ranked[min(max(math.ceil(rank), 1), count) - 1] for rank in ranks))


def peak_megabytes(pid: int) -> float:
    """Of a process and its children, each at its own peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    own = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return own + sum(peak_megabytes(int(n)) for path in lists for n in path.read_text().split())


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def seat_all(port: int, tables: list[Seated]) -> list[Party]:
    parties = [
        Party(table_id, [Player(port, *pair) for pair in zip(tokens, SHAPES, strict=False)], n)
        for n, (table_id, tokens) in enumerate(tables)
    ]
    for start in range(0, len(parties), 20):
        await asyncio.gather(*(party.sit() for party in parties[start : start + 20]))
    return parties


async def measure(
    title: str, pid: int, people: list[Party], bots: list[Party], interval: float, seconds: float
) -> bool:
    """Print one stretch of play, and return whether 99% of its moves were in time."""
    # The players' own pauses for garbage would count against the server.
    gc.collect()
    gc.disable()
    tally, began = Tally(), time.perf_counter()
    server_cpu, own_cpu = cpu_seconds(pid), time.process_time()
    await asyncio.gather(
        *(party.move_every(interval, began, began + seconds, tally) for party in people),
        *(party.keep_bot_busy(began + seconds, tally) for party in bots),
    )
    elapsed, delays = time.perf_counter() - began, tally.delays
    server_cpu, own_cpu = cpu_seconds(pid) - server_cpu, time.process_time() - own_cpu
    in_time = sum(delay <= TARGET_SECONDS for delay in delays) / (len(delays) + tally.lost)
    print(f"\n{title}: {len(people) / interval:.0f} moves/s, {len(delays)} moves")
    print(f"  to the other player, median  {percentile(delays, 0.5):.1f} ms")
    print(f"  99th percentile              {percentile(delays, 0.99):.1f} ms")
    print(f"  within 100 ms                {in_time:.2%}; never heard: {tally.lost}")
    if tally.bot_waits:
        print(f"  wait for a bot, 99th perc.   {percentile(tally.bot_waits, 0.99):.0f} ms")
    print(f"  server's peak memory         {peak_megabytes(pid):.0f} MB, bots included")
    print(f"  cores in use                 {server_cpu / elapsed:.2f} by the server, ", end="")
    print(f"{own_cpu / elapsed:.2f} by the players", flush=True)
    return in_time >= 0.99 and not tally.lost


async def play(
    server: subprocess.Popen[str],
    data: Path,
    tables: tuple[list[Seated], list[Seated]],
    options: argparse.Namespace,
) -> None:
    assert server.stdout is not None
    found = re.search(r":(\d+)", server.stdout.readline())
    assert found, "The server did not start."
    port, pid, seconds = int(found[1]), server.pid, options.seconds
    people = await seat_all(port, tables[0])
    print(f"{len(people)} tables of {len(bonepile.GAMES)} games, {2 * len(people)} players")
    holds = await measure("People only", pid, people, [], INTERVAL, seconds)
    if bots := await seat_all(port, tables[1]):
        title = f"While {len(bots)} more tables wait on {OPPONENTS[-1]}"
        await measure(title, pid, people, bots, INTERVAL, seconds)
    for factor in RAMP if options.ramp else ():
        if holds:
            title = f"At {factor} times the rate"
            holds = await measure(title, pid, people, [], INTERVAL / factor, seconds / 2)
    everybody = [*people, *bots]
    for player in (player for party in everybody for player in party.players):
        player.stop_listening()
    server.kill()
    server.wait()
    with closing(database.open_database(database_in(data))) as connection:
        stored = [database.read_table(connection, party.table_id) for party in everybody]
    behind = sum(
        table is None or table.sheet.version < party.acknowledged
        for table, party in zip(stored, everybody, strict=True)
    )
    print(f"\nAfter kill -9, tables without their last acknowledged move: {behind}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="the length of each stretch")
    parser.add_argument("--bot-tables", type=int, default=50)
    parser.add_argument("--ramp", action="store_true", help="then move faster until 99%% fails")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        tables = seed(Path(folder), options.tables, options.bot_tables)
        command = [sys.executable, "-c", "from bonepile.cli.main import main; main()", "serve"]
        command += ["--no-browser", "--port=0", f"--data={folder}"]
        if options.ramp:
            # All the players share one address here, which a real crowd would not.
            command.append("--limit=requests_per_second=100000")
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                asyncio.run(play(server, Path(folder), tables, options))
            finally:
                server.kill()


if __name__ == "__main__":
    main()
