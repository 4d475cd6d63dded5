"""A bot of another release, for the arena: `released:Released,name=expert,playouts=400`.

Run the arena in this folder, with BONEPILE_RELEASE set to the `src` of that release, built.
Both are called `bonepile`, so the other one runs in a process of its own. It thinks by CPU time.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from functools import cache

import bonepile

_BY_CPU_TIME = "import time; time.perf_counter = time.process_time; "


@cache
def _other_release() -> subprocess.Popen[str]:
    environment = os.environ | {"PYTHONPATH": os.environ["BONEPILE_RELEASE"]}
    pipe = subprocess.PIPE
    command = [sys.executable, "-c", _BY_CPU_TIME + "import released; released.answer()"]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)


class Released:
    def __init__(
        self, name: str, seed: int = 0, think: float | None = None, playouts: int | None = None
    ) -> None:
        self.bot = (name, seed, think, playouts)

    def choose(self, view: bonepile.View) -> bonepile.Move | str:
        if len(view.legal_moves()) == 1:
            return view.legal_moves()[0]
        own = [event for event in view.history if event.seat == view.seat]
        held = {*view.hand, *(event.move.tile for event in own if event.move.tile)}
        report = {
            "hand": sorted(map(str, held - {event.drawn for event in own})),
            "moves": [f"draw={e.drawn}" if e.drawn else str(e.move) for e in view.history],
            "seat": view.seat,
            "leader": view.leader,
            "hand_number": view.hand_number,
            "scores": view.sight.opening.scores,
        }
        other = _other_release()
        assert other.stdin
        assert other.stdout
        question = [self.bot, view.rules.game, view.rules.options, report]
        print(json.dumps(question), file=other.stdin, flush=True)
        return str(other.stdout.readline()).strip()


def answer() -> None:
    """Runs in the other release, which may know fewer options."""
    for line in sys.stdin:
        settings, game, options, report = json.loads(line)
        rules = bonepile.rules(game, **{key: options[key] for key in bonepile.rules(game).options})
        print(bonepile.bot(*settings).choose(bonepile.View.from_moves(rules, **report)), flush=True)
