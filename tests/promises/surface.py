"""The public surface, one fact a line. `python -m tests.promises.surface` adds the new facts."""

import asyncio
import inspect
import re
import tempfile
from pathlib import Path

import pyspiel
import typer
from fastapi.routing import iter_route_contexts

import bonepile
from bonepile import coach
from bonepile.bots import BOTS
from bonepile.cli.main import build_app
from bonepile.lab import openspiel, pettingzoo, training
from bonepile.server.app import create_app
from bonepile.server.settings import Settings
from scripts.prepare import pyproject

SNAPSHOT = Path(__file__).with_name("surface.txt")
# What only the site's own pages fetch. The address of the static files changes with their content.
PARTS_OF_PAGES = ("/static/", "/pictures/", "/new/", "/favicon.ico")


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
            yield f"python {name} takes {parameter.name}={parameter.default!r} {how}"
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
    if issubclass(kind, bonepile.Match | bonepile.Tile | bonepile.BonepileError):
        yield from signature(name, kind)


def library():
    public = {name: getattr(bonepile, name) for name in bonepile.__all__}
    public |= {f"coach.{name}": getattr(coach, name) for name in coach.__all__}
    for name, value in public.items():
        yield f"python {name}"
        if inspect.isclass(value):
            yield from members(name, value)
        elif callable(value):
            yield from signature(name, value)


def research():
    yield from signature("bonepile.lab.pettingzoo.env", pettingzoo.env)
    for module in (pettingzoo, openspiel):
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
        if route.path.startswith(PARTS_OF_PAGES):
            continue
        for method in route.methods or ["WebSocket"]:
            yield f"route {route.path} {method}"


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(sorted(promised() | current())) + "\n", encoding="utf-8")
