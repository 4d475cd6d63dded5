"""The rules in force, in words. Nothing is said of an option that has no effect."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from bonepile.engine.rules import Rules
from bonepile.engine.tiles import set_size
from bonepile.game.phrases import a_half, counted, listed, number_word, set_name
from bonepile.game.tile import Tile


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    paragraphs: tuple[str, ...]


def rules_in_words(rules: Rules) -> tuple[Section, ...]:
    if rules.is_round_game:
        is_trains = rules.family == "trains"
        parts = {
            "The goal": _round_goal,
            "The deal": _deal,
            "The start": _round_start,
            "The trains" if is_trains else "The feet": _trains if is_trains else _feet,
            "A turn": _round_turn,
            "The end of a round": _round_end,
        }
    else:
        parts = {
            "The goal": _line_goal,
            "The deal": _deal,
            "The lead": _lead,
            "Joining tiles": _joining,
            "A turn": _line_turn,
            **({"Scoring fives": _fives} if rules.scoring == "fives" else {}),
            "The end of a hand": _hand_end,
        }
    return tuple(Section(title, tuple(write(rules))) for title, write in parts.items())


def _matadors(total: int) -> tuple[Tile, ...]:
    return (*(Tile(total - low, low) for low in range(1, total // 2 + 1)), Tile(0, 0))


def _boneyard_size(rules: Rules) -> int:
    return set_size(rules.max_pip) - rules.is_round_game - rules.players * rules.hand_size


def _can_draw(rules: Rules) -> bool:
    return rules.drawing != "none" and _boneyard_size(rules) > rules.reserve


def _side(rules: Rules) -> str:
    return "side" if rules.teams else "player"


def _deal(rules: Rules) -> Iterator[str]:
    rest = _boneyard_size(rules)
    others = "The one tile left over stays" if rest == 1 else f"The other {rest} stay"
    if not rest:
        fate = "None is left over."
    else:
        fate = f"{others} face down{' as the boneyard' if _can_draw(rules) else ', out of play'}."
    yield (
        f"{number_word(rules.players).capitalize()} players use the {set_name(rules.max_pip)} set "
        f"of {set_size(rules.max_pip)} tiles. "
        f"{'One double is set aside as the engine. ' if rules.is_round_game else ''}"
        f"Each player is dealt {counted(rules.hand_size, 'tile')}. {fate}"
    )
    if rules.teams:
        yield "Partners sit opposite each other, play as one side and share a score."


def _line_goal(rules: Rules) -> Iterator[str]:
    side, fives = _side(rules), rules.scoring == "fives"
    aim = "Make the open ends add up to a multiple of five, and be" if fives else "Be"
    yield f"{aim} the first to lay all your tiles."
    if rules.target is not None:
        at_once = " A play that gets there ends it at once, with no pips counted." if fives else ""
        yield f"The first {side} to reach {counted(rules.target, 'point')} wins the match.{at_once}"
    elif fives:
        yield "One hand is played. The highest score wins; if it is shared, nobody does."
    else:
        yield "One hand is played, and its winner wins the match."


def _lead(rules: Rules) -> Iterator[str]:
    later = "same" if rules.target is None else rules.later_leads
    if rules.lead == "lot":
        first = "a player chosen by lot leads any tile."
    else:
        first = (
            "whoever holds the highest double "
            f"{'must lead it' if rules.lead == 'highest' else 'leads, with any tile'}. "
            "If no double was dealt, whoever holds the heaviest tile leads any tile; "
            "of two that weigh the same, the one with the higher half counts as heavier."
        )
    if rules.target is None:
        yield first[0].upper() + first[1:]
    else:
        yield f"In {'every' if later == 'same' else 'the first'} hand, {first}"
    if later == "rotate":
        yield "After that, the player next after the last leader leads any tile."
    elif later == "winner":
        partner = (
            " Of partners, that is the one who went out or, after a block, the one with fewer "
            "pips (the earlier seat if they are level)."
        )
        yield (
            f"After that, the winner of the last hand leads any tile.{partner * rules.teams} "
            "If nobody won, the player next after the last leader does."
        )


def _joining(rules: Rules) -> Iterator[str]:
    if total := rules.join_sum:
        yield (
            f"Touching halves must add up to {number_word(total)}: {a_half(total - 1)} goes on "
            f"a 1, {a_half(total - 2)} on a 2, and so on. No ordinary tile goes on a blank."
        )
        yield (
            f"The matadors are {listed(_matadors(total), 'and')}. A matador goes on any open end, "
            "even a blank, with either half facing out. That half is the new end."
        )
    else:
        yield "Touching halves must match. The tile's other half is the new end."
    if rules.spinners == "none":
        yield f"The line has two ends. Doubles lie {'in line' if total else 'crosswise'}."
        return
    which = "Every double" if rules.spinners == "all" else "The first double laid in a hand"
    others = f" Other doubles lie {'in line' if total else 'crosswise'}, and have no arms."
    yield (
        f"The line starts with two ends. {which} is a spinner. It lies crosswise, and once both "
        "its sides are covered its two arms open as ends too."
        f"{others * (rules.spinners == 'first')}"
    )


def _line_turn(rules: Rules) -> Iterator[str]:
    if not _can_draw(rules):
        yield "Lay one tile if you can: you must. If you cannot, pass. There is no drawing."
        return
    once = rules.drawing == "one"
    if rules.voluntary_draw:
        yield (
            "Lay one tile. You may draw first even if you hold a tile that fits, "
            f"{'one tile at most' if once else 'as often as you like'}, "
            "and then lay any tile that fits."
        )
    else:
        yield "Lay one tile if you can: you must."
    yield (
        "If nothing fits, draw one tile. Lay it if it fits, and otherwise pass."
        if once
        else "If nothing fits, draw until a tile does."
    )
    if rules.reserve:
        last = "tile" if rules.reserve == 1 else f"{rules.reserve} tiles"
        yield (
            f"Nobody may draw the boneyard's last {last}. "
            "With nothing to lay and nothing you may draw, pass."
        )
    else:
        yield "With nothing to lay and the boneyard empty, pass."


def _fives(rules: Rules) -> Iterator[str]:
    yield (
        "After every play, the lead and the last tile included, add up the open ends. "
        f"A multiple of five is scored at once by the {_side(rules)} that made it."
    )
    arms = " An empty arm counts nothing." * (rules.spinners != "none")
    yield f"A double counts both its halves until both its sides are covered, then nothing.{arms}"


def _hand_end(rules: Rules) -> Iterator[str]:
    side = _side(rules)
    is_duel = len(rules.sides) == 2
    others = f"the other {side}'s pips" if is_duel else f"the other {side}s' pips"
    if rules.teams:
        pips = "all the pips still held, the partner's too" if rules.out_score == "all" else others
        yield f"When a player lays their last tile, their side wins the hand and scores {pips}."
    else:
        yield f"A player who lays their last tile wins the hand and scores {others}."
    own = "its own" if rules.teams else "their own"
    pips = {
        "net": f"{others} less {own}",
        "opponents": others,
        "all": f"all the pips still held, {own} too",
    }[rules.blocked_score]
    yield (
        f"{_blocked(rules)}, the hand is blocked. The {side} with the fewest pips wins it and "
        f"scores {pips}. If the fewest is shared, nobody wins or scores."
    )
    if rules.scoring == "fives":
        yield "What the end of the hand is worth is rounded to the nearest five."


def _blocked(rules: Rules) -> str:
    return f"When everybody has passed in a row{' with nothing left to draw' * _can_draw(rules)}"


def _round_goal(rules: Rules) -> Iterator[str]:
    yield (
        "Get rid of your tiles: the pips you are left with count against you. The lowest score "
        f"after {counted(rules.rounds, 'round')} wins, and a tie is shared."
    )


def _round_start(rules: Rules) -> Iterator[str]:
    first, last = rules.max_pip, rules.max_pip + 1 - rules.rounds
    if rules.rounds == 1:
        yield f"The engine is {first}-{first}. A player chosen by lot begins."
    else:
        yield (
            f"The engine is {first}-{first} in the first round, then the next lower double each "
            f"round, down to {last}-{last}. A player chosen by lot begins the first round, and "
            "the start then passes round the table."
        )
    yield "The engine lies on the table before play begins. Touching halves must match."


def _trains(rules: Rules) -> Iterator[str]:
    yield (
        "Every player has a train, and the Mexican train belongs to all. Each starts at the "
        "engine. Play on your own train, the Mexican train, or any train with a marker."
    )
    yield "Passing puts a marker on your train. It comes off only when you play on that train."
    yield (
        "A double at the end of a train must be covered before any other play, whoever's train "
        "it is on. Lay one, and you stay on turn to cover it"
        f"{', with a fresh right to draw a tile' * _can_draw(rules)}. A double binds nobody, and "
        "gives no extra move, once every tile with its number is on the table."
    )
    if rules.first_turn == "chain":
        yield (
            "Your first turn is different: play only on your own train, as many tiles as you "
            "like, and then stop. Doubles bind nobody until all have had that turn, and are then "
            "covered oldest first. If somebody goes out in it, the others still get theirs."
        )


def _feet(rules: Rules) -> Iterator[str]:
    yield (
        f"The engine needs {number_word(rules.opening_toes)} tiles, and every later double "
        "three: the toes of its foot. Until a foot has all its toes, the only play is another "
        "toe. Then its toes are open ends, beside all those that were open before."
    )
    yield "If a foot lacks toes and every tile with its number is on the table, " + (
        "the round ends there."
        if rules.dead_foot == "ends-round"
        else "it counts as finished and play goes on."
    )


def _round_turn(rules: Rules) -> Iterator[str]:
    no_extra = " A double gives no extra move." * (rules.family == "feet")
    yield f"Lay one tile if you can: you must.{no_extra}"
    if _can_draw(rules):
        yield (
            "If nothing fits, draw one tile. Lay it if it fits, and otherwise pass. "
            "With the boneyard empty, just pass."
        )
    else:
        yield "If nothing fits, pass. There is no drawing."


def _round_end(rules: Rules) -> Iterator[str]:
    yield (
        "A round ends when a player lays their last tile, even a double. "
        f"{_blocked(rules)}, it is blocked, and ends too."
    )
    if rules.family == "trains":
        first = " Passes in the first turn do not count." * (rules.first_turn == "chain")
        yield f"A pass that puts out a new marker starts that row of passes afresh.{first}"
    price = rules.double_blank or "nothing"
    yield f"Everybody then adds the pips they hold to their own score. 0-0 costs {price}."
