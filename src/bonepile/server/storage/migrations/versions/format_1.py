"""Format 1: a table is one row, with all but its hands as JSON in the column `sheet`."""

revision = "1"
down_revision = None


def upgrade() -> None:
    """Nothing to do: a new database is created in the latest format, never in this one."""
