"""The hot parts of the bots. Compiled; no I/O and no text."""
