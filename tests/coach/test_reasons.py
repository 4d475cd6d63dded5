import json
import re

import pytest

import bonepile
from bonepile import View, coach
from bonepile.i18n import speaking
from tests.coach.hands import NAMES, finished, positions, rules_of
from tests.pseudo import untranslated

BOTH_THREES = ("4-0 3-2 5-0 5-2 3-3 2-0 4-3", "6-6 2-5@6-6 1-3@6-6 2-3@2-5 6-1@1-3")


def test_the_best_move_opens_with_its_point_and_a_worse_one_with_what_it_lacks():
    view = View.from_moves(bonepile.rules("matador"), *BOTH_THREES, seat=1)
    best, *others = coach.hint(view, names=NAMES[:2], playouts=4000).candidates
    assert str(best.move) == "4-3@6-1"
    assert best.reasons[0] == "Makes both ends 3, so that fewer tiles fit."
    assert best.reasons[1].startswith("North then has no play in ")
    (twin,) = [one for one in others if str(one.move) == "4-3@2-3"]
    assert (
        "Leaves 10 unseen tiles that North could play, against 6 after the best move."
        in twin.reasons
    )


def test_a_lock_is_explained_by_who_holds_the_matadors():
    rules = bonepile.rules("matador", hand_size=5, lead="lot")
    view = View.from_moves(rules, "6-1 5-2 3-0 4-3 2-2", "6-1 0-0@6 5-2@0 5-4@2")
    reasons = {str(one.move): one.reasons for one in coach.hint(view, playouts=1000).candidates}
    assert "Locks an end with a blank, and you hold the last matador." in reasons["3-0@5-4"]


def test_where_no_fact_tells_two_moves_apart_the_coach_says_so(monkeypatch):
    monkeypatch.setattr("bonepile.coach.reasons.contrasts.Comparer.contrasts", lambda *_: [])
    view = View.from_moves(bonepile.rules("matador"), *BOTH_THREES, seat=1)
    best, *_, worst = coach.hint(view, playouts=2000).candidates
    assert "no one fact" in best.reasons[0]
    assert (worst.reasons[0][:11], worst.theme) == ("No one fact", None)


class After:
    """What is so after a move, read from the real match with every tile known."""

    def __init__(self, before, move):
        self.seat, self.rules, self.before = before.turn, before.rules, before.view(before.turn)
        self.match, self.move = before.copy(), move
        self.match.play(move)
        self.view = view = self.match.view(self.seat)
        laid = {event.move.tile for event in view.history} | {view.engine}
        numbers = range(self.rules.max_pip + 1)
        self.left = {bonepile.Tile(a, b) for a in numbers for b in numbers} - laid
        self.scored = view.history[-1].points
        self.numbers = len(set().union(*view.hand))
        self.replies = {one.tile for one in self.match.legal_moves() if one.tile}

    def matadors(self, tiles):
        total = self.rules.join_sum
        return sum(bool(total) and tile.weight in (0, total) for tile in tiles)

    def answers(self, shown, tiles):
        number, total = 0 if shown == "blank" else int(shown), self.rules.join_sum
        assert number == self.move.halves[1]
        if total and not number:
            return self.matadors(tiles)
        return sum((total - number if total else number) in tile for tile in tiles)

    def shed(self):
        tile = self.move.tile
        return 0 if tile is None else tile.weight or self.rules.double_blank

    def run(self):
        train = coach.best_train(self.view.hand, self.view.ends[self.seat].number).train
        return len(train) + (self.move.end == f"t{self.seat}")

    def lifts_marker(self):
        return self.before.trains[self.seat].has_marker > self.view.trains[self.seat].has_marker

    def may_fit(self):
        """Between the tiles that the next player can really lay, and all that are unseen."""
        return range(len(self.replies), len(self.left - set(self.view.hand)) + 1)

    def keeps_fitting(self, count):
        needs = {end.needs for end in self.view.ends}
        fit = [tile for tile in self.view.hand if needs & set(tile) or self.matadors([tile])]
        return count <= len(fit) if self.rules.is_round_game else count == len(fit)

    def can_score(self):
        copies = [(self.match.copy(), reply) for reply in self.match.legal_moves()]
        return any(
            copy.play(reply) and copy.view(None).history[-1].points for copy, reply in copies
        )


def is_true(reason, own, best):
    """A sentence that is not listed here fails."""
    hand, move = own.view.hand, own.move
    checks = {
        r"Scores (\d+)": lambda n: own.scored == n,
        r"Scores (\d+), where the best move scores (\d+)": lambda *n: (
            n == (own.scored, best.scored)
        ),
        "Keeps the tiles in hand for later": lambda: move.tile is None,
        "Lays your last tile": lambda: not hand,
        "Passes up going out": lambda: hand and not best.view.hand,
        "Nothing in hand fits": lambda: not any(one.tile for one in own.before.legal_moves()),
        r"Gets rid of 0-0, which would cost (\d+)": lambda n: (
            (move.tile, own.shed()) == ((0, 0), n)
        ),
        r"Keeps 0-0, which costs (\d+) if it is left in hand": lambda n: (
            (0, 0) in hand and best.shed() == n
        ),
        r"(\w+) holds nothing that fits, and must (\w+)": lambda name, must: (
            NAMES[own.match.turn] == name and list(map(str, own.match.legal_moves())) == [must]
        ),
        r"Leaves only (\d+) unseen tiles? that \w+ could play": lambda n: n in own.may_fit(),
        r"Leaves (\d+) unseen tiles? that \w+ could play, against (\d+) after the best move": (
            lambda n, few: n > few and n in own.may_fit() and few in best.may_fit()
        ),
        r"Makes (?:both ends|every end) (\w+), so that fewer tiles fit": lambda shown: (
            {end.number or "blank" for end in own.view.ends} == {shown}
        ),
        r"\w+ holds no tile that scores on it": lambda: not own.can_score(),
        r"Keeps your (\d*) ?matadors? for later": lambda n: own.matadors(hand) == (n or 1),
        "Spends a matador, which the best move keeps": lambda: (
            own.matadors(hand) < best.matadors(best.view.hand)
        ),
        "Locks an end with a blank, and no matador is left": lambda: not own.answers(0, own.left),
        "Locks an end with a blank, with no matador in hand to open it": lambda: (
            not own.answers(0, hand)
        ),
        "Locks an end with a blank, and you hold the last matador": lambda: (
            own.answers(0, hand) == own.answers(0, own.left) == 1
        ),
        r"Locks an end with a blank, and you hold (\d+) of the (\d+) matadors left": (
            lambda *n: n == (own.answers(0, hand), own.answers(0, own.left))
        ),
        "Leaves its end open, where the best move locks one with a blank": lambda: (
            move.halves[1] > best.move.halves[1] == 0
        ),
        "Does not lock an end": lambda: move.halves[1] > 0,
        "Leaves an end locked with a blank": lambda: any(not end.number for end in own.view.ends),
        "Opens an end that a blank had locked": lambda: move.end.endswith("-0") and move.halves[1],
        r"Leaves the (\w+) open, with no tile left for it": lambda n: not own.answers(n, own.left),
        r"Leaves the (\w+) open: (\d+) tiles? \w+ left for it, and you hold (\d+)": (
            lambda shown, *n: n == (own.answers(shown, own.left), own.answers(shown, hand))
        ),
        "Takes the marker off your train": own.lifts_marker,
        "Leaves the marker on, which the best move takes off": lambda: (
            best.lifts_marker() > own.lifts_marker()
        ),
        r"Keeps a run of (\d+) for your train": lambda n: own.run() == n,
        r"Leaves a run of (\d+) for your train, where the best move keeps (\d+)": (
            lambda *n: n == (own.run(), best.run())
        ),
        r"Keeps (\d+) tiles? that fits? the table": own.keeps_fitting,
        r"Keeps (\d+) tiles? that fits? the table, against (\d+) after the best move": (
            lambda n, more: n < more and own.keeps_fitting(n) and best.keeps_fitting(more)
        ),
        r"Keeps (\d+) different numbers in hand": lambda n: own.numbers == n,
        r"Keeps fewer different numbers in hand than the best move: (\d+) to (\d+)": (
            lambda *n: n == (own.numbers, best.numbers)
        ),
        "Gets rid of a double, which is hard to play later": lambda: move.tile.is_double,
        "Keeps a double, which the best move lays": lambda: (
            best.move.tile.is_double and best.move.tile in hand
        ),
        r"Sheds (\d+) pips?": lambda n: move.tile.weight == n,
        r"Sheds (\d+) pips?, where the best move sheds (\d+)": lambda *n: (
            n == (own.shed(), best.shed())
        ),
        r"Leaves (\d+) pips? in hand": lambda n: sum(tile.weight for tile in hand) == n,
    }
    for pattern, check in checks.items():
        if found := re.fullmatch(pattern + r"\.", reason):
            return check(*(int(part) if part.isdigit() else part for part in found.groups()))
    # These report the search, and not the position.
    return re.search("of the playouts|on average|With best play|[Nn]o one fact", reason)


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 9), marks=pytest.mark.full)])
@pytest.mark.parametrize(
    ("game", "options"),
    [*((game, {}) for game in bonepile.GAMES), ("matador", {"voluntary_draw": True})],
)
def test_reasons_are_true_and_a_clearly_worse_move_never_has_the_best_ones(game, options, seeds):
    rules = rules_of(game, **options)
    for seed in seeds:
        for match in positions(rules, seed):
            view = match.view(match.turn)
            hint = coach.hint(view, names=NAMES[: rules.players], playouts=200)
            json.dumps(hint.to_dict())
            best = After(match, hint.best)
            for one in hint.candidates:
                own = After(match, one.move)
                assert 0 <= one.chance <= 1
                assert 1 <= len(one.reasons) <= 2
                assert [text for text in one.reasons if not is_true(text, own, best)] == []
                assert one.is_close or not set(one.reasons) & set(hint.candidates[0].reasons)


def test_a_likely_line_can_be_laid_on_the_table_after_its_move():
    rules, (hand, moves) = bonepile.rules("matador"), BOTH_THREES
    candidates = coach.hint(View.from_moves(rules, hand, moves, seat=1), playouts=1000).candidates
    for one in candidates:
        line = [*moves.split(), one.move, *one.line]
        assert View.from_moves(rules, hand, line, seat=1).history[-1].move == one.line[-1]
    assert candidates[0].line_text.startswith("Player 1 ")


def sentences_by_seat(review):
    return [
        (step.seat, text)
        for step in review.hands[0].steps
        if step.choice
        for one in (step.choice.played, step.choice.best)
        for text in (one.text, *one.reasons, step.choice.cost_text)
    ]


@pytest.mark.parametrize("game", ["matador", "mexican-train"])
def test_a_review_says_you_only_of_the_reader(game):
    match = finished(rules_of(game), 2)
    for you, expected in ((None, set()), (1, {1})):
        said = sentences_by_seat(coach.review(match, you=you, playouts=200))
        addressed = {
            seat for seat, text in said if re.search(r"\byou\b|your (?!train)", text, re.I)
        }
        assert addressed <= expected, said
        assert any(re.search(r"\byour?\b", text, re.I) for _, text in said) == bool(expected)


@pytest.mark.parametrize("game", ["matador", "all-fives", "mexican-train"])
def test_every_sentence_of_a_review_is_translated(pseudo, game):
    with speaking(pseudo):
        review = coach.review(finished(rules_of(game), 2), you=0, playouts=300)
    reasons = [
        text
        for step in review.hands[0].steps
        if step.choice
        for text in (*step.choice.played.reasons, step.choice.best.line_text, step.choice.cost_text)
    ]
    assert untranslated(" ".join(reasons), ["Player"]) == []
