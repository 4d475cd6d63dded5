"""A real `bonepile serve` on loopback, for tests and benchmarks."""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

BONEPILE = (sys.executable, "-c", "from bonepile.cli.main import main; main()")
PATIENCE = 60


class ServerProcess:
    """Starts on a free port, and on the same one after `kill` or `stop`.

    `port=None` leaves the choice to the server, as a user would.
    """

    def __init__(
        self,
        data: Path,
        *,
        pace: float = 0,
        limits: Mapping[str, int] | None = None,
        args: Sequence[str] = (),
        port: int | None = 0,
    ) -> None:
        self.data = Path(data)
        self.port = port
        self.url = ""
        self._args = [f"--pace={pace}", *args]
        self._args += [f"--limit={name}={value}" for name, value in (limits or {}).items()]
        self._scratch = tempfile.TemporaryDirectory(prefix="bonepile-server-")
        self._log = Path(self._scratch.name, "output")
        self._log.touch()
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int:
        assert self._process is not None
        return self._process.pid

    @property
    def output(self) -> str:
        """All that it has printed and logged, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self) -> Self:
        earlier = len(self.output)
        command = [*BONEPILE, "serve", "--no-browser", f"--data={self.data}", *self._args]
        command += [] if self.port is None else [f"--port={self.port}"]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + PATIENCE
        ready = re.compile(r"running at (http://\S+:(\d+)).*Ctrl-C", re.DOTALL)
        while not (found := ready.search(self.output, earlier)):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output[earlier:]}")
            time.sleep(0.02)
        self.url = found[1]
        self.port = None if self.port is None else int(found[2])
        return self

    def kill(self) -> None:
        """As `kill -9`."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def stop(self) -> None:
        if self._process is not None:
            self._process.terminate()
            try:
                self._process.wait(PATIENCE)
            finally:
                self.kill()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._scratch.cleanup()
