"""`bonepile replay`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import (
    AsJson,
    Force,
    HandNumber,
    Record,
    argument,
    check_new_file,
    flag,
    integer,
    refuse_beside,
    refuse_without,
)
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.i18n import msg

HELP = N_(
    "Step through a record, or draw any position of it.\n\n--svg and --json give one position: "
    "the last, unless --hand or --move says otherwise."
)


def replay(
    file: Record,
    picture: Annotated[
        Path | None, argument("PICTURE", N_("Where --svg writes; standard output otherwise."))
    ] = None,
    hand: HandNumber = None,
    move: Annotated[
        int | None, integer(N_("The position after this many of its moves; 0 is the deal."))
    ] = None,
    svg: Annotated[bool, flag("--svg", N_("Draw the position as SVG."))] = False,
    tall: Annotated[bool, flag("--tall", N_("With --svg, fit an upright page."))] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    from bonepile.cli.terminal.replay import Replay
    from bonepile.cli.terminal.saved_games import read_match

    if svg:
        refuse_beside("--svg", {"--json": as_json})
    else:
        refuse_without("--svg", {"--tall": tall, "PICTURE": picture, "--force": force})
    record = Replay(read_match(file))
    if picture is not None:
        # `replay *.json --svg` names a record second, which even --force must spare.
        if picture.suffix.lower() == ".json" or (picture.exists() and picture.samefile(file)):
            raise BonepileError(
                msg("Give one record, and then a name for its picture, not {path}.", path=picture)
            )
        check_new_file(picture, force)
    if svg:
        _draw(record.position(hand, move), tall, picture)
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


def _draw(position: Match, tall: bool, picture: Path | None) -> None:
    from bonepile.present.layout import match_svg

    drawing = match_svg(position, "tall" if tall else "wide")
    # Character references keep names whole whatever the terminal's encoding.
    drawing = drawing.encode("ascii", "xmlcharrefreplace").decode().rstrip() + "\n"
    if picture is None:
        print(drawing, end="")
        return
    try:
        picture.write_text(drawing, encoding="ascii")
    except OSError as error:
        raise BonepileError(
            msg("Cannot write {path}: {reason}.", path=picture, reason=error.strerror), "unwritable"
        ) from error
