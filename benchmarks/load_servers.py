"""The servers of the load benchmark, and what they use of the machine. Needs Linux."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

_THIS_CHECKOUT = Path(__file__).parents[1]
# All the players share one address here, which a real crowd would not.
_PER_ADDRESS = ("requests_per_second", "connections_per_address", "new_tables_per_hour")


class Site:
    """One or more servers on one database, with their default settings."""

    def __init__(
        self, checkout: Path = _THIS_CHECKOUT, database: str | None = None, servers: int = 1
    ) -> None:
        self.database = database
        self.ports: list[int] = []
        self._source = checkout.resolve() / "src"
        self._count = servers
        self._folder = tempfile.TemporaryDirectory()
        self._processes: list[subprocess.Popen[str]] = []
        self._postmaster: psutil.Process | None = None

    def __enter__(self) -> Self:
        self.kill_and_start()
        if self.database:
            import psycopg

            with psycopg.connect(self.database) as connection:
                self._postmaster = psutil.Process(connection.info.backend_pid).parent()
        return self

    def __exit__(self, *_: object) -> None:
        self._kill()
        self._folder.cleanup()

    def kill_and_start(self) -> None:
        self._kill()
        command = [sys.executable, "-m", "bonepile", "serve", "--no-browser", "--port=0"]
        command += [f"--data={self._folder.name}", *(f"--limit={n}=999999" for n in _PER_ADDRESS)]
        environment = os.environ | {"PYTHONPATH": str(self._source)}
        environment["BONEPILE_DATABASE"] = self.database or ""
        for _ in range(self._count):
            process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
            self._processes.append(process)
            found = process.stdout and re.search(r":(\d+)", process.stdout.readline())
            assert found, "The server did not start."
            self.ports.append(int(found[1]))

    def cpu_seconds(self) -> float:
        """Of every thread of the servers, but not of their bots."""
        return sum(_cpu_seconds(process.pid) for process in self._processes)

    def database_cpu_seconds(self) -> float:
        if self._postmaster is None:
            return 0
        ended = sum(self._postmaster.cpu_times()[2:4])
        living = [self._postmaster, *self._postmaster.children()]
        return ended + sum(_cpu_seconds(process.pid) for process in living)

    def peak_megabytes(self) -> float:
        """Of the servers and their children, each at its own peak."""
        servers = [psutil.Process(process.pid) for process in self._processes]
        family = [member for server in servers for member in (server, *server.children())]
        reports = [Path(f"/proc/{member.pid}/status").read_text() for member in family]
        return sum(int(text.partition("VmHWM:")[2].split()[0]) for text in reports) * 1024 / 1e6

    def _kill(self) -> None:
        for process in self._processes:
            with process:
                process.kill()
        self._processes, self.ports = [], []


def _cpu_seconds(pid: int) -> float:
    """The scheduler counts in nanoseconds, where the usual figure is in hundredths of a second."""
    total = 0
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            total += int((thread / "schedstat").read_text().split()[0])
    return total / 1e9
