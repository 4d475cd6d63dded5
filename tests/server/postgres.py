"""A real PostgreSQL of the tests' own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from scripts.prepare import find_postgres
from tests.server.client import eventually
from tests.tools import require

PASSWORD = "s3cret-word"


class Postgres:
    def __init__(self, fsync="off"):
        """Only a power cut needs `fsync`. What is committed outlasts a kill without it."""
        self._fsync = fsync
        self._programs = Path(require(find_postgres(), "PostgreSQL"))
        # PostgreSQL refuses to run as root, and nobody else may enter root's pytest folders.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="bonepile-postgres-"))
        self._numbers = count()
        self._process = None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        (self._folder / "password").write_text(PASSWORD, encoding="ascii")
        if self._user:
            shutil.chown(self._folder, self._user)
        options = "-D data -U bonepile -A password --pwfile=password -E UTF8 --no-locale --no-sync"
        assert self._launch("initdb", options).wait() == 0, self._log()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)

    def url(self, name="postgres"):
        return f"postgresql://bonepile:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        """Files that have not yet reached the disk are far quicker to delete."""
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def start(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} --unix-socket-directories="
        self._process = self._launch("postgres", f"{options} --fsync={self._fsync}")

        def is_up():
            assert self._process.poll() is None, self._log()
            with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
                return True

        eventually(is_up)

    def stop(self, how=signal.SIGINT):
        self._process.send_signal(how)
        self._process.wait()

    def kill(self):
        """As `kill -9`, of it and of every process that it has started."""
        parent = psutil.Process(self._process.pid)
        parent.suspend()
        children = parent.children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.stop(signal.SIGKILL)

        def has_ended(child):
            with suppress(psutil.NoSuchProcess):
                return child.status() == psutil.STATUS_ZOMBIE
            return True

        eventually(lambda: all(map(has_ended, children)))

    def _launch(self, program, options):
        with (self._folder / "log").open("ab") as log:
            command = [self._programs / program, *options.split()]
            return subprocess.Popen(
                command, cwd=self._folder, user=self._user, stdout=log, stderr=log
            )

    def _log(self):
        return (self._folder / "log").read_text(encoding="utf-8")
