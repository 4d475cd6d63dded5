"""The kinds of point that decide between moves. Puzzles and habits are sorted by them."""

from __future__ import annotations

from typing import NamedTuple

from bonepile.i18n import Message, msg, msg_in


class Theme(NamedTuple):
    title: Message
    habit: Message
    """The mistake of overlooking it."""
    advice: Message


THEMES = {
    "matadors": Theme(
        msg("Saving matadors"),
        msg("Spending a matador early"),
        msg("A matador fits anywhere, so keep it for a turn when nothing else does."),
    ),
    "blanks": Theme(
        msg("Locking with blanks"),
        msg("Misjudging a lock"),
        msg("A blank locks its end. Count who holds the matadors before you make or open a lock."),
    ),
    "blocking": Theme(
        msg("Shutting out the opponent"),
        msg("Opening an end for the opponent"),
        msg("Leave numbers that the next player has drawn or passed on, or that are nearly gone."),
    ),
    "next-play": Theme(
        msg("Keeping a play"),
        msg("Leaving yourself short of plays"),
        msg("Before you lay a tile, look at what you could lay next."),
    ),
    "scoring": Theme(
        msg("Taking points"),
        msg("Missing points on offer"),
        msg("Work out the count after each play that you have, before you choose one."),
    ),
    "defence": Theme(
        msg("Giving no points away"),
        msg("Setting up the opponent's score"),
        msg("Leave a count on which few unseen tiles can score."),
    ),
    "doubles": Theme(
        msg("Shedding doubles"),
        msg("Holding doubles too long"),
        msg("A double fits only one number, so lay it while you can."),
    ),
    "pips": Theme(
        msg("Shedding pips"),
        msg("Keeping costly tiles"),
        msg("What is left in your hand counts against you, so be rid of the costliest tiles."),
    ),
    "train": Theme(
        msg("Building a train"),
        msg("Neglecting your train"),
        msg("Plan the longest run for your own train, and spend the other tiles elsewhere."),
    ),
    "ending": Theme(
        msg("Steering the ending"),
        msg("Misjudging the ending"),
        msg("Count the pips: close the game when you hold few, and keep it open when you do not."),
    ),
}


def theme_title(theme: str | None) -> Message:
    """None stands for a position that no single fact decides."""
    return THEMES[theme].title if theme in THEMES else msg_in("theme", "Looking ahead")
