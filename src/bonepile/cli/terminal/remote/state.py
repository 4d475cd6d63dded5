"""What the server sends, read into the library's own types."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from bonepile.cli.output import inert
from bonepile.cli.terminal.remote.link import not_bonepile, reading_an_answer
from bonepile.engine.rules import Rules
from bonepile.game.deal import Deal, Fairness, read_deal
from bonepile.game.fairness import fault_in
from bonepile.game.options import rules_from
from bonepile.game.view import View


@dataclass(frozen=True)
class Seat:
    name: str
    kind: str
    is_ready: bool


@dataclass(frozen=True)
class State:
    version: int
    rules: Rules
    phase: str
    seat: int
    seats: tuple[Seat, ...]
    next_hand: int
    commitment: str | None
    chat: tuple[tuple[int, str], ...]
    """Each line, after its number."""
    view: View | None
    revealed: Deal | None
    """The deal with its proof, once the hand is over."""
    seconds_left: float | None
    rematch: str | None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def fault_in_deal(self, commitment: str | None, entropy: str | None) -> str | None:
        """What is wrong with the finished hand's deal, given what this client saw and sent."""
        assert self.view is not None
        assert self.revealed is not None
        proof, view = self.revealed.fairness, self.view
        assert proof is not None
        if commitment not in (None, proof.commitment):
            return "the commitment is not the one that was shown before the deal"
        if entropy is not None and entropy not in proof.entropy:
            return "your randomness was left out"
        if tuple(sorted(self.revealed.hand(self.rules, self.seat))) != view.sight.dealt:
            return "your hand is not the one in the deal"
        boneyard = self.revealed.boneyard(self.rules)
        if any(boneyard[at] != tile for at, tile in view.sight.drawn):
            return "the tiles that you drew are not those in the deal"
        return fault_in(self.rules, view.hand_number, self.revealed, proof)


@reading_an_answer()
def read_state(sent: dict[str, Any]) -> State:
    rules = rules_from(sent["game"], sent["rules"])
    seats = tuple(
        Seat(inert(seat["name"] or "Open seat"), seat["kind"], seat["ready"])
        for seat in sent["seats"]
    )
    if len(seats) != rules.players or sent["seat"] not in range(rules.players):
        raise not_bonepile()
    view = sent["view"] and View.from_dict(sent["view"])
    remaining = (sent["clock"] or {}).get("remaining")
    return State(
        version=int(sent["version"]),
        rules=rules,
        phase=sent["phase"],
        seat=sent["seat"],
        seats=seats,
        next_hand=sent["next_hand"],
        commitment=sent["commitment"],
        chat=tuple((int(line["number"]), _chat_line(line)) for line in sent["chat"]),
        view=view,
        revealed=sent["fairness"] and _revealed(rules, view.hand_number, sent["fairness"]),
        seconds_left=None if remaining is None else float(remaining),
        rematch=sent["rematch"],
    )


def _revealed(rules: Rules, hand_number: int, sent: dict[str, Any]) -> Deal:
    entropy = tuple(map(str, sent["entropy"]))
    proof = Fairness(str(sent["commitment"]), str(sent["secret"]), entropy)
    return read_deal(rules, hand_number, sent["deal"])._replace(fairness=proof)


def _chat_line(line: dict[str, Any]) -> str:
    """The brackets keep anybody's words from passing for the game's own."""
    speaker = "table" if line["person"] is None else f"chat: {line['name']}"
    return inert(f"[{speaker}] {line['text']}")
