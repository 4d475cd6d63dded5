"""Does the coach measure what it says? Calibration, skill and luck; and how long it takes."""

from __future__ import annotations

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from statistics import fmean, median

import bonepile
from bonepile import Match, Rules, Tile, coach
from bonepile.lab.arena.statistics import Ratio
from intervals import Interval, machine, mean

BANDS = 10
RANKED = ("random", "club", "master")
_MASTER_PLAYOUTS = 3_000


def positions(rules: Rules, seed: int, bots: Sequence[str]) -> Iterator[Match]:
    """One hand of self-play: the match before each move, and after the last."""
    match = Match(rules, seed)
    players = [bonepile.bot(name, seed=seed, playouts=_MASTER_PLAYOUTS) for name in bots]
    while match.turn is not None:
        yield match
        match.play(players[match.turn].choose(match.view(match.turn)))
    yield match


def played(rules: Rules, seed: int, bots: Sequence[str]) -> Match:
    *_, match = positions(rules, seed, bots)
    return match


def calibration(
    rules: Rules, hands: int, bot: str, deals: int, is_told: bool = True
) -> list[tuple[Ratio, Ratio]]:
    """For each band of chances, what was said and what was so. A hand is one sample."""
    bands = [(Ratio(), Ratio()) for _ in range(BANDS)]
    bots = [bot] * rules.players
    for seed in range(hands):
        rng = random.Random(seed)
        guesses = defaultdict(list)
        for match in positions(rules, seed, bots):
            if match.turn is None or rng.random() > 2 / (rules.hand_size * rules.players):
                continue
            view, told = match.view(match.turn), bots if is_told else None
            for other in coach.track(view, bots=told, seed=seed, deals=deals).others:
                held = set(match.view(other.seat).hand)
                for tile, chance in other.chances.items():
                    if 0 < chance < 1:
                        guesses[int(chance * BANDS)].append((chance, tile in held))
                    elif chance != (tile in held):
                        raise AssertionError(f"The tracker was sure of {tile}, and wrong.")
        for band, pairs in guesses.items():
            for ratio, column in zip(bands[band], zip(*pairs, strict=True), strict=True):
                ratio.add(sum(column), len(pairs))
    return bands


def show_calibration(hands: int) -> None:
    runs = [
        ("matador", "club", hands, True),
        ("matador", "expert", hands // 3, True),
        *(("partnership", b, hands, told) for told in (True, False) for b in ("club", "expert")),
        ("mexican-train", "club", hands // 8, True),
    ]
    results = [calibration(bonepile.rules(g), n, bot, 1_500, told) for g, bot, n, told in runs]
    heads = [f"{g}, {n:,} hands of `{b}`{'' if told else ', untold'}" for g, b, n, told in runs]
    print("| Chance given, % |", " | ".join(heads), "|")
    print("|---" * (len(runs) + 1) + "|")
    for band in range(BANDS):
        cells = []
        for said, found in (bands[band] for bands in results):
            share = found.as_share() if found.samples >= 20 else None
            cells.append(
                f"{100 * said.value:.0f} → {Interval(*(100 * (x or 0) for x in share)):.0f}"
                if share
                else ""
            )
        print(f"| {10 * band} to {10 * band + 10} |", " | ".join(cells), "|")


def skill_and_luck(rules: Rules, hands: int, playouts: int) -> dict[str, dict[str, list[float]]]:
    """Each pair of bots plays `hands` deals of its own, changing seats. Figures are in % a hand."""
    found: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in RANKED}
    for number, pair in enumerate(combinations(RANKED, 2)):
        for seed in range(number * hands, (number + 1) * hands):
            bots = pair if seed % 2 else pair[::-1]
            review = coach.review(played(rules, seed, bots), seed=seed + 1, playouts=playouts)
            for name, split in zip(bots, review.splits, strict=True):
                for part in ("result", "own_play", "luck", "guesses"):
                    found[name][part].append(100 * getattr(split, part).chance)
    return found


def show_skill(hands: int) -> None:
    print("| Game | Bot | Hands won | Given away by own play | Luck | Guesses |")
    print("|---|---|---:|---:|---:|---:|")
    for game in ("matador", "straight-block"):
        for name, parts in skill_and_luck(bonepile.rules(game), hands, 2_400).items():
            lost = mean([-one for one in parts["own_play"]])
            luck, guesses = mean(parts["luck"]), mean(parts["guesses"])
            won = fmean(parts["result"])
            print(f"| {game} | `{name}` | {won:.0f} | {lost:.1f} | {luck:+.1f} | {guesses:+.1f} |")


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def show_times(hands: int) -> None:
    print(
        "| Game | Hint, s: median, longest | Tracker, s: longest | Review of a hand, s: longest |"
    )
    print("|---|---:|---:|---:|")
    games = [(name, bonepile.rules(name)) for name in bonepile.GAMES]
    for name, players in (("matador", 2), ("chicken-foot", 8)):
        games.append((f"{name}, double-15", bonepile.rules(name, max_pip=15, players=players)))
    for name, rules in games:
        hints, trackers, reviews = [], [], []
        for seed in range(hands):
            bots = ["club"] * rules.players
            views = [match.view(match.turn) for match in positions(rules, seed, bots)]
            views = [view for view in views if len(view.legal_moves()) > 1]
            for view in views[:: len(views) // 3 + 1]:
                hints.append(_seconds(partial(coach.hint, view)))
                trackers.append(_seconds(partial(coach.track, view)))
            reviews.append(_seconds(partial(coach.review, played(rules, seed, bots))))
        hint = f"{median(hints):.2f}, {max(hints):.2f}"
        print(f"| {name} | {hint} | {max(trackers):.2f} | {max(reviews):.1f} |", flush=True)
    rng = random.Random(0)
    tiles = [Tile(high, low) for high in range(16) for low in range(high + 1)]
    trains = {
        "1,000 random hands of 15": [rng.sample(tiles[:91], 15) for _ in range(1000)],
        "the hardest 15 tiles": [[tile for tile in tiles[:21] if not tile.is_double]],
        "the whole double-15 set": [tiles],
    }
    print()
    for name, some in trains.items():
        longest = max(_seconds(partial(coach.best_train, hand, hand[0].high)) for hand in some)
        print(f"Best train for {name}: {1000 * longest:.0f} ms at most")


def main() -> None:
    parts = {
        "calibration": (show_calibration, 600),
        "skill": (show_skill, 150),
        "times": (show_times, 1),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--hands", type=int)
    arguments = parser.parse_args()
    show, usual_hands = parts[arguments.part]
    print(machine(), end="\n\n")
    show(arguments.hands or usual_hands)


if __name__ == "__main__":
    main()
