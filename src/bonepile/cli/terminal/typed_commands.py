"""The words that can be typed at a prompt, in English or in the reader's language."""

from __future__ import annotations

from bonepile.game.notation.vocabulary import Vocabulary
from bonepile.i18n import Message, msg, msg_in

_WORDS = {
    # Translators: each "typed command" lists words that a player can type, the usual one first.
    "abandon": msg_in("typed command", "abandon"),
    "bot": msg_in("typed command", "bot"),
    "correct": msg_in("typed command", "correct"),
    "counts": msg_in("typed command", "counts"),
    "ends": msg_in("typed command", "ends"),
    "hand": msg_in("typed command", "hand"),
    "help": msg_in("typed command", "help, h, ?"),
    "hint": msg_in("typed command", "hint"),
    "last": msg_in("typed command", "last"),
    "leave": msg_in("typed command", "leave"),
    "moves": msg_in("typed command", "moves"),
    "quit": msg_in("typed command", "quit, q, exit"),
    "rematch": msg_in("typed command", "rematch"),
    "resign": msg_in("typed command", "resign"),
    "return": msg_in("typed command", "return"),
    "rules": msg_in("typed command", "rules"),
    "say": msg_in("typed command", "say"),
    "scores": msg_in("typed command", "scores, score"),
    "table": msg_in("typed command", "table"),
    "tracker": msg_in("typed command", "tracker"),
    "undo": msg_in("typed command", "undo"),
    "yes": msg_in("typed command", "yes, y"),
}
_COMMANDS = Vocabulary(_WORDS)

word = _COMMANDS.spelling
"""What the reader types for a command."""
command_in = _COMMANDS.meaning
"""The English name of the command that a whole line is, or None."""

SHOWING = {
    "table": msg("show every tile on the table"),
    "ends": msg("say what each open end needs"),
    "hand": msg("say which tiles you hold, and which you can play"),
    "counts": msg("say how many tiles everybody holds"),
    "last": msg("say the last move again"),
    "moves": msg("list the moves of this hand"),
    "scores": msg("show the score sheet"),
    "rules": msg("explain the rules in force"),
}
COACHING = {
    "hint": msg("weigh your moves"),
    "tracker": msg("count the tiles, and guess who holds them"),
}


def help_rows(*groups: dict[str, Message]) -> list[tuple[str, Message]]:
    """Each key is a command, or else an example of what to type."""
    rows = (row for group in groups for row in group.items())
    return [(word(typed) if typed in _WORDS else typed, about) for typed, about in rows]
