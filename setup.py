"""Compiles the hot modules with mypyc. Where that fails, the same files run interpreted."""

from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

PACKAGE = Path("src/bonepile")
# Rules and Sight are frozen dataclasses that must pickle, and nothing in them is hot.
INTERPRETED = {"__init__.py", "build.py", "presets.py", "rules.py", "sight.py"}
HOT = [
    str(path)
    for folder in ("engine", "bots/core")
    for path in sorted((PACKAGE / folder).glob("*.py"))
    if path.name not in INTERPRETED
]

# A build lacks the run-time dependencies, so it checks the types of the compiled files alone.
MYPY_OPTIONS = ["--config-file=", "--follow-imports=silent"]

extensions = mypycify([*MYPY_OPTIONS, *HOT], opt_level="3", group_name="bonepile._native")
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions)
