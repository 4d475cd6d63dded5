"""What the manual shows of the product, one fact a line.

`python -m tests.promises.surface` adds the facts that the manual has come to show.
"""

import asyncio
import inspect
import re
import tempfile
from dataclasses import fields
from functools import cache
from pathlib import Path

import pyspiel
import typer
from fastapi.routing import iter_route_contexts

import bonepile
from bonepile import client, coach
from bonepile.bots import BOTS
from bonepile.cli.main import build_app
from bonepile.lab import arena, openspiel, pettingzoo, training
from bonepile.server.app import create_app
from bonepile.server.settings import Limits, Settings
from scripts.prepare import pyproject
from tests.tools import ROOT

SNAPSHOT = Path(__file__).with_name("surface.txt")
FOR_DEVELOPERS = ("architecture", "benchmarks")


def promised():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def current():
    return {*library(), *games(), *commands(), *routes(), *research()}


def signature(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = []
    for place, parameter in enumerate(parameters):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield f"python {name} takes any keyword"
            continue
        how = "by keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"in place {place}"
        if parameter.default is parameter.empty:
            required.append(parameter.name)
        else:
            default = "..." if callable(parameter.default) else repr(parameter.default)
            yield f"python {name} takes {parameter.name}={default} {how}"
    yield f"python {name} requires ({', '.join(required)})"


def members(name, kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("bonepile")]
    for member in {key for base in own for key in (*vars(base), *inspect.get_annotations(base))}:
        value = getattr(kind, member, None)
        if member.startswith("_"):
            continue
        if inspect.isfunction(value) or inspect.ismethod(value):
            yield from signature(f"{name}.{member}", value)
        else:
            yield f"python {name}.{member}"
    # Only Bonepile makes the rest, so their constructors are no promise.
    if issubclass(
        kind, bonepile.Match | bonepile.Tile | bonepile.BonepileError | client.RemoteSeat
    ):
        yield from signature(name, kind)


def library():
    public = {name: getattr(bonepile, name) for name in bonepile.__all__}
    public |= {f"coach.{name}": getattr(coach, name) for name in coach.__all__}
    public |= {f"client.{name}": getattr(client, name) for name in client.__all__}
    for name, value in public.items():
        yield f"python {name}"
        if inspect.isclass(value):
            yield from members(name, value)
        elif callable(value):
            yield from signature(name, value)


def research():
    yield from signature("bonepile.lab.pettingzoo.env", pettingzoo.env)
    yield from signature("bonepile.lab.arena.arena", arena.arena)
    for module in (pettingzoo, openspiel, arena):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield f"python {path}"
            if inspect.isclass(value):
                yield from members(path, value)
    parameters = pyspiel.load_game("python_bonepile").get_type().parameter_specification
    yield from (f"openspiel python_bonepile takes {k}={v!r}" for k, v in parameters.items())
    flags = re.findall(r"--[a-z]+", training.command_line().format_usage())
    yield from (f"command python -m bonepile.lab.training {flag}" for flag in flags)
    extras = pyproject()["project"]["optional-dependencies"]
    yield from (f"extra {name}" for name in extras if name != "dev")


def games():
    yield from (f"bot {name}" for name in BOTS)
    for game in bonepile.GAMES:
        yield f"game {game}"
        rules = bonepile.rules(game)
        yield from (f"option {name} of {rules.family} games" for name in rules.options)
    view = bonepile.Match(bonepile.rules(), seed=0).view(0)
    yield from (f"view key {key}" for key in view.to_dict())


def commands():
    yield from (f"limit {limit.name}" for limit in fields(Limits))
    root = typer.main.get_command(build_app(["--help"]))
    for name, command in {"bonepile": root, **root.commands}.items():
        yield f"command {name}"
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        yield from (f"command {name} argument {place}" for place in range(len(arguments)))
        options = [p for p in command.params if p not in arguments]
        yield from (f"command {name} {flag}" for p in options for flag in p.opts + p.secondary_opts)


def routes():
    with tempfile.TemporaryDirectory() as data:
        app = create_app(Settings(data=Path(data)))
        asyncio.run(app.state.registry.database.close())
    for route in iter_route_contexts(app.routes):
        for method in route.methods or ["WebSocket"]:
            yield f"route {route.path} {method}"


@cache
def manual(*pages):
    paths = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    chosen = [p for p in paths if (p.stem in pages if pages else p.stem not in FOR_DEVELOPERS)]
    return "\n".join(path.read_text(encoding="utf-8") for path in chosen)


@cache
def words_in_code(text):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))))


def about(owner):
    """The part of the manual where a class's members or a function's parameters would be named."""
    if owner.startswith("bonepile.lab."):
        return manual("arena" if ".arena" in owner else "research")
    if owner.startswith("coach"):
        return manual("coach")
    if owner.startswith("client"):
        return manual("own-bot")
    if owner == "Rules":
        return manual("library", "rules")
    text, name = re.sub(r'"\w+":', "", manual("library")), owner.partition(".")[0]
    title = "Errors" if name.endswith("Error") else name
    sections = [part for part in text.split("\n## ") if part.startswith(f"{title}\n")]
    paragraphs = re.split(r"\n\n|\n(?=\|)", text)
    return "\n".join(sections + [part for part in paragraphs if name in words_in_code(part)])


def about_command(name):
    """The options that all commands share, and each section that names this one."""
    sections = re.split(r"\n##? ", manual())
    typed = "python -m bonepile.lab" if name == "python" else f"bonepile {name}"
    named = [part for part in sections if typed in part or part.startswith(f"{name}\n")]
    return "\n".join([manual("commands").partition("\n## ")[0], *named])


def is_in_manual(fact):
    kind, subject, *rest = fact.split()
    if kind == "route":
        short = subject.removeprefix("/api/tables/{id}") or subject
        text = manual() if short == subject else manual("protocol")
        return rest != ["HEAD"] and re.search(rf"[`… ]{re.escape(short)}[`? ]", text) is not None
    if kind == "python":
        owner, _, name = subject.rpartition(".")
        text = about(subject if owner in ("", "coach", "client") else owner)
        parameters = {rest[1].partition("=")[0]} if "=" in fact else set()
        return {name, *parameters} <= {w.strip("-").replace("-", "_") for w in words_in_code(text)}
    if kind == "command":
        name = rest[-1] if rest and rest[-1].startswith("-") else subject
        return name in words_in_code(about_command(subject))
    name = {"view": rest, "openspiel": rest[1:]}.get(kind, [subject])[-1].partition("=")[0]
    return name in words_in_code(manual()) or kind == "extra"


if __name__ == "__main__":
    facts = promised() | set(filter(is_in_manual, current()))
    SNAPSHOT.write_text("\n".join(sorted(facts)) + "\n", encoding="utf-8")
