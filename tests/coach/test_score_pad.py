import random
import re

import pytest

import bonepile
from bonepile import AmbiguousMoveError, BonepileError
from bonepile.coach.score_pad import Entry, score_pad
from bonepile.coach.score_pad_form import pad_form
from tests.coach.hands import NAMES
from tests.game.playing import house_rules


def entry_for(rules, match, as_tiles):
    """What the players would tell the scorer, giving only what the form asks for."""
    result, form, view = match.results[-1], pad_form(rules), match.view(None)
    out = next(
        (seat for seat in (result.winner, *result.went_out) if seat in result.went_out), None
    )
    left = [
        " ".join(map(str, tiles)) if as_tiles and tiles else str(pips)
        for tiles, pips in zip(result.tiles_left, result.pips, strict=True)
    ]
    if not (form.asks_block_pips if out is None else form.asks_pips):
        left = [""] * rules.players
    lead = next(event.move.tile for event in view.history if event.move.tile)
    codes = {"lead-bonus": "lead-bonus" if lead.is_double else "lead-bonus-twice"}
    items = [
        (rules.side_of(one.side[0])[0], codes.get(one.kind, one.kind), one.points)
        for event in view.history
        for one in event.items
    ]
    return Entry(
        left,
        out,
        [
            sum(n for seat, kind, n in items if seat in side and kind in ("ends", "out"))
            for side in rules.sides
        ],
        blocker=form.blocker and result.blocker,
        leader=form.leader and result.leader,
        ending_bonus=next((kind for _, kind, _ in items if kind in form.endings), None),
        bonuses=[(side, kind) for side, kind, _ in items if kind in form.bonuses],
    )


@pytest.mark.parametrize("game", bonepile.GAMES)
@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(n, marks=pytest.mark.full) for n in range(3, 30))]
)
def test_the_pad_scores_a_match_as_the_engine_does(game, seed):
    rng = random.Random(f"{game} {seed}")
    rules = bonepile.rules(game, **house_rules(game, rng) if seed else {})
    match, names, entries = bonepile.Match(rules, seed), list("ABCDEFGHIJ"[: rules.players]), []
    while not match.is_over and len(entries) < 30:
        match.next_hand() if match.hand_over else match.play(rng.choice(match.legal_moves()))
        if match.hand_over:
            entries.append(entry_for(rules, match, as_tiles=seed % 2))
    pad = score_pad(rules, names, entries)
    totals = [tuple(result.scores[side[0]] for side in rules.sides) for result in match.results]
    assert [row.totals for row in pad.rows] == totals
    assert (pad.verdict is not None) == match.is_over
    named = set(re.findall(r"\b[A-J]\b", pad.verdict or ""))
    assert named == {names[seat] for seat in match.winners}


@pytest.mark.parametrize(
    ("typed", "pips"),
    [
        ("10 12", 22),
        ("10, 12", 22),
        ("6 4", 10),
        ("20+12", 32),
        ("27 18", 45),
        ("1-0 2-1", 4),
        ("64", 64),
    ],
)
def test_bare_numbers_are_pips(typed, pips):
    (row,) = score_pad(bonepile.rules("draw"), NAMES[:2], [Entry(["", typed], out=0)]).rows
    assert row.points == (pips, 0)


def test_numbers_too_large_for_one_tile_that_also_read_as_tiles_are_asked_about():
    with pytest.raises(AmbiguousMoveError, match="pips or tiles") as refusal:
        score_pad(bonepile.rules("draw"), NAMES[:2], [Entry(["", "20 12"], out=0)])
    assert refusal.value.choices == ("20+12", "2-0 2-1")


def test_a_first_puerto_rican_hand_won_by_capicua_scores_both_bonuses():
    entry = Entry(["", "10", "12", "10"], out=0, ending_bonus="capicua")
    assert score_pad(bonepile.rules("puerto-rican"), NAMES, [entry]).rows[0].points == (232, 0)


def test_in_six_love_a_loss_at_five_wipes_the_scores():
    entries = [Entry([""] * 4, out=seat) for seat in (0, 2, 0, 0, 2, 1)]
    *_, fifth, sixth = score_pad(bonepile.rules("jamaican"), NAMES, entries).rows
    assert (fifth.totals, sixth.totals) == ((5, 0), (0, 0))


def test_a_correction_that_ends_the_match_sooner_leaves_later_entries_uncounted():
    entries = [Entry(["", "60+45"], out=0), Entry(["9", ""], out=1)]
    pad = score_pad(bonepile.rules("draw"), NAMES[:2], entries)
    assert [row.points for row in pad.rows] == [(105, 0)]
    assert pad.verdict.startswith("North wins the match with")
    assert pad.next_label is None


@pytest.mark.parametrize(
    ("game", "entry", "message"),
    [
        ("draw", Entry(["", ""], 0), "Hand 1: Give the pips or the tiles that East was left with"),
        ("draw", Entry(["5", "9"], 0), "went out has nothing"),
        ("draw", Entry(["6-4", "4-6"]), "6-4 is listed twice"),
        ("draw", Entry(["9-4", "3"]), "double-six"),
        ("draw", Entry(["169", "0"]), "the whole set counts 168"),
        ("draw", Entry(["1"]), "each of the 2 players"),
        ("draw", Entry(["1", "2"], None, [5, 0]), "Nothing is scored"),
        ("all-fives", Entry(["1", "2"], None, [7, 0]), "multiple of five"),
        ("all-fives", Entry(["1", "2"], None, [100, 100]), "two cannot"),
        ("fives-and-threes", Entry(["", ""], 0, [62, 0]), "reached exactly"),
        ("draw", Entry(["", "5"], 0, ending_bonus="capicua"), "no bonus"),
        ("chicken-foot", Entry(["9-9", "2"]), "engine"),
    ],
)
def test_an_entry_that_cannot_be_is_refused_with_its_cause(game, entry, message):
    with pytest.raises(BonepileError, match=message):
        score_pad(bonepile.rules(game, players=2), NAMES[:2], [entry])
