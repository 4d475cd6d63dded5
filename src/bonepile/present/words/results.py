"""How a hand and a match ended, with every score traced to where it came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bonepile.engine.rules import Rules
from bonepile.game.result import HandResult
from bonepile.game.tile import Tile
from bonepile.i18n import Message, msg, plural
from bonepile.present.words.voice import Voice


@dataclass(frozen=True, slots=True)
class ResultWords:
    headline: str
    pips: tuple[str, ...]
    """For each seat, the sum of the tiles it was left with: "10+4 = 14"."""
    scoring: tuple[str, ...]
    """Sentences that lead from those sums to the points."""


def spelled_sum(terms: Iterable[int]) -> str:
    """Such as "6+6+3 = 15". One term needs no sum."""
    parts = list(terms)
    return f"{'+'.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(sum(parts))


def result_words(rules: Rules, result: HandResult, voice: Voice) -> ResultWords:
    def cost(tile: Tile) -> int:
        return tile.weight or rules.double_blank

    scoring = _round_scoring if rules.is_round_game else _line_scoring
    return ResultWords(
        headline=headline(rules, result, voice),
        pips=tuple(spelled_sum(map(cost, tiles)) for tiles in result.tiles_left),
        scoring=tuple(map(str, scoring(rules, result, voice))),
    )


def match_result(rules: Rules, winners: Sequence[int], scores: Sequence[int], voice: Voice) -> str:
    if not winners:
        return str(msg("The match is drawn."))
    score = scores[winners[0]]
    if rules.is_round_game:
        return voice.say(
            winners,
            msg("You win the match with the lowest score, {score}."),
            plural(
                "{names} wins the match with the lowest score, {score}.",
                "{names} share the match with the lowest score, {score}.",
            ),
            score=score,
        )
    return voice.say(
        winners,
        msg("You win the match with {points}."),
        plural("{names} wins the match with {points}.", "{names} win the match with {points}."),
        points=plural("{count} point", "{count} points", count=score),
    )


def headline(rules: Rules, result: HandResult, voice: Voice) -> str:
    if result.reason == "out":
        out = result.went_out
        return voice.say(
            out, msg("You went out."), plural("{names} went out.", "{names} went out.")
        )
    if result.reason == "target":
        return voice.say(
            result.winners,
            msg("You reached {target}."),
            plural("{names} reached {target}.", "{names} reached {target}."),
            target=rules.target,
        )
    if result.reason == "dead-foot":
        return str(msg("No tile is left to finish the foot, so the round is over."))
    return str(msg("The round is blocked.") if rules.is_round_game else msg("The hand is blocked."))


def _round_scoring(rules: Rules, result: HandResult, voice: Voice) -> Iterator[Message | str]:
    yield msg("Everybody adds the pips they hold to their own score.")
    for seat, tiles in enumerate(result.tiles_left):
        if rules.double_blank and Tile(0, 0) in tiles:
            text = (
                msg("0-0 costs you {price}.")
                if seat == voice.you
                else msg("0-0 costs {name} {price}.")
            )
            yield text.filled(name=voice.names[seat], price=rules.double_blank)
    yield voice.say(
        result.winners,
        msg("You add the least: {points}."),
        plural("{names} adds the least: {points}.", "{names} add the least: {points}."),
        points=result.points[result.winners[0]],
    )


def _line_scoring(rules: Rules, result: HandResult, voice: Voice) -> Iterator[Message | str]:
    if result.reason == "target":
        yield msg("That ends the match at once, so no pips are counted.")
    elif not result.winners:
        yield msg("The pips are level, so nobody scores.")
    else:
        yield from _winners_count(rules, result, voice)
    for side in rules.sides:
        if fives := result.play_points[side[0]]:
            yield voice.say(
                side,
                msg("You scored {points} during the hand."),
                plural(
                    "{names} scored {points} during the hand.",
                    "{names} scored {points} during the hand.",
                ),
                points=fives,
            )


_COUNTS = {
    "all": (
        msg("You score everybody's pips: {sum}."),
        plural("{names} scores everybody's pips: {sum}.", "{names} score everybody's pips: {sum}."),
    ),
    "net": (
        msg("You score the difference in pips: {sum}."),
        plural(
            "{names} scores the difference in pips: {sum}.",
            "{names} score the difference in pips: {sum}.",
        ),
    ),
    "opponents": (
        msg("You score the opposing pips: {sum}."),
        plural(
            "{names} scores the opposing pips: {sum}.", "{names} score the opposing pips: {sum}."
        ),
    ),
}


def _winners_count(rules: Rules, result: HandResult, voice: Voice) -> Iterator[Message | str]:
    winners, pips = result.winners, result.pips
    method = rules.out_score if result.reason == "out" else rules.blocked_score
    own = [pips[seat] for seat in winners if seat not in result.went_out]
    theirs = [pips[seat] for seat in range(rules.players) if seat not in winners]
    if result.reason == "blocked":
        yield voice.say(
            winners,
            msg("You hold the fewest pips: {sum}."),
            plural("{names} holds the fewest pips: {sum}.", "{names} hold the fewest pips: {sum}."),
            sum=spelled_sum(own),
        )
    working = spelled_sum([*theirs, *own] if method == "all" else theirs)
    if method == "net":
        working = f"{'+'.join(map(str, theirs))} - {sum(own)} = {result.counted}"
    yield voice.say(winners, *_COUNTS[method], sum=working)
    if (points := result.points[winners[0]]) != result.counted:
        yield msg("That is rounded to {points}.", points=points)
