"""`--help` and mistakes in a command line, in the reader's language. Typer has only English."""

from __future__ import annotations

from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from bonepile.game.phrases import quoted
from bonepile.i18n import Message, language, msg, msg_in, one_of
from bonepile.i18n.catalogues import translations


def N_(text: str) -> str:  # noqa: N802
    """gettext's usual mark for a text that is translated later, here when help is shown."""
    return text


class CommandGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter, ["COMMAND"])
        summaries = [
            (name, _translated(command.help).partition("\n\n")[0])
            for name, command in self.commands.items()
        ]
        _write_section(formatter, msg("Commands"), summaries)


class Subcommand(TyperCommand):
    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if extra := super().parse_args(ctx, args):
            raise UsageError(msg("{given} is one argument too many.", given=quoted(extra[0])))
        return extra

    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [each for each in self.params if each.param_type_name == "argument"]
        _write_help(self, ctx, formatter, list(map(_in_usage, arguments)))


class UsageError(typer.TyperException):
    def __init__(self, message: Message) -> None:
        super().__init__(str(message))


def cause_of(error: typer.TyperException) -> Message | str:
    """Typer keeps the kinds of its errors private, so they are told apart by their fields."""
    if isinstance(error, typer.BadParameter) and error.param is not None:
        if not error.message:
            return msg("{name} is missing.", name=_name(error.param))
        return msg(
            "Invalid value for '{name}': {cause}", name=_name(error.param), cause=error.message
        )
    option = getattr(error, "option_name", None)
    if option is None:
        return error.format_message()
    if not hasattr(error, "possibilities"):
        return msg("{option} lacks its value, or has one that it does not take.", option=option)
    if error.possibilities:
        similar = one_of(sorted(error.possibilities))
        return msg("There is no option {option}. Try {similar}.", option=option, similar=similar)
    return msg("There is no option {option}.", option=option)


def _write_help(command: Any, ctx: Any, formatter: Any, arguments: list[str]) -> None:
    usage = " ".join([ctx.command_path, "[OPTIONS]", *arguments])
    formatter.write_text(str(msg("Usage: {command}", command=usage)))
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(_translated(command.help))
    rows: dict[str, list[tuple[str, str]]] = {"argument": [], "option": []}
    for parameter in command.params:
        if not parameter.hidden:
            rows[parameter.param_type_name].append((_heading(parameter), _about(parameter)))
    rows["option"] += [
        ("--language CODE", str(msg("The language to use, in place of your system's."))),
        ("-h, --help", str(msg("Show this help."))),
    ]
    _write_section(formatter, msg("Arguments"), rows["argument"])
    _write_section(formatter, msg_in("command line", "Options"), rows["option"])


def _write_section(formatter: Any, title: Message, rows: list[tuple[str, str]]) -> None:
    if rows:
        with formatter.section(str(title)):
            formatter.write_dl(rows)


def _translated(text: str | None) -> str:
    return translations(language()).gettext(text) if text else ""


def _name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return str(parameter.opts[0])
    return str(parameter.metavar or parameter.name.upper())


def _in_usage(argument: Any) -> str:
    name = _name(argument) + "..." * (argument.nargs < 0)
    return name if argument.required else f"[{name}]"


def _heading(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return _name(parameter)
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {parameter.metavar or 'VALUE'}"


def _about(parameter: Any) -> str:
    sentences: list[object] = [_translated(parameter.help)]
    if parameter.default and parameter.show_default and parameter.default is not True:
        sentences.append(msg("The default is {value}.", value=parameter.default))
    if parameter.envvar:
        sentences.append(msg("{variable} sets it too.", variable=parameter.envvar))
    return " ".join(map(str, sentences))
