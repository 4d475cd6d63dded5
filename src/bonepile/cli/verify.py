"""`bonepile verify`: check a record's deals against their commitments."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

from bonepile.cli.exit_status import FAILED
from bonepile.cli.help import N_
from bonepile.cli.options import AsJson, argument
from bonepile.cli.output import print_json, say
from bonepile.game.fairness import fault_in
from bonepile.game.hand import Hand
from bonepile.game.record import format as records
from bonepile.game.record.files import read_json
from bonepile.i18n import Message, msg, plural

HELP = N_("Check that a record's deals follow from their commitments. Exits 1 unless all do.")


def verify(
    file: Annotated[Path, argument("FILE", N_("A record from a Bonepile site."))],
    as_json: AsJson = False,
) -> None:
    reports = [_report(hand) for hand in records.read(read_json(file)).hands]
    fair = sum(report["verdict"] == "fair" for report in reports)
    if as_json:
        print_json({"verified": fair == len(reports), "hands": reports})
    else:
        for report in reports:
            say(_in_words(report))
        say(
            plural(
                "{fair} of {count} deal verified.",
                "{fair} of {count} deals verified.",
                fair=fair,
                count=len(reports),
            )
        )
    if fair < len(reports):
        raise typer.Exit(FAILED)


def _report(hand: Hand) -> dict[str, Any]:
    number, proof = hand.opening.hand_number, hand.deal.fairness
    if proof is None:
        reason = msg("it has no commitment, so no server shuffled it")
        return {"hand": number, "verdict": "unchecked", "commitment": None, "reason": reason}
    fault = fault_in(hand.rules, number, hand.deal, proof)
    verdict = "failed" if fault else "fair"
    return {"hand": number, "verdict": verdict, "commitment": proof.commitment, "reason": fault}


def _in_words(report: dict[str, Any]) -> Message:
    values = report | {"number": report["hand"] + 1}
    if report["verdict"] == "fair":
        return msg("Hand {number}: fair, by commitment {commitment}", **values)
    if report["verdict"] == "failed":
        return msg("Hand {number}: FAILED: {reason}.", **values)
    return msg("Hand {number}: cannot be checked: {reason}.", **values)
