import subprocess
import sys

import pytest

from tests.server.postgres import Postgres
from tests.tools import ROOT


@pytest.mark.full
@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_the_load_benchmark_runs_in_a_small_form_and_loses_nothing():
    command = [
        sys.executable,
        "benchmarks/load.py",
        "cost",
        "long",
        "capacity",
        f"--against={ROOT}",
    ]
    command += ["--tables=44", "--bot-tables=2", "--hands=50", "--seconds=4"]
    printed = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    assert printed.count("of 44 moves") == printed.count("as a share of") == 2
    assert printed.endswith("without their last acknowledged move: 0\n")


@pytest.mark.full
@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_it_compares_one_and_two_servers_on_postgresql_with_sqlite():
    with Postgres(fsync="on") as postgres:
        command = [sys.executable, "benchmarks/load.py", "databases", "--seconds=18"]
        command.append(f"--database={postgres.new_database()}")
        done = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True)
    print(done.stdout)
    assert done.stdout.count("database's CPU time a move") == 2
