"""How long a page of "My games" takes for a player with 100 finished games, and with 10,000.

python benchmarks/history.py
"""

from __future__ import annotations

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx

import bonepile
from bonepile.server.folder import database_in
from bonepile.server.storage import opening
from bonepile.server.storage import tables as stored
from bonepile.tables import creation, dealing, leaving, seating
from bonepile.tables.changes import changed
from bonepile.tables.table import Table
from intervals import geometric_mean, interleaved, machine, ratio

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.server.process import ServerProcess

SIZES = (100, 10_000)


def finished_game(player: str, number: int) -> Table:
    def play(table: Table) -> None:
        host, _ = seating.admit(table, "North", None, player)
        creation.seat_everybody(table, host, ["human", "club"], [None, None])
        dealing.deal_next(table)
        leaving.resign(table, 0)

    now = time.time() - number
    rules = bonepile.rules(("matador", "draw", "block")[number % 3])
    return changed(creation.empty_table(rules, now), play, now)[0]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder)) as server,
        httpx.Client(base_url=server.url) as http,
    ):

        def trial(size: int) -> Callable[[], float]:
            made = http.post("/api/players").json()
            engine = opening.connect(database_in(Path(folder)))
            with engine.begin() as connection:
                for number in range(size):
                    stored.insert(connection, finished_game(made["id"], number))
            engine.dispose()

            def milliseconds() -> float:
                began = time.perf_counter()
                page = http.get(
                    "/api/me/tables", headers={"Authorization": f"Bearer {made['key']}"}
                )
                assert len(page.json()["tables"]) == 20
                return 1000 * (time.perf_counter() - began)

            return milliseconds

        few, many = interleaved({str(size): trial(size) for size in SIZES}, 100).values()
    print(machine())
    print(f"Milliseconds: {geometric_mean(few):.1f} and {geometric_mean(many):.1f}")
    print(f"Ratio: {ratio(many, few):.2f}")


if __name__ == "__main__":
    main()
