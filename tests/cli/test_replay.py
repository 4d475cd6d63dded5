import json
from xml.etree import ElementTree

import pytest

import bonepile
from tests.cli.terminals import PROMPT, exit_status, terminal, tiles_in, uncoloured

HANDS = [
    {"deal": {"hands": [["6-6", "6-1"], ["6-2", "5-5"]]}, "moves": ["6-6", "6-2", "6-1"]},
    {"deal": {"hands": [["3-1", "2-0"], ["4-4", "4-3"]]}, "moves": ["4-4", "draw"]},
]


@pytest.fixture
def record(tmp_path):
    """Two hands, the second unfinished, as Notepad would save them."""
    path = tmp_path / "game.json"
    written = {"format": "bonepile", "version": 1, "game": "draw", "rules": {"hand_size": 2}}
    written |= {"players": ["Nörth", "<b>\x1b[2J"], "hands": HANDS}
    path.write_text(json.dumps(written, ensure_ascii=False), encoding="utf-16")
    return path


def test_a_pipe_gets_every_deal_move_and_result(cli, record):
    status, out, _ = cli("replay", record)
    assert status == 0
    assert tiles_in(out)[:4] == [(6, 6), (6, 1), (6, 2), (5, 5)]
    assert "   3  Nörth played 6-1 on the 6." in out
    assert "Nörth scores the opposing pips: 10." in out
    assert "   2  Nörth drew a tile." in out
    assert "Hand 1, as dealt" not in cli("replay", record, "--hand", 2).out


def test_one_position_shows_the_table_and_every_hand(cli, record):
    out = cli("replay", record, "--hand", 1, "--move", 1).out
    assert tiles_in(out) == [(6, 6), (6, 1), (6, 2), (5, 5)]
    assert "Move 1 of 3. Nörth led 6-6." in out


def test_json_gives_any_position_and_the_last_by_default(cli, record):
    first = json.loads(cli("replay", record, "--json", "--hand", 1, "--move", 0).out)
    assert (first["hands"], first["legal_moves"]) == (HANDS[0]["deal"]["hands"], ["6-6"])
    last = json.loads(cli("replay", record, "--json").out)
    assert (last["hands"][0], last["scores"]) == (["3-1", "2-0", "0-0"], [10, 0])


def test_svg_draws_the_position_that_is_asked_for(cli, record, tmp_path):
    drawings = [cli("replay", record, "--svg", "--hand", 1, "--move", n).out for n in range(4)]
    assert len(set(drawings)) == 4
    picture = ElementTree.fromstring(drawings[1])
    assert picture.tag.endswith("svg")
    assert "Nörth" in "".join(picture.itertext())
    assert cli("replay", record, "--svg", tmp_path / "end.svg", "--hand", 1).out == ""
    assert (tmp_path / "end.svg").read_text() == drawings[3]


def test_a_picture_never_replaces_a_record_and_another_file_only_when_told_to(cli, record):
    second, picture = record.with_name("second.json"), record.with_name("old.svg")
    second.write_bytes(record.read_bytes())
    picture.write_text("old")
    for target in (record, second):
        assert cli("replay", record, target, "--svg", "--force").status == 2
        assert bonepile.Match.load(target).hand_number == 1
    assert "already exists" in cli("replay", record, "--svg", picture).err
    assert picture.read_text() == "old"
    assert cli("replay", record, "--svg", picture, "--force").status == 0
    assert picture.read_text().startswith("<svg")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--hand 0", "--hand must be 1 to 2"),
        ("--hand 1 --move 4", "--move must be 0 to 3"),
        ("--svg --move -1", "--move must be 0 to 2"),
        ("--svg --json", "cannot be used with"),
        ("--tall", "only with --svg"),
    ],
)
def test_a_position_that_is_not_there_is_refused(cli, record, args, cause):
    status, out, err = cli("replay", record, *args.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_a_resignation_is_told_at_the_end_and_play_can_go_on_from_before_it(cli, record):
    match = bonepile.Match.load(record)
    match.resign(0)
    match.save(record)
    assert cli("replay", record).out.count("Nörth resigned.") == 1
    assert "resigned" not in cli("replay", record, "--move", 1).out
    assert cli("play", "--from", record, "--hand-number", 2, "--at", 2).status == 0


def test_a_broken_record_names_the_hand_the_move_and_the_cause(cli, record):
    record.write_text(record.read_text("utf-16").replace('"draw"]', '"3-1"]'), "utf-8")
    status, _, err = cli("replay", record)
    assert status == 2
    assert err.startswith("Hand 2, move 2 ('3-1'): An open 4 needs a 4")


def test_a_terminal_steps_forwards_and_back_across_hands(record):
    steps = [
        ("", "Move 1 of 3"),
        ("e", "Nörth went out."),
        ("", "Move 0 of 2"),
        ("b", "Move 3 of 3"),
        ("p", "nothing before"),
        ("n", "Move 0 of 2"),
        ("2", "Nörth drew 0-0."),
        ("", "no later deal"),
        ("7", "moves 0 to 2"),
        ("counts", "Nörth holds 3 tiles."),
    ]
    with terminal("replay", record) as child:
        child.expect(PROMPT)
        for key, shown in steps:
            child.sendline(key)
            child.expect(PROMPT)
            assert shown in uncoloured(child.before)
        child.sendline("q")
        assert exit_status(child) == 0
