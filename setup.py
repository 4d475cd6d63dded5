"""Compiles the hot modules with mypyc. Where that fails, the same files run interpreted."""

from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGE = Path("src/bonepile")
# Rules and Sight are frozen dataclasses that must pickle, and nothing in them is hot.
INTERPRETED = {"__init__.py", "build.py", "presets.py", "rules.py", "sight.py", "weights.py"}
HOT = [
    str(path)
    for folder in ("engine", "bots/inference", "bots/evaluation", "bots/search")
    for path in sorted((PACKAGE / folder).rglob("*.py"))
    if path.name not in INTERPRETED
] + [str(PACKAGE / "game" / "hand.py")]

# A build lacks the run-time dependencies, so it checks the types of the compiled files alone.
MYPY_OPTIONS = ["--config-file=", "--follow-imports=silent"]


class AllOrNothing(build_ext):
    """Each module is a shim over one shared library, which is built first. No shim works alone."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"Bonepile will run interpreted: {error}")
            self.extensions = []


setup(
    ext_modules=mypycify([*MYPY_OPTIONS, *HOT], opt_level="3", group_name="bonepile._native"),
    cmdclass={"build_ext": AllOrNothing},
)
