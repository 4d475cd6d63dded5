"""What the score pad must be told of each hand, under a game's rules."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.engine.rules import Rules
from bonepile.i18n import Message, msg

LEAD_BONUS_TWICE = "lead-bonus-twice"


@dataclass(frozen=True, slots=True)
class PadForm:
    """A question is None if these rules never need it."""

    play_points: str | None
    asks_pips: bool
    """Whether pips count when somebody goes out."""
    asks_block_pips: bool
    blocker: str | None
    leader: str | None
    """This and `blocker` are asked only after a block."""
    endings: dict[str, str]
    """The bonuses for a last tile, by code."""
    bonuses: dict[str, str]
    """Those that are scored during a hand."""
    note: str | None


def pad_form(rules: Rules) -> PadForm:
    counts_pips = rules.scoring != "fives-and-threes"
    in_play = (
        msg("Points scored during the hand")
        if counts_pips
        else msg("Points scored during the hand, with the one for going out")
    )
    priced_blank = msg(
        "0-0 costs {price}: count it so, or list the tiles.", price=rules.double_blank
    )
    return PadForm(
        play_points=_if(rules.scores_fives, in_play),
        asks_pips=counts_pips and rules.scoring != "hands",
        asks_block_pips=counts_pips,
        blocker=_if(
            "blocker" in (rules.blocked_winner, rules.blocked_tie), msg("Who laid the last tile")
        ),
        leader=_if(rules.blocked_tie == "leader", msg("Who laid the first tile")),
        endings=_offered(
            ("capicua", msg("Capicúa ({points})"), rules.capicua),
            ("chuchazo", msg("Chuchazo ({points})"), rules.chuchazo),
        ),
        bonuses=_offered(
            ("pass-bonus", msg("Pase corrido ({points})"), rules.pass_bonus),
            ("lead-bonus", msg("Pase de salida, on a double ({points})"), rules.lead_bonus),
            (
                LEAD_BONUS_TWICE,
                msg("Pase de salida, on another tile ({points})"),
                2 * rules.lead_bonus,
            ),
        ),
        note=_if(bool(rules.double_blank), priced_blank),
    )


def _if(is_needed: bool, text: Message) -> str | None:
    return str(text) if is_needed else None


def _offered(*bonuses: tuple[str, Message, int]) -> dict[str, str]:
    return {code: str(label.filled(points=points)) for code, label, points in bonuses if points}
