"""Matches, views, outcomes, notation and records. Internal: import from `bonepile`."""
