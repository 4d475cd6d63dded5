"""Does the coach say why? How often a clear gap gets a reason, and which habits it names."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice

import bonepile
from bonepile import Match, Move, View, coach
from bonepile.coach.hints import Candidate
from bonepile.coach.progress import Progress, progress, summarise
from intervals import machine

FAMILIES = {
    "Matador": ("matador", "matador-nine", "block-matador"),
    "Draw and Block": ("draw", "block", "straight-draw", "straight-block"),
    "Scoring in play": ("all-fives", "five-up", "fives-and-threes"),
    "Partners and regional": (
        "partnership",
        "dominican",
        "puerto-rican",
        "cuban",
        "jamaican",
        "cut-throat",
    ),
    "Mexican Train": ("mexican-train",),
    "Chicken Foot": ("chicken-foot",),
}
Habit = Callable[[View, list[Move]], Move | None]


def choices(games: tuple[str, ...]) -> Iterator[View]:
    """Every third position with a choice, from `club` against itself in each game by turns."""
    for seed in count():
        match, bot = Match(bonepile.rules(games[seed % len(games)]), seed), bonepile.bot("club")
        places = count(seed)
        while match.turn is not None:
            view = match.view(match.turn)
            if len(view.legal_moves()) > 1 and next(places) % 3 == 0:
                yield view
            match.play(bot.choose(view))


def clearly_worse(views: Iterator[View], playouts: int) -> Iterator[Candidate]:
    for view in views:
        best, *others = coach.hint(view, playouts=playouts).candidates
        for other in others:
            if not other.is_close:
                assert not set(other.reasons) & set(best.reasons)
                yield other


def show_reasons(positions: int, playouts: int) -> None:
    print("| Family | Positions | Clearly worse moves | Given a reason that separates |")
    print("|---|---:|---:|---:|")
    for family, games in FAMILIES.items():
        worse = clearly_worse(islice(choices(games), positions), playouts)
        told = Counter(other.theme is not None for other in worse)
        share = told[True] / told.total()
        print(f"| {family} | {positions:,} | {told.total():,} | {share:.1%} |", flush=True)


def spends_matadors(view: View, plays: list[Move]) -> Move | None:
    return next((one for one in plays if one.tile and one.tile.weight in (0, 7)), None)


def holds_doubles(view: View, plays: list[Move]) -> Move | None:
    return next((one for one in plays if one.tile and not one.tile.is_double), None)


def passes_up_points(view: View, plays: list[Move]) -> Move | None:
    return next((one for one in plays if not _after(view, one).history[-1].points), None)


def opens_ends(view: View, plays: list[Move]) -> Move | None:
    """Leaves the numbers that most unseen tiles answer."""
    unseen = coach.track(view, deals=1).unseen

    def answers(move: Move) -> int:
        needs = {end.needs for end in _after(view, move).ends}
        return sum(not needs.isdisjoint(tile) for tile in unseen)

    return max(plays, key=answers)


def neglects_train(view: View, plays: list[Move]) -> Move | None:
    def run_left(move: Move) -> int:
        after, own = _after(view, move), view.seat or 0
        return len(coach.best_train(after.hand, after.ends[own].number).train) + (
            move.end == f"t{own}"
        )

    return min(plays, key=run_left)


def _after(view: View, move: Move) -> View:
    return View(replace(view.sight, moves=(*view.sight.moves, move.code)))


HABITS: list[tuple[str, dict[str, int], Habit | None, str | None]] = [
    ("matador", {}, spends_matadors, "matadors"),
    ("straight-block", {}, holds_doubles, "doubles"),
    ("straight-draw", {}, opens_ends, "blocking"),
    ("all-fives", {}, passes_up_points, "scoring"),
    ("mexican-train", {"max_pip": 9, "players": 2}, neglects_train, "train"),
]


def progress_of(rules: bonepile.Rules, habit: Habit | None, hands: int, playouts: int) -> Progress:
    """Seat 0 is `club` but for its habit, or with no habit `master`. The others are `club`."""
    summaries = []
    for seed in range(hands):
        match, club = Match(rules, seed), bonepile.bot("club")
        own = club if habit else bonepile.bot("master", seed=seed, playouts=playouts)
        while match.turn is not None:
            view = match.view(match.turn)
            move = (club if match.turn else own).choose(view)
            plays = [one for one in view.legal_moves() if one.tile]
            if habit and plays and not match.turn:
                move = habit(view, sorted(plays, key=lambda one: one != move)) or move
            match.play(move)
        summaries.append(summarise(coach.review(match, playouts=playouts).hands, 0))
    return progress(summaries)


def show_habits(hands: int, playouts: int) -> None:
    print("| Game | Player | Given away a move, % | Habits named, the costliest first |")
    print("|---|---|---:|---|")
    for game, options, habit, _ in HABITS:
        for played in (habit, None):
            found = progress_of(bonepile.rules(game, **options), played, hands, playouts)
            player = played.__name__.replace("_", " ") if played else "`master`"
            cost = f"{100 * found.cost:.1f} ±{100 * found.margin:.1f}"
            named = ", ".join(f"{one.theme} ({one.count})" for one in found.habits) or "none"
            print(f"| {game} | {player} | {cost} | {named} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["reasons", "habits"])
    parser.add_argument("--positions", type=int, default=1_000, help="for each family")
    parser.add_argument("--hands", type=int, default=40, help="for each player")
    parser.add_argument("--playouts", type=int)
    arguments = parser.parse_args()
    print(machine(), end="\n\n")
    if arguments.part == "reasons":
        show_reasons(arguments.positions, arguments.playouts or 1_000)
    else:
        show_habits(arguments.hands, arguments.playouts or 2_000)


if __name__ == "__main__":
    main()
