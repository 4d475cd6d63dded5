"""Which form of the engine is running."""

from bonepile.engine import table

COMPILED = not table.__file__.endswith((".py", ".pyc"))
