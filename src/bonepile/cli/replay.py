"""`bonepile replay`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from bonepile.cli import output
from bonepile.cli.options import AsJson, Record, whole
from bonepile.errors import BonepileError
from bonepile.game.match import Match


def replay(
    file: Record,
    picture: Annotated[
        Path | None,
        typer.Argument(metavar="PICTURE", help="Where --svg writes; standard output otherwise."),
    ] = None,
    hand: Annotated[
        int | None,
        typer.Option(metavar="N", parser=whole, help="Which hand or round; the first is 1."),
    ] = None,
    move: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            parser=whole,
            help="The position after this many of its moves; 0 is the deal.",
        ),
    ] = None,
    svg: Annotated[bool, typer.Option("--svg", help="Draw the position as SVG.")] = False,
    tall: Annotated[bool, typer.Option("--tall", help="With --svg, fit an upright page.")] = False,
    as_json: AsJson = False,
) -> None:
    """Step through a record, or draw any position of it.

    --svg and --json give one position: the last, unless --hand or --move says otherwise.
    """
    from bonepile.cli.terminal.replaying import Replay

    if svg and as_json:
        raise BonepileError("--svg cannot be used with --json.")
    if not svg and (tall or picture):
        raise BonepileError(f"{'--tall' if tall else 'A second file'} goes only with --svg.")
    record = Replay(Match.load(file))
    if svg:
        _draw(record.position(hand, move), tall, picture, file)
    elif as_json:
        output.print_json(_described(record.position(hand, move)))
    else:
        record.show(hand, move)


def _described(position: Match) -> dict[str, object]:
    views = [position.view(seat) for seat in range(position.rules.players)]
    return position.view(None).to_dict() | {
        "players": position.players,
        "hands": [[str(tile) for tile in view.hand] for view in views],
        "legal_moves": [str(move) for move in position.legal_moves()],
    }


def _draw(position: Match, tall: bool, picture: Path | None, source: Path) -> None:
    from bonepile.present.layout import match_svg

    drawing = match_svg(position, "tall" if tall else "wide")
    # Character references keep names whole whatever the terminal's encoding.
    drawing = drawing.encode("ascii", "xmlcharrefreplace").decode().rstrip() + "\n"
    if picture is None:
        print(drawing, end="")
        return
    try:
        if picture.exists() and picture.samefile(source):
            raise BonepileError("The picture would replace the record. Name another file.")
        picture.write_text(drawing, encoding="ascii")
    except OSError as error:
        raise BonepileError(f"Cannot write {picture}: {error.strerror}.", "unwritable") from error
