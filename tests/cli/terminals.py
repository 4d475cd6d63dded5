"""Real processes and real pseudo-terminals."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pexpect

COMMAND = [sys.executable, "-m", "bonepile"]
PATIENCE = 60
PROMPT = "\n> "
WIPE = "\x1b[H\x1b[2J\x1b[3J"


def finished(*args, typed=b"", **env):
    return subprocess.run(
        [*COMMAND, *map(str, args)],
        input=typed,
        capture_output=True,
        env=os.environ | env,
        timeout=PATIENCE,
        check=False,
    )


@contextmanager
def terminal(*args, **env):
    child = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *map(str, args)],
        env=os.environ | env,
        encoding="utf-8",
        timeout=PATIENCE,
        dimensions=(24, 80),
    )
    child.delaybeforesend = None
    child.delayafterclose = child.ptyproc.delayafterclose = 0.01
    try:
        yield child
    finally:
        child.close(force=True)


def exit_status(child):
    child.expect(pexpect.EOF)
    return child.wait()


def uncoloured(text):
    return re.sub(r"\x1b\[[0-9;?]*[mhl]", "", text).replace("\r", "")


def tiles_in(text):
    """The tiles drawn in a text, high half first."""
    pairs = re.findall(r"\[(\d+)\|(\d+)\]", uncoloured(text))
    return [tuple(sorted(map(int, pair), reverse=True)) for pair in pairs]
