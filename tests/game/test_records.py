"""Records as editors save them, and broken ones."""

import json
import os
import random

import pytest

import bonepile
from bonepile import Match, RecordError
from bonepile.game.record import files
from tests.game.playing import positions, state


@pytest.fixture
def match():
    """Two finished hands of Draw, between players whose names are not ASCII."""
    started = Match(bonepile.rules("draw", target=500), seed=3, players=["Nörd", "南 \U0001f031"])
    *_, finished = positions(started, random.Random(3), most_hands=2)
    return finished


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def refusal_of(path, content):
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    with pytest.raises(RecordError) as caught:
        Match.load(path)
    return caught.value


def test_a_record_holds_every_option_and_the_whole_boneyard_but_no_seed(match):
    record = match.to_record()
    assert list(record) == ["format", "version", "game", "rules", "players", "hands"]
    assert record["rules"] == match.rules.options
    assert [len(hand["deal"]["boneyard"]) for hand in record["hands"]] == [14, 14]


def test_rules_players_and_boneyard_are_optional():
    hand = {"deal": {"hands": ["66 65 64 63 62 61 60", "55 54 53 52 51 50 44"]}, "moves": ["66"]}
    match = Match.from_record({"format": "bonepile", "version": 1, "game": "draw", "hands": [hand]})
    assert (match.rules, match.turn) == (bonepile.rules("draw"), 1)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_record_reads_the_same_however_an_editor_saves_it(match, path, encoding):
    text = json.dumps(match.to_record(), ensure_ascii=False, indent="\t", sort_keys=True)
    path.write_bytes(f"\n{text}\n".replace("\n", "\r\n").encode(encoding))
    assert state(Match.load(path)) == state(match)


def test_unknown_keys_and_tiles_the_other_way_round_make_no_difference(match):
    record = match.to_record() | {"event": {"round": 1}}
    for hand in record["hands"]:
        deal = hand["deal"]
        hand["comment"] = deal["comment"] = "good"
        deal["hands"] = [[tile[::-1] for tile in tiles] for tiles in deal["hands"]]
        deal["boneyard"] = [tile[::-1] for tile in deal["boneyard"]]
        hand["moves"] = [
            move[2::-1] + move[3:] if "-" in move else move.upper() for move in hand["moves"]
        ]
    assert state(Match.from_record(record)) == state(match)


def test_whole_numbers_may_be_written_with_a_point(match, path):
    path.write_text(json.dumps(json.loads(json.dumps(match.to_record()), parse_int=float)))
    assert state(Match.load(path)) == state(match)


def test_fairness_is_kept(match):
    record = match.to_record()
    record["hands"][0]["fairness"] = {"commitment": "c", "secret": "s", "entropy": ["a", "b"]}
    assert Match.from_record(record).to_record() == record


def test_a_seed_given_with_a_record_deals_the_hands_to_come(match):
    resumed = Match.from_record(match.to_record(), seed=3)
    resumed.next_hand()
    match.next_hand()
    assert state(resumed) == state(match)


def changed(record, where, value):
    *steps, last = where
    holder = record
    for step in steps:
        holder = holder[step]
    holder[last] = value(holder) if callable(value) else value
    return record


SECOND = ("hands", 1)


@pytest.mark.parametrize(
    ("where", "value", "pattern"),
    [
        (["format"], "pgn", "not a Bonepile record"),
        (["version"], 2, "version 2, from a newer Bonepile"),
        (["version"], "1", "must be 1, not the text '1'"),
        (["game"], "chess", "The record's rules: There is no game called 'chess'"),
        (["rules"], [], '"rules" must be an object'),
        (["rules", "players"], 9, "The record's rules: players must be 2 to 4"),
        (["rules", "target"], 1, "Hand 2: The match was over before this hand"),
        (["players"], ["North"], '"players" must be a list of 2 names'),
        (["hands"], [], "has no hands"),
        (SECOND, None, "Hand 2: A hand must be an object"),
        ([*SECOND, "deal"], None, 'Hand 2: A deal needs "hands"'),
        ([*SECOND, "deal", "boneyard", 0], lambda tiles: tiles[1], r"Hand 2: \d-\d is .* twice"),
        ([*SECOND, "deal", "hands", 1], lambda hands: hands[1][1:], "Hand 2: Each player is dealt"),
        ([*SECOND, "deal", "hands", 0, 0], "six", "Hand 2: Cannot read 'six' as a tile"),
        ([*SECOND, "moves"], "6-6", 'Hand 2: "moves" must be a list'),
        ([*SECOND, "moves", 0], "pass", r"Hand 2, move 1 \('pass'\): The hand begins with a lead"),
        ([*SECOND, "moves", 2], lambda moves: moves[0], "Hand 2, move 3 .* already on the table"),
        ([*SECOND, "moves", 1], 64, r"Hand 2, move 2 \(64\): Cannot read"),
        ([*SECOND, "moves"], lambda hand: [*hand["moves"], "pass"], "This hand is over"),
        (["hands", 0, "moves"], [], "Hand 2: The hand before it is not finished"),
        ([*SECOND, "fairness"], {"secret": "s"}, 'Hand 2: "fairness" needs'),
    ],
)
def test_a_broken_record_is_refused_with_the_place_and_the_cause(match, where, value, pattern):
    with pytest.raises(RecordError, match=pattern):
        Match.from_record(changed(match.to_record(), where, value))


@pytest.mark.parametrize("ensure_ascii", [False, pytest.param(True, marks=pytest.mark.full)])
def test_a_file_cut_off_anywhere_says_so(match, path, ensure_ascii):
    whole = json.dumps(match.to_record(), ensure_ascii=ensure_ascii).encode()
    for length in range(1, 600):
        assert "cut off" in refusal_of(path, whole[:length]).message, whole[:length]


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (b"", "not-json", "empty"),
        (b'{\n"format": bonepile}', "not-json", "line 2, column 11"),
        ('{"players": ["Nörd"]}'.encode("latin-1"), "not-json", "not UTF-8 or UTF-16"),
        (b"\n```json\n{}\n```", "not-json", "begins with '```json'"),
        (b"9" * 5000, "not-json", "far too long"),
        (b"[]", "not-a-record", "not a Bonepile record"),
        (b"[" * 200 + b"]" * 200, "too-deep", "nested too deeply"),
        (b"[" * 1_000_000, "too-deep", "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_record(path, content, code, words):
    error = refusal_of(path, content)
    assert error.code == code
    assert words in error.message


def test_a_missing_file_and_a_folder_are_named(match, path):
    for unreadable in (path, path.parent):
        with pytest.raises(RecordError, match="Cannot read"):
            Match.load(unreadable)
    with pytest.raises(RecordError, match="Cannot write"):
        match.save(path / "below" / "nothing.json")


def test_any_name_can_be_saved(path):
    match = Match(bonepile.rules(), players=["\ud83d", '"\\\n'])
    match.save(path)
    assert Match.load(path).players == match.players


def test_a_failed_save_leaves_the_earlier_file_and_no_litter(match, path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    match.save(path)
    before = state(match)
    match.undo()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RecordError, match="No space left"):
        match.save(path)
    assert state(Match.load(path)) == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_saving_again_keeps_a_link_and_a_private_mode(match, path):
    path.touch(mode=0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    match.save(link)
    assert link.is_symlink()
    assert (path.stat().st_mode & 0o777, state(Match.load(path))) == (0o600, state(match))


@pytest.mark.skipif(os.name == "nt", reason="named pipes are POSIX's")
def test_saving_to_a_pipe_writes_into_it_and_leaves_it_a_pipe(path):
    match = Match(bonepile.rules(), seed=1)
    os.mkfifo(path)
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        match.save(path)
        assert path.is_fifo()
        assert json.load(pipe) == match.to_record()


def test_what_is_too_large_to_load_is_not_saved(match, path, monkeypatch):
    match.save(path)
    monkeypatch.setattr(files, "LARGEST_FILE", path.stat().st_size - 1)
    assert refusal_of(path, path.read_bytes()).code == "too-large"
    path.write_text("earlier")
    with pytest.raises(RecordError, match="too large"):
        match.save(path)
    assert path.read_text() == "earlier"


def test_a_record_too_large_to_upload_still_loads_from_a_file(path):
    match = Match(bonepile.rules(), seed=1, players=["N" * files.LARGEST_UPLOAD, "South"])
    match.save(path)
    assert Match.load(path).players == match.players
    with pytest.raises(RecordError, match="over 5 MB"):
        files.parse_json(path.read_bytes())


def test_a_file_can_be_written_only_if_it_is_new(path):
    files.write_json(path, [1], replace=False)
    with pytest.raises(RecordError) as refusal:
        files.write_json(path, [2], replace=False)
    assert (refusal.value.code, files.read_json(path)) == ("exists", [1])


@pytest.mark.skipif(os.name == "nt", reason="modes are POSIX's")
def test_a_private_file_is_private_even_if_the_one_it_replaces_was_not(path):
    files.write_json(path, [1], replace=False, private=True)
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    files.write_json(path, [2], private=True)
    assert path.stat().st_mode & 0o777 == 0o600


def test_who_made_a_move_is_kept_until_that_move_is_undone(match):
    record = match.to_record()
    last = record["hands"][-1]
    last |= {"made_by": {"0": "Club", str(len(last["moves"]) - 1): "Master"}, "taken_back": 2}
    loaded = Match.from_record(record)
    assert loaded.to_record() == loaded.copy().to_record() == record
    loaded.undo()
    assert loaded.to_record()["hands"][-1]["made_by"] == {"0": "Club"}


@pytest.mark.parametrize("note", [{"made_by": ["Club"]}, {"made_by": {"0": 1}}, {"taken_back": -1}])
def test_a_misshapen_note_is_refused_by_name(match, note):
    record = match.to_record()
    record["hands"][1] |= note
    with pytest.raises(RecordError, match=f'Hand 2: "{next(iter(note))}" must'):
        Match.from_record(record)
