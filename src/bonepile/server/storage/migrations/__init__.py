"""Alembic's revisions. `opening.py` runs them."""
