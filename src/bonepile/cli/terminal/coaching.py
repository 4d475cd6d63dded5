"""The hint and the tile tracker, in the terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.text import Text

from bonepile.cli.terminal import colours as ink
from bonepile.cli.terminal.screen import Screen
from bonepile.game.phrases import counted, half_name, listed
from bonepile.game.tile import Tile
from bonepile.game.view import View

if TYPE_CHECKING:
    from bonepile.coach import Candidate, Hint, Holding, Tracker, TrainPlan

HELP = {"hint": "weigh your moves", "tracker": "count the tiles, and guess who holds them"}
_MOST_CANDIDATES = 6
_MOST_GUESSES = 12


def answer(screen: Screen, command: str, view: View) -> None:
    from bonepile import coach
    from bonepile.coach.advice import own_train

    if command == "tracker":
        show_tracker(screen, coach.track(view))
        return
    show_hint(screen, coach.hint(view, names=screen.names))
    if train := own_train(view):
        show_train(screen, train)


def show_hint(screen: Screen, hint: Hint) -> None:
    shown = hint.candidates[:_MOST_CANDIDATES]
    screen.say()
    screen.say(f" {'Move':<14}{'Wins the hand':<16}Points", "dim")
    for rank, one in enumerate(shown):
        note = "best" if rank == 0 else "about as good" if one.is_close else ""
        row = f" {one.move!s:<14}{chance_text(one):<16}{_points_text(one):<14}{note}"
        screen.say(row, "" if rank else "bold")
        ink.hanging(screen.console, "   ", Text(" ".join(one.reasons), "dim"))
    if rest := len(hint.candidates) - len(shown):
        screen.say(f" {counted(rest, 'other move')} did less well.", "dim")
    basis = f"From {hint.deals:,} deals that fit what you have seen, with 95% margins."
    screen.say(f" {'Every tile is known, so this is exact.' if hint.is_exact else basis}", "dim")


def chance_text(one: Candidate) -> str:
    margin = f" +/-{100 * one.chance_margin:.0f}" if one.chance_margin else ""
    return f"{one.chance:.0%}{margin}"


def _points_text(one: Candidate) -> str:
    return f"{one.points:+.1f}" + (f" +/-{one.points_margin:.1f}" if one.points_margin else "")


def show_train(screen: Screen, plan: TrainPlan) -> None:
    screen.say()
    if not plan.train:
        screen.say(" No tile of yours fits your own train.")
        return
    _tiles(screen, "Best train" if plan.is_exact else "Good train", plan.train)
    if plan.spare:
        _tiles(screen, "Spare", plan.spare)


def show_tracker(screen: Screen, tracker: Tracker) -> None:
    screen.say()
    _tiles(screen, "Down", tracker.down)
    _tiles(screen, "Unseen", tracker.unseen)
    screen.say()
    rows: dict[str, Iterable[int]] = {
        "Number": range(len(tracker.numbers)),
        "Yours": (count.held for count in tracker.numbers),
        "Unseen": (count.unseen for count in tracker.numbers),
    }
    for label, cells in rows.items():
        row = f" {label:<10}{''.join(f'{cell:>3}' for cell in cells)}"
        screen.say(row, "dim" if label == "Number" else "")
    if matadors := tracker.matadors:
        screen.say(
            f" Matadors    {matadors.down} down, {matadors.held} yours, {matadors.unseen} unseen"
        )
    for other in tracker.others:
        _holding(screen, other)


def _holding(screen: Screen, other: Holding) -> None:
    lacks = [*map(half_name, other.lacks), *["matador"] * other.lacks_matador]
    known = f", and no {listed(lacks)}" if lacks and other.tiles else ""
    screen.say()
    ink.hanging(
        screen.console,
        " ",
        f"{screen.names[other.seat]} has {counted(other.tiles, 'tile')}{known}.",
    )
    likeliest = sorted(other.chances.items(), key=lambda item: -item[1])[:_MOST_GUESSES]
    guesses = [ink.tile(*tile) + Text(f" {_share(p)}") for tile, p in likeliest if p]
    if guesses:
        label = Text(f" {'Likeliest':<11}", "dim")
        ink.put(screen.console, ink.flowed(label, guesses, screen.console.width, "  "))


def _share(chance: float) -> str:
    return "sure" if chance == 1 else f"{min(max(chance, 0.01), 0.99):.0%}"


def _tiles(screen: Screen, label: str, tiles: Iterable[Tile | tuple[int, int]]) -> None:
    pieces = [ink.tile(*tile) for tile in tiles] or [Text("none")]
    ink.put(screen.console, ink.flowed(Text(f" {label:<11}", "dim"), pieces, screen.console.width))
