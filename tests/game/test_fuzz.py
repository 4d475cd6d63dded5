"""Whatever the input, a reader gives a result or a `BonepileError`, and nothing else."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bonepile
from bonepile import BonepileError, Match, RecordError, View
from bonepile.game.record.files import parse_json
from tests.game.playing import amounts, legal, positions, state

pytestmark = amounts(150, 2000)

PIECES = [*"0123456789-|:/,;@=[]() tm\n\0\u2013\u00b2\u0663\U0001f05f\ud800", "12", "draw", "mex"]
HALVES = st.integers(0, 16)
TILES = st.builds("{}-{}".format, HALVES, HALVES)
NEARLY_MOVES = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=10).map("".join),
    st.builds("{}@{}".format, TILES, TILES | HALVES | st.sampled_from(["mex", "t0", "t7"])),
    st.builds("draw={}".format, TILES),
    st.sampled_from(["draw", "pass", "stop"]),
    TILES,
    st.text(),
)
WORDS = st.sampled_from(["none", "all", "one", "lot", "fives", "single", "waived"])
SCALARS = st.one_of(
    st.none(), st.booleans(), HALVES, st.integers(), st.floats(), WORDS, NEARLY_MOVES
)
ANYTHING = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=6
)
GAMES = st.sampled_from(bonepile.GAMES)
OPTIONS = sorted({name for game in bonepile.GAMES for name in bonepile.rules(game).options})


@st.composite
def matches(draw):
    seed, moves = draw(st.integers(0, 99)), draw(st.integers(0, 60))
    match = Match(bonepile.rules(draw(GAMES)), seed=seed)
    for _ in zip(range(moves), positions(match, random.Random(seed)), strict=False):
        pass
    return match


def fuzzed(amount, *strategies):
    """Run the decorated check at once, on this many examples."""
    return lambda check: settings(max_examples=amount)(given(*strategies)(check))()


def test_tiles(amount):
    @fuzzed(amount, NEARLY_MOVES | ANYTHING, st.sampled_from([6, 9, 12, 15]))
    def _(text, max_pip):
        with suppress(BonepileError):
            assert bonepile.parse_tile(text, max_pip).high <= max_pip
        with suppress(BonepileError):
            tiles = bonepile.parse_tiles(text, max_pip)
            assert bonepile.parse_tiles(" ".join(map(str, tiles)), max_pip) == tiles


def test_moves(amount):
    @fuzzed(amount, matches(), st.lists(NEARLY_MOVES | ANYTHING, min_size=1, max_size=4))
    def _(match, texts):
        for text in texts:
            allowed = legal(match)
            with suppress(BonepileError):
                assert str(match.play(text)) in allowed


def test_reports_of_a_real_table(amount):
    reports = st.lists(NEARLY_MOVES, max_size=5)

    @fuzzed(amount, GAMES, reports | reports.map(" ".join) | ANYTHING, st.none() | ANYTHING)
    def _(game, moves, scores):
        with suppress(BonepileError):
            rules = bonepile.rules(game, hand_size=2)
            view = View.from_moves(rules, "5-5 1-0", moves, leader=1, scores=scores)
            assert json.dumps(view.to_dict())


def test_options_that_are_accepted_can_be_played(amount):
    values = HALVES | WORDS | st.booleans() | ANYTHING

    @fuzzed(amount, GAMES, st.dictionaries(st.sampled_from(OPTIONS), values, max_size=3))
    def _(game, options):
        try:
            rules = bonepile.rules(game, **options)
        except bonepile.RulesError:
            return
        *_, match = positions(Match(rules, seed=0), random.Random(0), most_hands=1)
        assert state(Match.from_record(match.to_record())) == state(match)


def test_deals(amount):
    tiles = st.lists(TILES, min_size=1, max_size=1) | ANYTHING
    parts = {"hands": st.lists(tiles, min_size=2, max_size=2) | ANYTHING}
    deals = st.fixed_dictionaries(parts, optional={"boneyard": tiles, "starter": SCALARS})

    @fuzzed(amount, deals | ANYTHING)
    def _(deal):
        with suppress(BonepileError):
            rules = bonepile.rules("draw", max_pip=15, hand_size=1)
            assert Match(rules, deal=deal).view(None).boneyard_count == 134


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def test_records_with_one_part_changed(amount):
    @fuzzed(amount, matches(), st.randoms(use_true_random=True), ANYTHING)
    def _(match, rng, value):
        record = match.to_record()
        holder, key = rng.choice(list(places_in(record))[: rng.choice([30, None])])
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = value
        with suppress(RecordError):
            read = Match.from_record(record)
            assert state(Match.from_record(read.to_record())) == state(read)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_files_with_some_bytes_changed(amount, encoding):
    whole = json.dumps(Match(bonepile.rules(), seed=0).to_record()).encode(encoding)

    @fuzzed(amount, st.integers(0, len(whole)), st.integers(0, len(whole)), st.binary(max_size=4))
    def _(start, length, damage):
        with suppress(RecordError):
            read = Match.from_record(parse_json(whole[:start] + damage + whole[start + length :]))
            assert read.legal_moves()
