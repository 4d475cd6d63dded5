"""The owner's commands, on either database, while a server is using it."""

import re

import pytest

from bonepile.cli.main import run
from tests.server.client import Caller, Player, dealt_pair, ok, refusal
from tests.server.inside import on_both_databases

pytestmark = on_both_databases


@pytest.fixture
def command(tmp_path, database, capsys):
    def call(*args):
        where = f"--database={database}" if database else f"--data={tmp_path}"
        return run([*args, where]), "".join(capsys.readouterr())

    return call


def test_a_lost_seat_is_recovered(serve, command):
    north, south = dealt_pair(serve())
    assert "North, South" in command("seat")[1]
    assert "1  human  South" in command("seat", f"https://example.org/t/{north.id}/?from=chat")[1]
    hand = south.state()["view"]["hand"]
    claim = re.search(r"#claim=(\S+)", command("seat", north.id, "1")[1])[1]
    assert north.invite(claim=claim).state()["view"]["hand"] == hand
    assert refusal(south.get()) == (401, "bad-token")


def test_a_name_and_its_chat_are_removed_from_every_table_as_people_watch(serve, command):
    http = serve()
    rude, host = Player.create(http, "Rude"), Caller.create(http, "human", "human", name="North")
    seat, other = rude.join(host), rude.open("human", "heavy")
    ok(seat.act("chat", text="Rude words"))
    with host.live() as live:
        assert "Rude" in str(live.next())
        assert "1  playing   Rude" in command("remove", host.id)[1]
        assert "from 2 tables" in command("remove", host.id, "1")[1]
        live.when(lambda state: "Rude" not in str(state))
    assert "Rude" not in str([other.state(), rude.request("GET", "/api/me")])
    assert command("remove", host.id, "7")[0] == 2


@pytest.mark.parametrize("has_key", [True, False])
def test_a_removed_player_leaves_and_the_opponent_keeps_the_game(serve, command, has_key):
    host = Caller.create(http := serve(), "human", "human", name="North")
    rude = Player.create(http, "Rude").join(host) if has_key else host.invite("Rude")
    host.ready(), rude.ready()
    assert command("remove", host.id, "1", "--player")[0] == 0
    assert refusal(rude.get())[0] == 401
    state = host.state(words=True)
    assert state["seats"][1]["left"]
    assert "Rude" not in str(state)
