"""Which form of the engine is running."""

from bonepile.engine import board as board

COMPILED = not board.__file__.endswith((".py", ".pyc"))
