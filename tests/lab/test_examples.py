import re
import subprocess
import sys

import pytest

from tests.lab.arenas import PATIENCE
from tests.tools import ROOT

EXAMPLES = ROOT / "examples"


def example(name, *args, patience=PATIENCE):
    command = [sys.executable, EXAMPLES / name, *args]
    return subprocess.run(command, capture_output=True, text=True, timeout=patience, check=False)


def shares_won(*args, patience=PATIENCE):
    """Before and after learning, each with its interval."""
    done = example("learn_matador.py", *args, patience=patience)
    assert done.returncode == 0, done.stderr
    return [list(map(float, re.findall(r"([\d.]+)%", line))) for line in done.stdout.splitlines()]


def test_a_short_lesson_improves_the_learning_agent():
    (before, _, _), (_, least_after, _) = shares_won("--hands=2000", "--test-deals=300")
    assert least_after > max(before, 50)


@pytest.mark.full
def test_the_learning_agent_comes_to_beat_random():
    (_, _, best_before), (_, least_after, _) = shares_won(patience=1800)
    assert least_after > max(best_before, 55)
