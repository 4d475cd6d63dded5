"""The hint, the best train and the tile tracker, drawn from the JSON that a server sends too."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from rich.text import Text

from bonepile.cli.terminal import colours, lines
from bonepile.cli.terminal.lines import sentences, styled
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.screen import Screen
from bonepile.game.phrases import half_name
from bonepile.game.view import View
from bonepile.i18n import decimal, msg, msg_in, one_of, percent, plural

_MOST_CANDIDATES = 6
_MOST_GUESSES = 12
_LABEL_WIDTH = 10


def ask_coach(
    screen: Screen, question: str, view: View, bots: Sequence[str | None] | None = None
) -> None:
    from bonepile.service import coach

    show_answer(screen, view, coach.at_table(question, view, screen.names, bots))


def show_answer(screen: Screen, view: View, answer: dict[str, Any]) -> None:
    if answer.get("tracker"):
        _show_tracker(screen, answer["tracker"])
    if answer.get("hint"):
        show_hint(screen, view, answer["hint"])
    if answer.get("train"):
        _show_train(screen, answer["train"])


def show_hint(screen: Screen, view: View, hint: dict[str, Any], *, numbered: bool = True) -> None:
    shown = hint["candidates"][:_MOST_CANDIDATES]
    show_candidates(screen, view, shown, numbered=numbered)
    rest = len(hint["candidates"]) - len(shown)
    others = plural(
        "{count} other move did less well.", "{count} other moves did less well.", count=rest
    )
    basis = msg(
        "From {deals} deals that fit what you have seen, with 95% margins.",
        deals=decimal(hint["deals"], 0),
    )
    exact = msg("Every tile is known, so this is exact.")
    screen.say(sentences(rest and others, exact if hint["is_exact"] else basis), "dim", " ")


def show_candidates(
    screen: Screen, view: View, candidates: list[dict[str, Any]], *, numbered: bool = True
) -> None:
    """Best first. Moves are named as in the menu, and numbered as there if it is on the screen."""
    menu = Menu(view)
    labels, texts = zip(*(menu.entry_for(one["move"]) for one in candidates), strict=True)
    columns: list[list[object]] = [["", *labels]] if numbered else []
    columns.append([msg_in("heading", "Move"), *texts])
    if candidates[0]["match_chance"] is not None:
        shares = (percent(one["match_chance"], 1) for one in candidates)
        columns.append([msg("Wins the match"), *shares])
    columns.append([msg("Wins the hand"), *map(chance_text, candidates)])
    columns.append([msg_in("heading", "Points"), *map(_points_text, candidates)])
    heading, *rows = (lines.spaced(r, "  ") for r in zip(*map(lines.aligned, columns), strict=True))
    screen.say()
    screen.say(heading, "dim", "  ")
    for rank, (one, row) in enumerate(zip(candidates, rows, strict=True)):
        note = msg_in("move", "best") if rank == 0 else one["is_close"] and msg("about as good")
        screen.say(f"{row}  {note or ''}", "" if rank else "bold", "  ")
        line = one["line_text"] and msg("It might go on: {moves}", moves=one["line_text"])
        if why := sentences(*one["reasons"], rank == 0 and line):
            screen.say(why, "dim", "     ")


def chance_text(candidate: dict[str, Any]) -> str:
    margin = candidate["chance_margin"]
    return str(percent(candidate["chance"])) + (f" +/-{100 * margin:.0f}" if margin else "")


def _points_text(candidate: dict[str, Any]) -> str:
    margin = candidate["points_margin"]
    points = decimal(candidate["points"], signed=True)
    return f"{points} +/-{decimal(margin)}" if margin else str(points)


def _show_train(screen: Screen, plan: dict[str, Any]) -> None:
    screen.say()
    if not plan["train"]:
        screen.say(msg("No tile of yours fits your own train."), "", " ")
        return
    _tiles(screen, msg("Best train") if plan["is_exact"] else msg("Good train"), plan["train"])
    if plan["spare"]:
        _tiles(screen, msg_in("tiles", "Spare"), plan["spare"])


def _show_tracker(screen: Screen, tracker: dict[str, Any]) -> None:
    screen.say()
    _tiles(screen, msg_in("tiles", "Down"), tracker["down"])
    _tiles(screen, msg_in("tiles", "Unseen"), tracker["unseen"])
    counts = tracker["numbers"]
    rows = [
        (msg_in("on a tile", "Number"), range(len(counts))),
        (msg_in("tiles", "Yours"), [count["held"] for count in counts]),
        (msg_in("tiles", "Unseen"), [count["unseen"] for count in counts]),
    ]
    cells = [[styled(_padded(label), "dim"), *map(styled, numbers)] for label, numbers in rows]
    screen.put([Text(), *lines.grid(cells, screen.console.width)])
    if matadors := tracker["matadors"]:
        told = msg("Matadors: {down} down, {held} yours, {unseen} unseen.", **matadors)
        screen.say(told, "", " ")
    for other in tracker["others"]:
        _show_holding(screen, other)


def _show_holding(screen: Screen, other: dict[str, Any]) -> None:
    name, count = screen.names[other["seat"]], other["tiles"]
    lacks = [*map(half_name, other["lacks"]), *[msg_in("tile", "matador")] * other["lacks_matador"]]
    told = plural(
        "{name} holds {count} tile.", "{name} holds {count} tiles.", name=name, count=count
    )
    if lacks and count:
        told = plural(
            "{name} holds {count} tile, and no {numbers}.",
            "{name} holds {count} tiles, and no {numbers}.",
            name=name,
            count=count,
            numbers=one_of(lacks),
        )
    screen.say()
    screen.say(told, "", " ")
    likeliest = sorted(other["chances"].items(), key=lambda item: -item[1])[:_MOST_GUESSES]
    if guesses := [_tile(tile) + Text(f" {_share(p)}") for tile, p in likeliest if p]:
        screen.labelled(_padded(msg_in("tiles", "Likeliest")), guesses, "  ")


def _share(chance: float) -> object:
    return msg_in("chance", "sure") if chance == 1 else percent(min(max(chance, 0.01), 0.99))


def _tiles(screen: Screen, label: object, tiles: Iterable[str]) -> None:
    screen.labelled(_padded(label), list(map(_tile, tiles)) or [styled(msg_in("tiles", "none"))])


def _tile(text: str) -> Text:
    first, last = map(int, text.split("-"))
    return colours.tile(first, last)


def _padded(label: object) -> str:
    return str(label).ljust(_LABEL_WIDTH)
