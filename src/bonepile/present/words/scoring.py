"""The sentences that lead from the pips left in a hand to its points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from bonepile.engine.rules import Rules
from bonepile.game.result import HandResult
from bonepile.i18n import Message, msg, plural
from bonepile.present.words.voice import Voice

Sentences = Iterator[Message | str]

WIPED = msg("Six-love: no side is left on 0, so every score is wiped.")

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
_BONUSES = {
    "capicua": msg("The capicúa adds {points}."),
    "chuchazo": msg("The chuchazo adds {points}."),
    "early-bonus": msg("Winning this early hand adds {points}."),
}
_IN_PLAY = {
    "ends": (
        msg("You scored {points} during the hand."),
        plural(
            "{names} scored {points} during the hand.", "{names} scored {points} during the hand."
        ),
    ),
    "out": (
        msg("You scored {points} for going out."),
        plural("{names} scored {points} for going out.", "{names} scored {points} for going out."),
    ),
    "pass-bonus": (
        msg("You scored {points} by pase corrido."),
        plural(
            "{names} scored {points} by pase corrido.", "{names} scored {points} by pase corrido."
        ),
    ),
    "lead-bonus": (
        msg("You scored {points} by pase de salida."),
        plural(
            "{names} scored {points} by pase de salida.",
            "{names} scored {points} by pase de salida.",
        ),
    ),
}


def spelled_sum(terms: Iterable[int]) -> str:
    """Such as "6+6+3 = 15". One term needs no sum."""
    parts = list(terms)
    return f"{'+'.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(sum(parts))


def of_round(result: HandResult, voice: Voice) -> Sentences:
    yield msg("Everybody adds the pips they hold to their own score.")
    for kind, (seat, *_), price in result.items:
        if kind == "double-blank" and seat == voice.you:
            yield msg("0-0 costs you {price}.", price=price)
        elif kind == "double-blank":
            yield msg("0-0 costs {name} {price}.", name=voice.names[seat], price=price)
    yield voice.say(
        result.winners,
        msg("You add the least: {points}."),
        plural("{names} adds the least: {points}.", "{names} add the least: {points}."),
        points=result.points[result.winners[0]],
    )


def of_hand(rules: Rules, result: HandResult, voice: Voice) -> Sentences:
    if result.reason == "target":
        yield msg("That ends the match at once, so no pips are counted.")
    elif rules.scoring == "fives-and-threes":
        yield msg("Pips that are left in hand score nothing.")
    else:
        if result.reason == "blocked":
            yield from _block(rules, result, voice)
        if result.winners:
            yield from _winnings(rules, result, voice)
    for kind, side, points in result.items:
        if kind in _IN_PLAY:
            yield voice.say(side, *_IN_PLAY[kind], points=points)


def _block(rules: Rules, result: HandResult, voice: Voice) -> Sentences:
    pips = result.pips
    if rules.blocked_winner == "blocker" and result.blocker is not None:
        yield msg(
            "The blocker's pips are compared with the next player's: {own} against {next}.",
            own=pips[result.blocker],
            next=pips[(result.blocker + 1) % rules.players],
        )
    if result.winner is None:
        yield msg("The pips are level, so nobody scores.")
    elif result.level and rules.blocked_tie == "leader":
        yield msg("The pips are level, so the hand goes to the side that laid the first tile.")
    elif result.level:
        yield msg("The pips are level, so the hand goes to the side that laid the last tile.")
    elif rules.blocked_winner != "blocker":
        lightest = result.winners if rules.blocked_winner == "side" else (result.winner,)
        yield voice.say(
            lightest,
            msg("You hold the fewest pips: {sum}."),
            plural("{names} holds the fewest pips: {sum}.", "{names} hold the fewest pips: {sum}."),
            sum=spelled_sum(pips[seat] for seat in lightest),
        )


def _winnings(rules: Rules, result: HandResult, voice: Voice) -> Sentences:
    won: dict[str, int] = {item.kind: item.points for item in result.items}
    if "hand" in won:
        yield voice.say(
            result.winners,
            msg("You score {points} for the hand."),
            plural("{names} scores {points} for the hand.", "{names} score {points} for the hand."),
            points=won["hand"],
        )
        if "six-love" in won:
            yield WIPED
        return
    yield _count(rules, result, voice)
    if "overshoot" in won:
        yield msg("That would pass the target, so it is not added.")
    elif rules.scoring == "fifths":
        yield msg("At a point for five, that is {points}.", points=won.get("pips", 0))
    elif won.get("pips", 0) != result.counted:
        yield msg("That is rounded to {points}.", points=won.get("pips", 0))
    if bonuses := [text.filled(points=won[kind]) for kind, text in _BONUSES.items() if kind in won]:
        yield from bonuses
        yield msg("That makes {points}.", points=result.points[result.winners[0]])


def _count(rules: Rules, result: HandResult, voice: Voice) -> Message | str:
    winners, pips = result.winners, result.pips
    method = rules.out_score if result.reason == "out" else rules.blocked_score
    own = [pips[seat] for seat in winners if seat not in result.went_out]
    theirs = [pips[seat] for seat in range(rules.players) if seat not in winners]
    if method != "net":
        working = spelled_sum([*theirs, *own] if method == "all" else theirs)
    elif sum(own) > sum(theirs):
        return msg("The winning side holds more pips than the others, so it counts 0.")
    else:
        working = f"{'+'.join(map(str, theirs))} - {sum(own)} = {result.counted}"
    return voice.say(winners, *_COUNTS[method], sum=working)
