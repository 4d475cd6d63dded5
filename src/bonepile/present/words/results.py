"""How a hand and a match ended. All of it is read from their outcomes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bonepile.engine.rules import Rules
from bonepile.game.result import HandResult, ItemKind, Outcome
from bonepile.i18n import Message, msg, msg_in, plural
from bonepile.present.words import scoring
from bonepile.present.words.voice import Voice

ITEM_NAMES: dict[ItemKind, Message] = {
    "ends": msg("Scored in play"),
    "out": msg_in("score", "Going out"),
    "pass-bonus": msg("Pase corrido"),
    "lead-bonus": msg("Pase de salida"),
    "overshoot": msg("Past the target"),
    "pips": msg_in("score", "Pips"),
    "double-blank": msg("Double blank"),
    "hand": msg("Hand won"),
    "capicua": msg("Capicúa"),
    "chuchazo": msg("Chuchazo"),
    "early-bonus": msg("Early hand"),
    "six-love": msg("Six-love wipe"),
}


@dataclass(frozen=True, slots=True)
class ItemWords:
    kind: ItemKind
    label: str
    points: int
    side: tuple[int, ...]
    side_name: str


@dataclass(frozen=True, slots=True)
class ResultWords:
    headline: str
    pips: tuple[str, ...]
    """For each seat, the sum of the tiles it was left with: "10+4 = 14"."""
    scoring: tuple[str, ...]
    """Sentences that lead from those sums to the points."""
    items: tuple[ItemWords, ...]


def result_words(rules: Rules, result: HandResult, voice: Voice) -> ResultWords:
    if rules.is_round_game:
        sentences = scoring.of_round(result, voice)
    else:
        sentences = scoring.of_hand(rules, result, voice)
    return ResultWords(
        headline=headline(rules, result, voice),
        pips=tuple(
            # A score pad may know the pips and not the tiles.
            scoring.spelled_sum([tile.weight or rules.double_blank for tile in tiles] or [pips])
            for tiles, pips in zip(result.tiles_left, result.pips, strict=True)
        ),
        scoring=tuple(map(str, sentences)),
        items=tuple(
            ItemWords(kind, str(ITEM_NAMES[kind]), points, side, str(voice.listed(side)))
            for kind, side, points in result.items
        ),
    )


def headline(rules: Rules, result: HandResult, voice: Voice) -> str:
    kinds = {item.kind for item in result.items}
    if result.reason == "out":
        out = [s for s in result.went_out if rules.is_round_game or s in result.winners]
        if "capicua" in kinds:
            yours = msg("You went out with a capicúa.")
            theirs = plural("{names} went out with a capicúa.", "{names} went out with a capicúa.")
        elif "chuchazo" in kinds:
            yours = msg("You went out with a chuchazo.")
            theirs = plural(
                "{names} went out with a chuchazo.", "{names} went out with a chuchazo."
            )
        else:
            yours, theirs = msg("You went out."), plural("{names} went out.", "{names} went out.")
        return voice.say(out, yours, theirs)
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


def outcome_words(
    rules: Rules, outcome: Outcome, scores: Sequence[int], voice: Voice, why: str | None = None
) -> str:
    if outcome.reason == "played":
        return match_result(rules, outcome.winners, scores, voice)
    if outcome.seat is None:
        cause = msg("The match was ended early.")
    elif outcome.seat == voice.you:
        cause = msg("You resigned.")
    else:
        cause = msg("{name} resigned.", name=voice.names[outcome.seat])
    if not outcome.winners:
        return why or str(cause)
    verdict = voice.say(outcome.winners, msg("You win."), plural("{names} wins.", "{names} win."))
    return f"{why or cause} {verdict}"


def match_result(rules: Rules, winners: Sequence[int], scores: Sequence[int], voice: Voice) -> str:
    """Of a match that was played to its end."""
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
    if rules.six_love and score == 6:
        return voice.say(
            winners,
            msg("You win the match, six-love."),
            plural("{names} wins the match, six-love.", "{names} win the match, six-love."),
        )
    hands, points = (
        plural("{count} hand", "{count} hands"),
        plural("{count} point", "{count} points"),
    )
    return voice.say(
        winners,
        msg("You win the match with {points}."),
        plural("{names} wins the match with {points}.", "{names} win the match with {points}."),
        points=(hands if rules.scoring == "hands" else points).filled(count=score),
    )
