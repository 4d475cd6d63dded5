"""The figures that an owner watches, for Prometheus and for the log."""

from __future__ import annotations

import logging
from collections.abc import Callable

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, generate_latest

log = logging.getLogger("bonepile")

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Metrics:
    """Of one server."""

    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._gauges: dict[str, Callable[[], int]] = {}
        self._recent: list[float] = []
        self._delays = Histogram(
            "bonepile_move_delay_seconds",
            "From checking a move until it is stored and queued for the sockets.",
            buckets=_BUCKETS,
            registry=self._registry,
        )
        ProcessCollector(registry=self._registry)

    def watch(self, name: str, meaning: str, measure: Callable[[], int]) -> None:
        self._gauges[name] = measure
        Gauge(f"bonepile_{name}", meaning, registry=self._registry).set_function(measure)

    def note_move(self, seconds: float) -> None:
        self._delays.observe(seconds)
        self._recent.append(seconds)

    def page(self) -> bytes:
        return generate_latest(self._registry)

    async def log_recent(self) -> None:
        """One line for the moves since the last. An idle server logs nothing."""
        delays, self._recent = sorted(self._recent), []
        if delays:
            log.info(
                "%s moves=%d delay_median_ms=%.0f delay_p99_ms=%.0f",
                " ".join(f"{name}={measure()}" for name, measure in self._gauges.items()),
                len(delays),
                1000 * delays[len(delays) // 2],
                1000 * delays[len(delays) * 99 // 100],
            )
