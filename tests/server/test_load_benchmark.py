import subprocess
import sys

import pytest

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
