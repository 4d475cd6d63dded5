"""The record: a match as JSON-ready data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeGuard

from bonepile.engine.moves import DRAW
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import UNKNOWN, upright
from bonepile.errors import BonepileError, RecordError
from bonepile.game.deal import Fairness, read_deal
from bonepile.game.hand import Hand
from bonepile.game.move import move_text
from bonepile.game.notation.resolving import resolve, typed_move
from bonepile.game.openings import opening_dict, read_opening
from bonepile.game.options import rules_from
from bonepile.game.phrases import quoted
from bonepile.game.record.notes import Notes, read_notes
from bonepile.game.tile import tile_of
from bonepile.i18n import Message, msg

FORMAT = "bonepile"
VERSION = 1


class Replayed(NamedTuple):
    rules: Rules
    players: Sequence[str] | None
    hands: list[Hand]
    notes: dict[int, Notes]
    """By hand number."""


def write(
    rules: Rules,
    players: Sequence[str],
    hands: Sequence[Hand],
    notes: Mapping[int, Notes] | None = None,
) -> dict[str, Any]:
    # Only a match that was taken up in the middle needs to say where it begins.
    is_whole = not hands or hands[0].is_first
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": rules.game,
        "rules": rules.options,
        "players": list(players),
        **({} if is_whole else {"opening": opening_dict(hands[0].opening)}),
        "hands": [_write_hand(hand, (notes or {}).get(hand.opening.hand_number)) for hand in hands],
    }


def _write_hand(hand: Hand, notes: Notes | None) -> dict[str, Any]:
    written: dict[str, Any] = {
        "deal": hand.deal.to_dict(hand.rules),
        "moves": [move_text(move) for move in hand.moves],
    }
    if fairness := hand.deal.fairness:
        written["fairness"] = {**fairness._asdict(), "entropy": list(fairness.entropy)}
    return written | notes.to_dict(hand) if notes else written


def read(record: object) -> Replayed:
    """Replay a record. Keys that this release does not know are passed over."""
    if not isinstance(record, Mapping) or record.get("format") != FORMAT:
        raise RecordError(
            msg('This is not a Bonepile record: it lacks "format": "bonepile".'), "not-a-record"
        )
    _check_version(record.get("version"))
    options = record.get("rules")
    if not isinstance(options, Mapping | None):
        raise RecordError(msg('The record\'s "rules" must be an object of options.'))
    with _at(msg("The record's rules: {fault}")):
        rules = rules_from(record.get("game"), options or {})
    players = record.get("players")
    if players is not None and not are_names(players, rules):
        why = msg('The record\'s "players" must be a list of {seats} names.', seats=rules.players)
        raise RecordError(why)
    written = record.get("hands")
    if not isinstance(written, list | tuple) or not written:
        why = msg('The record has no hands: "hands" must list at least one.')
        raise RecordError(why, "no-hands")
    hands: list[Hand] = []
    notes: dict[int, Notes] = {}
    for number, entry in enumerate(written):
        hands.append(_read_hand(rules, entry, hands, record.get("opening")))
        with _at(msg("Hand {hand}: {fault}", hand=number + 1)):
            if found := read_notes(entry, hands[-1]):
                notes[hands[-1].opening.hand_number] = found
    return Replayed(rules, players, hands, notes)


def are_names(given: object, rules: Rules) -> TypeGuard[Sequence[str]]:
    """Whether this is one text for each seat."""
    return (
        isinstance(given, list | tuple)
        and len(given) == rules.players
        and all(isinstance(name, str) for name in given)
    )


def _check_version(version: object) -> None:
    if isinstance(version, str):
        why = msg('The record\'s "version" must be {known}, not the text {given}.')
    elif type(version) is not int or version < 1:
        why = msg('The record\'s "version" must be {known}, not {given}.')
    elif version > VERSION:
        why = msg(
            "This record is version {given}, from a newer Bonepile; "
            "this one reads version {known}. Upgrade to open it."
        )
        raise RecordError(why.filled(known=VERSION, given=quoted(version)), "newer-version")
    else:
        return
    raise RecordError(why.filled(known=VERSION, given=quoted(version)))


@contextmanager
def _at(place: Message) -> Iterator[None]:
    try:
        yield
    except BonepileError as error:
        raise RecordError(place.filled(fault=error.args[0])) from error


def _read_hand(rules: Rules, entry: object, earlier: Sequence[Hand], start: object) -> Hand:
    ordinal = len(earlier) + 1
    with _at(msg("Hand {hand}: {fault}", hand=ordinal)):
        if not isinstance(entry, Mapping):
            raise RecordError(msg('A hand must be an object with "deal" and "moves".'))
        if earlier and earlier[-1].match_winners is not None:
            raise RecordError(msg("The match was over before this hand."))
        if earlier and not earlier[-1].board.ending:
            raise RecordError(msg("The hand before it is not finished."))
        opening = None if earlier or start is None else read_opening(rules, start)
        if opening:
            deal = read_deal(rules, opening.hand_number, entry.get("deal"), opening.setup)
        else:
            number = earlier[-1].opening.hand_number + 1 if earlier else 0
            deal = read_deal(rules, number, entry.get("deal"))
        deal = deal._replace(fairness=_read_fairness(rules, entry.get("fairness")))
        moves = entry.get("moves", [])
        if not isinstance(moves, list | tuple):
            raise RecordError(msg('"moves" must be a list.'))
    if earlier:
        hand = earlier[-1].followed_by(deal)
    else:
        hand = Hand(rules, deal, opening, []) if opening else Hand.first(rules, deal)
    for number, move in enumerate(moves, 1):
        place = msg("Hand {hand}, move {number} ({move}): {fault}", hand=ordinal, number=number)
        with _at(place.filled(move=quoted(move))):
            hand.apply(_read_move(hand, move))
    return hand


def _read_move(hand: Hand, text: object) -> int:
    board = hand.board
    typed = typed_move(board, text)
    move = resolve(board, typed)
    if move == DRAW and typed.tile != UNKNOWN:
        drawn = board.deal[board.next_draw]
        if upright(typed.tile) != drawn:
            raise RecordError(msg("The boneyard's next tile is {tile}.", tile=tile_of(drawn)))
    return move


def _read_fairness(rules: Rules, given: object) -> Fairness | None:
    if given is None:
        return None
    if isinstance(given, Mapping):
        commitment, secret, entropy = (given.get(key) for key in Fairness._fields)
        if isinstance(commitment, str) and isinstance(secret, str) and are_names(entropy, rules):
            return Fairness(commitment, secret, tuple(entropy))
    raise RecordError(msg('"fairness" needs a "commitment", a "secret" and one "entropy" a seat.'))
