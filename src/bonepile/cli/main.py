"""The entry point: finds the command, and turns every kind of bad input into one message."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

import bonepile
from bonepile.cli import output
from bonepile.cli.exit_status import BAD_INPUT, FAILED, INTERRUPTED
from bonepile.cli.help import N_, CommandGroup, Subcommand, UsageError, cause_of
from bonepile.cli.language import system_language, take_language
from bonepile.errors import BonepileError
from bonepile.game.phrases import quoted
from bonepile.i18n import msg, speaking

# Each is a module that is quick to import, with a function of the same name and its HELP.
COMMANDS: tuple[str, ...] = (
    "serve",
    "play",
    "rules",
    "replay",
    "review",
    "advise",
    "puzzle",
    "score",
    "me",
    "mine",
    "verify",
    "arena",
    "bench",
    "backup",
    "restore",
    "copy",
    "seat",
    "remove",
)

_OWN_OPTIONS = ("-h", "--help", "--version")
_HELP = N_("Play, learn and study dominoes. With no command, open the site in your browser.")
_SLOW_ENGINE = msg(
    "Bonepile's engine is running interpreted, so the bots are slower and weaker. "
    "To compile it, install a C compiler and then Bonepile again."
)


def _show_version(wanted: bool) -> None:
    if wanted:
        form = "compiled" if bonepile.COMPILED else "interpreted"
        print(f"bonepile {bonepile.__version__} ({form})")
        raise typer.Exit


def _before_any_command(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help=N_("Show the version.")
        ),
    ] = False,
) -> None:
    if not bonepile.COMPILED:
        output.warn(_SLOW_ENGINE)


def build_app(args: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        cls=CommandGroup,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help=_HELP)(_before_any_command)
    for name in [args[0]] if args[0] in COMMANDS else COMMANDS:
        module = import_module(f"bonepile.cli.{name}")
        app.command(name, cls=Subcommand, help=module.HELP)(getattr(module, name))
    return app


def _with_command(args: Sequence[str]) -> list[str]:
    """Plain `bonepile` is `bonepile serve`, options and all. `help COMMAND` is `COMMAND --help`."""
    if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
        return ["serve", *args]
    return [*args[1:2], "--help"] if args[0] == "help" else list(args)


def run(args: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    with speaking(system_language()):
        try:
            code, args = take_language(args)
        except BonepileError as error:
            output.warn(error.message)
            return BAD_INPUT
    with speaking(code):
        return _run(_with_command(args))


def _run(args: list[str]) -> int:
    try:
        if args[0] not in (*COMMANDS, *_OWN_OPTIONS):
            raise UsageError(msg("There is no command {given}.", given=quoted(args[0])))
        command = typer.main.get_command(build_app(args))
        status = command.main(args, prog_name="bonepile", standalone_mode=False)
    except BonepileError as error:
        output.warn(error.message)
        return BAD_INPUT
    except typer.TyperException as error:
        topic = f"bonepile {args[0]}" if args[0] in COMMANDS else "bonepile"
        output.warn(msg("{cause} See '{command} --help'.", cause=cause_of(error), command=topic))
        return BAD_INPUT
    except OSError as error:
        output.warn(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
        return BAD_INPUT if error.filename else FAILED
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    return status if isinstance(status, int) else 0


def main() -> NoReturn:
    output.tolerate_any_encoding()
    status = run(sys.argv[1:])
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError as error:
        # A closed pipe, as `head` leaves, needs no message.
        if not isinstance(error, BrokenPipeError) and status != FAILED:
            output.warn(f"{error.strerror}.")
        # Python would try the flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = FAILED
    sys.exit(status)
