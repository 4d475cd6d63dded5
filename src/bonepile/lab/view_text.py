"""Views as plain text, for the research adapters."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from bonepile.game.tile import Tile, tiles_of
from bonepile.game.view import View
from bonepile.present.words.commentary import Commentary


def face_up(views: Sequence[View], names: Sequence[str]) -> str:
    """The table and every hand, for a person who watches. Takes each seat's view."""
    view = views[0]
    words = Commentary(view, names, second_person=False)
    lines = [f"{view.rules.game}. {words.stage()}. Boneyard: {view.boneyard_count}."]
    lines += [
        f"{name} ({score}): {_tiles(seen.hand)}"
        for name, score, seen in zip(names, view.scores, views, strict=True)
    ]
    lines += [words.event(event) for event in view.history[-1:]]
    if not view.hand_over:
        lines += [f"  {words.end(end)}" for end in view.ends]
    lines.append(words.match_result() or words.turn())
    return "\n".join(lines)


def recollection(view: View) -> str:
    """All that a seat has seen of one hand, on one line."""
    sight = view.sight
    moves = " ".join(
        f"{event.move}={event.drawn}" if event.drawn else str(event.move) for event in view.history
    )
    text = f"{dealt_text(sight.dealt)}; leader {view.leader}; moves {moves}"
    if view.result:
        text += f"; left {' / '.join(map(_tiles, view.result.tiles_left))}"
    return text


def dealt_text(codes: Iterable[int]) -> str:
    return f"dealt {_tiles(tiles_of(codes))}"


def _tiles(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles))
