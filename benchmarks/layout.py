"""How steady, tidy and quick the layout is.

python benchmarks/layout.py [--plays N]
"""

from __future__ import annotations

import argparse
import gc
import json
import math
import random
import statistics
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

import bonepile
from bonepile import Move, Rules, View
from bonepile.present.layout import SHAPES, Arranger, Layout, Shape, lay_out
from intervals import Interval, geometric_mean, machine, mean, ratio

SCREENS: dict[Shape, tuple[int, int]] = {"tall": (360, 430), "wide": (1000, 560)}
"""Pixels of table on a phone and on a desktop."""
SETS = (6, 9, 12, 15)
GAMES: dict[str, tuple[str, dict[str, int | str]]] = {
    "matador": ("matador", {}),
    "straight-draw": ("straight-draw", {}),
    "all-fives": ("all-fives", {}),
    "block": ("block", {}),
    "draw": ("draw", {}),
    "matador, spinners": ("matador", {"spinners": "all"}),
    "chicken-foot": ("chicken-foot", {}),
    "chicken-foot, 6 toes": ("chicken-foot", {"opening_toes": 6, "dead_foot": "waived"}),
    "mexican-train": ("mexican-train", {}),
}
FULL_TABLES = ("straight-draw", "draw", "chicken-foot", "mexican-train")


@dataclass
class Tally:
    """Each list has one item a hand."""

    plays: list[int] = field(default_factory=list)
    moved: list[int] = field(default_factory=list)
    connectors: list[int] = field(default_factory=list)
    pixels: dict[Shape, list[float]] = field(default_factory=lambda: {s: [] for s in SHAPES})
    longest_connector: float = 0


def hand_of(rules: Rules, seed: int) -> list[View]:
    """A spectator's views of a hand of random moves, but for wasting no way on in Matador."""
    match, chance = bonepile.Match(rules, seed=seed), random.Random(seed)
    views = [match.view(None)]
    while not match.hand_over:
        moves = match.legal_moves()
        match.play(chance.choice([m for m in moves if not is_wasteful(m, rules)] or moves))
        views.append(match.view(None))
    return views


def is_wasteful(move: Move, rules: Rules) -> bool:
    halves = move.halves
    return bool(rules.join_sum and halves and (not halves[1] or sum(halves) == rules.join_sum))


def has_moved(before: Layout, after: Layout, move: Move) -> bool:
    """Whether a play shifted any tile, or put its own anywhere but on its ghost."""
    *old, new = after.tiles
    place = before.ends[move.end] if move.end else before.lead
    assert place
    ghost = place.double if new.first == new.second else place.tile
    return new[:3] != ghost or not set(old) <= set(before.tiles)


def tally_of(rules: Rules, plays: int) -> Tally:
    tally = Tally()
    for seed in count():
        if sum(tally.plays) >= plays and seed >= 4:
            break
        shape = SHAPES[seed % 2]
        arranger = Arranger(shape)
        views = hand_of(rules, seed)
        moves = [event.move for event in views[-1].history]
        made = [move for move in moves if move.tile]
        shown = [views[0], *(v for v, move in zip(views[1:], moves, strict=True) if move.tile)]
        layouts = [arranger.lay_out(view) for view in shown]
        tally.plays.append(len(made))
        tally.moved.append(sum(map(has_moved, layouts, layouts[1:], made)))
        last = layouts[-1]
        # The rails from the engine to the trains are no stand-in for a touch.
        tally.connectors.append(0 if last.rows else len(last.connectors))
        paths = {path for layout in layouts if not layout.rows for path in layout.connectors}
        lengths = [sum(math.dist(*leg) for leg in pairwise(path)) for path in paths]
        tally.longest_connector = max([tally.longest_connector, *lengths])
        width, height = SCREENS[shape]
        tally.pixels[shape].append(min(width / last.bounds.width, height / last.bounds.height))
    return tally


def percent(counts: list[int], plays: list[int]) -> Interval:
    """A share of all plays. Plays of one hand are not independent, so the hand is the sample."""
    share, a_hand = sum(counts) / sum(plays), statistics.fmean(plays)
    samples = [share + (n - share * of) / a_hand for n, of in zip(counts, plays, strict=True)]
    return Interval(*(max(0, 100 * bound) for bound in mean(samples)))


def steadiness(plays: int) -> Iterator[str]:
    yield (
        "| Game | Set | Plays | Plays that move tiles, % | Connectors a 100 tiles "
        "| Longest, in halves | A half on a phone, px | On a desktop, px |"
    )
    yield "|---|---:|---:|---:|---:|---:|---:|---:|"
    for name, (game, options) in GAMES.items():
        for max_pip in SETS:
            tally = tally_of(bonepile.rules(game, max_pip=max_pip, **options), plays)
            phone, desktop = (statistics.median(tally.pixels[shape]) for shape in SCREENS)
            yield (
                f"| {name} | {max_pip} | {sum(tally.plays)} "
                f"| {percent(tally.moved, tally.plays):.1f} "
                f"| {percent(tally.connectors, tally.plays):.1f} "
                f"| {tally.longest_connector:.1f} | {phone:.0f} | {desktop:.0f} |"
            )


def milliseconds(views: list[View], shape: Shape) -> tuple[list[float], float]:
    """For each move with an `Arranger`, and for the last position from scratch; JSON-ready."""
    arranger = Arranger(shape)
    moves = []
    for view in views:
        start = time.perf_counter()
        arranger.lay_out(view).to_dict()
        moves.append(1000 * (time.perf_counter() - start))
    start = time.perf_counter()
    lay_out(views[-1], shape).to_dict()
    return moves, 1000 * (time.perf_counter() - start)


def kilobytes_kept(view: View, shape: Shape) -> float:
    gc.collect()
    tracemalloc.start()
    arranger = Arranger(shape)
    arranger.lay_out(view)
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return kept / 1000


def speed(plays: int) -> Iterator[str]:
    yield (
        "| Table | Tiles | A move, ms | 99th percentile, ms | From scratch, ms | Scratch / move "
        "| Kept, KB | JSON, KB |"
    )
    yield "|---|---:|---:|---:|---:|---:|---:|---:|"
    tables = {game: bonepile.rules(game) for game in FULL_TABLES} | {
        f"{game}, full double-15": bonepile.rules(game, max_pip=15, players=8, hand_size=16)
        for game in FULL_TABLES
    }
    for name, rules in tables.items():
        timings, tiles = [], []
        for seed in range(max(4, plays // 250)):
            views, shape = hand_of(rules, seed), SHAPES[seed % 2]
            # A view works out its history once, and the server needs that anyway.
            tiles.append([sum(bool(e.move.tile) for e in view.history) for view in views][-1])
            lay_out(views[-1], shape)  # Fills the caches that all tables share.
            timings.append(milliseconds(views, shape))
        a_move = [statistics.fmean(moves) for moves, _ in timings]
        scratch = [whole for _, whole in timings]
        slowest = statistics.quantiles([t for moves, _ in timings for t in moves], n=100)[-1]
        sent = json.dumps(lay_out(views[-1], shape).to_dict(), separators=(",", ":"))
        yield (
            f"| {name} | {statistics.fmean(tiles):.0f} | {mean(a_move):.2f} | {slowest:.1f} "
            f"| {geometric_mean(scratch):.1f} | {ratio(scratch, a_move):.0f} "
            f"| {kilobytes_kept(views[-1], shape):.0f} | {len(sent) / 1000:.1f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="How steady, tidy and quick the layout is.")
    parser.add_argument("--plays", type=int, default=10_000, help="for each game and set")
    plays = parser.parse_args().plays
    print(machine())
    for table in (steadiness, speed):
        print()
        for line in table(plays):
            print(line, flush=True)


if __name__ == "__main__":
    main()
