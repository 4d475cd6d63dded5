"""Save a database of this release's format, which every later release must open.

python -m tests.server.save_database

Run it after adding a migration. The tokens beside it open nothing but that file's tables.
"""

import json
import tempfile
from pathlib import Path

import bonepile
from bonepile.server.admin.copies import back_up
from bonepile.server.storage.schema import FORMAT
from tests.server.client import DEAL, Caller, dealt_pair, finish_hand, mover_and_other, ok
from tests.server.inside import serving

STATE = ("version", "phase", "commitment", "fairness", "chat", "practice", "ended_early", "rematch")
CHAT = ("number", "person", "name", "text")
VIEW = ("hand", "legal_moves", "scores", "turn", "tile_counts", "hand_number")


def parties(http):
    for number, game in enumerate(bonepile.GAMES):
        long = (
            {"max_pip": 6}
            if bonepile.rules(game).is_round_game
            else {"target": 500, "teams": False}
        )
        north, south = dealt_pair(http, game=game, rules=long)
        ok(south.act("chat", text="Good luck \U0001f063"))
        finish_hand(north, south)
        north.ready()
        if number % 3:
            south.ready()
            mover_and_other(north, south)[0].move()
        if number == 1:
            ok(north.act("end"))
            ok(south.post("rematch"))
        yield north, south
    lesson = Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6", "1-0@6-6"])
    ok(lesson.post("transfer"))
    lesson.invite("West", watch=True)
    yield (lesson,)
    yield (Caller.create(http, "human", "local", deals=[DEAL], names=["North", "South"]),)


def described(players):
    state = players[0].state()
    state["chat"] = [{key: line[key] for key in CHAT} for line in state["chat"]]
    return {
        "id": state["id"],
        "game": state["game"],
        "tokens": [player.token for player in players],
        "state": {key: state[key] for key in STATE},
        "view": {key: state["view"][key] for key in VIEW},
    }


if __name__ == "__main__":
    target = Path(__file__).parent / "databases" / f"format-{FORMAT}.db"
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as client:
        lines = [json.dumps(described(players)) for players in parties(client)]
        back_up(Path(folder), target)
    target.with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
