"""Real servers on loopback, played through the protocol by people who ask for all that a page does.

python benchmarks/load.py [PART...] [--against CHECKOUT] [--database URL] [--tables N] [--seconds S]

cost       the server's CPU time for a move, beside that of the built checkout --against
capacity   delays and memory with --tables tables that move every four seconds, then with bots too
long       the cost of a move and the size of a state, late in a very long match and early in it
databases  SQLite, beside one and two servers on the empty PostgreSQL at --database on this machine
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import math
import random
import resource
import time
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import uvloop

import bonepile
from intervals import Interval, machine, mean, ratio
from load_players import PATIENCE, Party, Tally
from load_servers import Site

GAMES = (
    *("matador", "matador-nine", "block-matador", "draw", "block", "straight-draw"),
    *("straight-block", "all-fives", "partnership", "mexican-train", "chicken-foot"),
)
"""Those that every release has."""
SECONDS_A_MOVE = 4
IN_TIME = 0.1
ROUNDS = 6
COMPARED_TABLES = 110
COMPARED_RATE = 250
"""Moves a second where sites are compared."""


async def seated(site: Site, count: int, most_moves: int, opponent: str = "human") -> list[Party]:
    """Tables of each game, each at a random point in the first `most_moves` of its match."""
    few_at_once = asyncio.Semaphore(40)

    async def one(number: int) -> Party:
        game = GAMES[number % len(GAMES)]
        async with few_at_once, asyncio.timeout(PATIENCE):
            rules = {"teams": False} if bonepile.rules(game).teams else {}
            party = Party(site.ports, number)
            await party.open({"game": game, "rules": rules, "seats": ["human", opponent]})
            for _ in range(random.Random(number).randint(0, most_moves)):
                await party.move()
            return party

    return await asyncio.gather(*map(one, range(count)))


async def play(people: list[Party], bots: list[Party], rate: float, seconds: float) -> Tally:
    gc.collect()
    gc.disable()  # The players' own pauses would count against the server.
    tally, began = Tally(), time.perf_counter()
    until, interval = began + seconds, len(people) / rate
    async with asyncio.timeout(seconds + PATIENCE):
        await asyncio.gather(
            *(party.move_every(interval, began, until, tally) for party in people),
            *(party.keep_bot_busy(until, tally) for party in bots),
        )
    gc.enable()
    return tally


def percentile(samples: list[float], share: float) -> Interval:
    """In milliseconds, with the interval that order statistics give."""
    ranked, count = sorted(samples), len(samples)
    margin = 1.96 * math.sqrt(count * share * (1 - share))
    ranks = (count * share, count * share - margin, count * share + margin)
    return Interval(*(1000 * ranked[min(max(math.ceil(rank), 1), count) - 1] for rank in ranks))


def print_delays(delays: list[float]) -> None:
    in_time = sum(delay <= IN_TIME for delay in delays) / len(delays)
    print(f"  to the other player, median  {percentile(delays, 0.5):.1f} ms")
    print(f"  99th percentile              {percentile(delays, 0.99):.1f} ms")
    print(f"  within 100 ms                {in_time:.2%} of {len(delays)} moves", flush=True)


async def compare(sites: Mapping[str, Site], seconds: float) -> None:
    """The sites take turns, so that a slow spell of the machine falls on them all."""
    parties = {name: await seated(site, COMPARED_TABLES, 60) for name, site in sites.items()}
    costs: dict[str, list[tuple[float, float]]] = {name: [] for name in sites}
    delays: dict[str, list[float]] = {name: [] for name in sites}
    for turn in range(ROUNDS):
        for name in list(sites)[:: -1 if turn % 2 else 1]:
            site = sites[name]
            own, database = site.cpu_seconds(), site.database_cpu_seconds()
            tally = await play(parties[name], [], COMPARED_RATE, seconds / 2 / ROUNDS)
            each = 1000 / (len(tally.delays) - tally.never_made)
            own, database = site.cpu_seconds() - own, site.database_cpu_seconds() - database
            costs[name].append((own * each, database * each))
            delays[name] += tally.delays
    first = next(iter(sites))
    for name, site in sites.items():
        own_costs, database_costs = zip(*costs[name], strict=True)
        print(f"\n{name}: {COMPARED_TABLES} tables, {COMPARED_RATE} moves/s")
        print(f"  servers' CPU time a move     {mean(own_costs):.3f} ms")
        if name != first:
            share = ratio(own_costs, [own for own, _ in costs[first]])
            print(f"  as a share of the first      {share:.2f}")
        if site.database:
            print(f"  database's CPU time a move   {mean(database_costs):.3f} ms")
        print(f"  peak memory                  {site.peak_megabytes():.0f} MB")
        print_delays(delays[name])
        for party in parties[name]:
            party.leave()


async def cost(options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        sites = {str(path): stack.enter_context(Site(path)) for path in options.against}
        await compare(sites | {"This checkout": stack.enter_context(Site())}, options.seconds)


async def databases(options: argparse.Namespace) -> None:
    shared = partial(Site, database=options.database)
    # A server hears of every change in its database, so these two cannot run side by side.
    for name, start in {"One": shared, "Two": partial(shared, servers=2)}.items():
        with Site() as plain, start() as site:
            await compare({"SQLite": plain, f"{name} on PostgreSQL": site}, options.seconds)


async def capacity(options: argparse.Namespace) -> None:
    with Site() as site:
        people, bots = await seated(site, options.tables, 20), list[Party]()
        rate = len(people) / SECONDS_A_MOVE
        for count in (0, options.bot_tables):
            bots = await seated(site, count, 0, "master")
            cpu, own_cpu = site.cpu_seconds(), time.process_time()
            tally = await play(people, bots, rate, options.seconds)
            cpu, own_cpu = site.cpu_seconds() - cpu, time.process_time() - own_cpu
            print(f"\n{len(people)} tables, {rate:.0f} moves/s, and {count} that wait on master")
            print_delays(tally.delays)
            if tally.bot_waits:
                print(f"  wait for a bot, 99th perc.   {percentile(tally.bot_waits, 0.99):.0f} ms")
            print(f"  peak memory, with workers    {site.peak_megabytes():.0f} MB")
            print(
                f"  cores in use                 {cpu / options.seconds:.2f} by the server,", end=""
            )
            print(f" {own_cpu / options.seconds:.2f} by the players", flush=True)
        site.kill_and_start()
        behind = [party for party in people + bots if not await party.is_all_stored(site.ports[0])]
        print(f"\nAfter kill -9, tables without their last acknowledged move: {len(behind)}")


async def long(options: argparse.Namespace) -> None:
    """Several tables move at once, since a lone one would mostly measure waiting for the disk."""
    order = {"game": "block", "rules": {"target": 100_000}, "seats": ["human", "human"]}

    async def play_to(parties: list[Party], hand: int) -> int:
        return sum(await asyncio.gather(*(party.play_until_hand(hand) for party in parties)))

    with Site() as site:
        groups = {hand: [Party(site.ports, n) for n in range(3)] for hand in (40, options.hands)}
        costs: dict[int, list[float]] = {hand: [] for hand in groups}
        for hand, parties in groups.items():
            await asyncio.gather(*(party.open(order) for party in parties))
            await play_to(parties, hand)
            size = await parties[0].state_bytes()
            print(f"\nThe whole state at the start of hand {hand}: {size} bytes", end="")
        for turn in range(1, 2 * ROUNDS + 1):
            for hand, parties in groups.items():
                began = site.cpu_seconds()
                moves = await play_to(parties, hand + 3 * turn)
                costs[hand].append(1000 * (site.cpu_seconds() - began) / moves)
        early, late = costs.values()
        print(f"\nCPU time a move, deals included: {mean(early):.3f} and {mean(late):.3f} ms")
        print(f"The later as a share of the earlier: {ratio(late, early):.2f}")


def main() -> None:
    parts = {part.__name__: part for part in (cost, capacity, long, databases)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--against", type=Path, action="append", default=[])
    parser.add_argument("--database")
    parser.add_argument("--tables", type=int, default=2500)
    parser.add_argument("--bot-tables", type=int, default=50)
    parser.add_argument("--hands", type=int, default=420)
    parser.add_argument("--seconds", type=float, default=30, help="the length of each stretch")
    options = parser.parse_args()
    if "databases" in options.parts and not options.database:
        parser.error("databases needs --database")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(machine())
    for name in options.parts:
        uvloop.run(parts[name](options))


if __name__ == "__main__":
    main()
