"""Measuring and training bots. Internal: use the commands."""
