"""Matches, views, notation, records and the words for them. Internal: import from `bonepile`."""
