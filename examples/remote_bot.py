"""Plays a match on a running `bonepile serve`, over HTTP, with the standard library alone.

python remote_bot.py http://127.0.0.1:PORT                   a new table, against a bot
python remote_bot.py http://127.0.0.1:PORT --join BKTW-RMPX  an open seat at somebody's table
"""

from __future__ import annotations

import argparse
import json
import secrets
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

SECONDS_BETWEEN_POLLS = 0.25
NAME = "Remote bot"


def choose(view: dict[str, Any]) -> str:
    """The heaviest tile. A move reads `6-4`, `3-1@6-4`, `draw`, `pass` or `stop`."""

    def weight(move: str) -> int:
        tile = move.partition("@")[0]
        return sum(map(int, tile.split("-"))) if "-" in tile else -1

    moves: list[str] = view["legal_moves"]
    return max(moves, key=weight)


def call(url: str, body: object = None, token: str | None = None) -> Any:
    """A POST if there is a body, and otherwise a GET."""
    request = Request(url, None if body is None else json.dumps(body).encode())
    request.add_header("Content-Type", "application/json")
    if token:
        request.add_header("Authorization", f"Bearer {token}")
    with urlopen(request, timeout=60) as answer:
        return json.load(answer)


def play(table: str, token: str) -> Any:
    """Returns the table's last state."""
    state = call(table, token=token)
    while state["phase"] != "over":
        try:
            if state["phase"] != "playing" and not state["seats"][state["seat"]]["ready"]:
                ready = {"hand": state["next_hand"], "entropy": secrets.token_hex(16)}
                state = call(f"{table}/ready", ready, token)
                continue
            if state["view"] and state["view"]["legal_moves"]:
                move = {"version": state["version"], "move": choose(state["view"])}
                state = call(f"{table}/moves", move, token)
                continue
        except HTTPError as error:
            if error.code not in (409, 429, 503):  # Stale, too fast or busy: look again.
                raise
        time.sleep(SECONDS_BETWEEN_POLLS)
        state = call(table, token=token)
    return state


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("server", help="the address that `bonepile serve` prints")
    parser.add_argument("--game", default="matador")
    parser.add_argument("--against", default="heavy", metavar="BOT")
    parser.add_argument("--join", metavar="CODE", help="a table's code")
    arguments = parser.parse_args()
    tables = f"{arguments.server.rstrip('/')}/api/tables"
    try:
        if arguments.join:
            table = f"{tables}/{quote(arguments.join)}"
            seat = call(f"{table}/join", {"name": NAME})
        else:
            wanted = {"game": arguments.game, "seats": ["human", arguments.against], "name": NAME}
            seat = call(tables, wanted)
            table = f"{tables}/{seat['id']}"
        state = play(table, seat["token"])
    except HTTPError as error:
        sys.exit(f"The server refused: {error.read().decode(errors='replace')}")
    except (OSError, ValueError) as error:
        sys.exit(f"No Bonepile server answers at {arguments.server}: {error}")
    print(f"Table {state['id']} is over. I had seat {state['seat']}: {state['view']['scores']}.")


if __name__ == "__main__":
    main()
