"""What the coach's pages can ask. A server's worker and a browser's both call `answer`."""

from bonepile.service.coach.jobs import JOBS, answer
from bonepile.service.coach.positions import at_table

__all__ = ["JOBS", "answer", "at_table"]
