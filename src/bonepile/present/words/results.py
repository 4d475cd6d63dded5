"""How a hand and a match ended, with every score traced to where it came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bonepile.engine.rules import Rules
from bonepile.game.phrases import counted, listed
from bonepile.game.result import HandResult
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.present.words.catalogue import hand_word
from bonepile.present.words.voice import Voice


@dataclass(frozen=True, slots=True)
class ResultWords:
    headline: str
    pips: tuple[str, ...]
    """For each seat, the sum of the tiles it was left with: "10+4 = 14"."""
    scoring: tuple[str, ...]
    """Sentences that lead from those sums to the points."""


@dataclass(frozen=True, slots=True)
class SheetRow:
    label: str
    points: tuple[int, ...]
    """What each column added in this hand, fives included."""
    totals: tuple[int, ...]
    note: str


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    columns: tuple[str, ...]
    """One a side."""
    rows: tuple[SheetRow, ...]
    totals: tuple[int, ...]
    """The scores now, with any fives of an unfinished hand."""


def spelled_sum(terms: Iterable[int]) -> str:
    """Such as "6+6+3 = 15". One term needs no sum."""
    parts = list(terms)
    return f"{'+'.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(sum(parts))


def result_words(rules: Rules, result: HandResult, voice: Voice) -> ResultWords:
    def cost(tile: Tile) -> int:
        return tile.weight or rules.double_blank

    scoring = _round_scoring if rules.is_round_game else _line_scoring
    return ResultWords(
        headline=_headline(rules, result, voice),
        pips=tuple(spelled_sum(map(cost, tiles)) for tiles in result.tiles_left),
        scoring=tuple(scoring(rules, result, voice)),
    )


def match_result(view: View, voice: Voice) -> str | None:
    if not view.is_over:
        return None
    if not view.winners:
        return "The match is drawn."
    score = view.scores[view.winners[0]]
    if view.rules.is_round_game:
        verdict = "share" if len(view.winners) > 1 else "win"
        return f"{voice.does(view.winners, verdict)} the match with the lowest score, {score}."
    return f"{voice.does(view.winners, 'win')} the match with {counted(score, 'point')}."


def score_sheet(view: View, voice: Voice) -> ScoreSheet:
    rules = view.rules
    seats = [side[0] for side in rules.sides]
    rows = []
    for number, result in enumerate(view.results):
        engine = rules.max_pip - number
        label = f"{hand_word(rules).capitalize()} {number + 1}"
        rows.append(
            SheetRow(
                label=f"{label} ({engine}-{engine})" if rules.is_round_game else label,
                points=tuple(result.play_points[seat] + result.points[seat] for seat in seats),
                totals=tuple(result.scores[seat] for seat in seats),
                note=_headline(rules, result, voice),
            )
        )
    columns = tuple(voice.subject(*side) for side in rules.sides)
    return ScoreSheet(columns, tuple(rows), tuple(view.scores[seat] for seat in seats))


def _headline(rules: Rules, result: HandResult, voice: Voice) -> str:
    if result.reason == "out":
        out = [seat for seat, tiles in enumerate(result.tiles_left) if not tiles]
        return f"{voice.subject(*out)} went out."
    if result.reason == "target":
        return f"{voice.subject(*result.winners)} reached {rules.target}."
    if result.reason == "dead-foot":
        return "No tile is left to finish the foot, so the round is over."
    return f"The {hand_word(rules)} is blocked."


def _round_scoring(rules: Rules, result: HandResult, voice: Voice) -> Iterator[str]:
    yield "Everybody adds the pips they hold to their own score."
    for seat, tiles in enumerate(result.tiles_left):
        if rules.double_blank and Tile(0, 0) in tiles:
            yield f"0-0 costs {voice.object(seat)} {rules.double_blank}."
    yield f"{voice.does(result.winners, 'add')} the least: {result.points[result.winners[0]]}."


def _line_scoring(rules: Rules, result: HandResult, voice: Voice) -> Iterator[str]:
    if result.reason == "target":
        yield "That ends the match at once, so no pips are counted."
    elif not result.winners:
        side_pips = {side: sum(result.pips[seat] for seat in side) for side in rules.sides}
        fewest = min(side_pips.values())
        level = [seat for side, pips in side_pips.items() if pips == fewest for seat in side]
        who = "The sides" if rules.teams else voice.subject(*level)
        yield f"{who} are level on {counted(fewest, 'pip')}, so nobody scores."
    else:
        yield from _winners_count(rules, result, voice)
    for side in rules.sides:
        if fives := result.play_points[side[0]]:
            yield f"{voice.subject(*side)} scored {fives} in fives during the hand."


def _winners_count(rules: Rules, result: HandResult, voice: Voice) -> Iterator[str]:
    winners, pips = result.winners, result.pips
    losers = [seat for seat in range(rules.players) if seat not in winners]
    method = rules.out_score if result.reason == "out" else rules.blocked_score
    own = [pips[seat] for seat in winners if result.tiles_left[seat]]
    if result.reason == "blocked":
        yield f"{voice.does(winners, 'hold')} the fewest pips: {spelled_sum(own)}."
    theirs = [pips[seat] for seat in losers]
    whose = listed(map(voice.owner, losers), "and") if len(losers) < 3 else "the others'"
    if method == "all" and own:
        source, working = "everybody's pips", spelled_sum([*theirs, *own])
    elif method == "net":
        source = f"{whose} pips less {'your' if voice.you in winners else 'their'} own"
        working = f"{'+'.join(map(str, theirs))} - {sum(own)} = {result.counted}"
    else:
        source, working = f"{whose} pips", spelled_sum(theirs)
    points = result.points[winners[0]]
    rounding = f", rounded to {points}" * (points != result.counted)
    yield f"{voice.does(winners, 'score')} {source}: {working}{rounding}."
