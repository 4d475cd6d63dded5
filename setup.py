"""Compiles the hot modules with mypyc. Where that fails, the same files run interpreted."""

from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGE = Path("src/bonepile")
# Rules and Sight are frozen dataclasses that must pickle, and nothing in them is hot.
INTERPRETED = {"__init__.py", "build.py", "presets.py", "rules.py", "sight.py", "weights.py"}
ENGINE = [
    path
    for folder in ("engine", "bots/inference", "bots/evaluation", "bots/search")
    for path in sorted((PACKAGE / folder).rglob("*.py"))
    if path.name not in INTERPRETED
] + [PACKAGE / "game" / "hand.py"]
# What a server runs for each player at each move. The static site does without this library.
POSITIONS = [
    PACKAGE / folder / f"{name}.py"
    for folder, names in {
        "i18n": "message",
        "game": "board_parts view_dict",
        "present": "changes position",
        "present/layout": "arranger branches choice crowding frame model occupancy snake "
        "trains tree",
        "present/words": "commentary duties events places",
        "service": "state",
    }.items()
    for name in names.split()
]

# A build lacks the run-time dependencies, so it checks the types of the compiled files alone.
MYPY_OPTIONS = ["--config-file=", "--follow-imports=silent"]


def library(name: str, sources: list[Path], level: str) -> list[Extension]:
    """One shared library, and a shim over it for each module."""
    return mypycify(
        [*MYPY_OPTIONS, *map(str, sources)],
        opt_level=level,
        debug_level="0",
        group_name=f"bonepile.{name}",
        target_dir=f"build/{name}",
    )


class AllOrNothing(build_ext):
    """The libraries are built side by side. No shim works without its library."""

    def run(self) -> None:
        self.parallel = True
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"Bonepile will run interpreted: {error}")
            for extension in self.extensions:
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []


setup(
    ext_modules=[*library("_native", ENGINE, "3"), *library("_positions", POSITIONS, "2")],
    cmdclass={"build_ext": AllOrNothing},
)
