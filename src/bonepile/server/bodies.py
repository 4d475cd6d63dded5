"""What requests may say."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bonepile.bots import DEFAULT_OPPONENT
from bonepile.server.refusal import RefusedError

Arrangement = Literal["wide", "tall"]
Word = Annotated[str, Field(max_length=200)]
Seconds = Annotated[int, Field(ge=5, le=3600)]
MOST_SUMMARIES = 500
_FAULTS_SHOWN = 3


class Body(BaseModel):
    model_config = ConfigDict(strict=True)

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            raise misshapen(error.errors()) from None


class NewTable(Body):
    game: Word = "matador"
    rules: dict[str, Any] | None = Field(default=None, description="The game's options.")
    seats: list[Word] | None = Field(
        default=None, description='For each seat "human", "local" or the name of a bot.'
    )
    name: str | None = None
    names: list[str | None] | None = Field(
        default=None, description='One a seat, for the "local" ones.'
    )
    clock: Seconds | None = Field(default=None, description="Seconds for each move.")
    deals: list[dict[str, Any]] | None = Field(
        default=None, max_length=100, description="Fixed deals, for a practice table."
    )
    moves: list[Word] | None = Field(
        default=None, max_length=500, description="Moves already made in the first fixed deal."
    )


class Join(Body):
    name: str | None = None
    watch: bool = Field(default=False, description="Become a named spectator, not a player.")
    claim: Word | None = Field(
        default=None, description="Take over the seat that this claim is for."
    )


class Ready(Body):
    hand: int = Field(ge=0, description="The hand that is asked for; the first is 0.")
    entropy: str | None = Field(default=None, max_length=4096, description="Any random text.")


class NewMove(Body):
    version: int
    move: Word


class Rematch(Body):
    same_deals: bool = False


class Held(Body):
    id: Word
    token: Word


class Holdings(Body):
    tables: list[Held] = Field(max_length=MOST_SUMMARIES)


class Greeting(Body):
    """A socket's message. The token counts in the first one only."""

    token: Word | None = None
    layout: Arrangement | None = None
    words: bool = False


class Chat(Body):
    action: Literal["chat"]
    text: str


class Rename(Body):
    action: Literal["rename"]
    name: str
    seat: int | None = None


class TakeBack(Body):
    action: Literal["take-back"]
    version: int


class Arrange(Body):
    action: Literal["arrange"]
    order: list[int]


class GiveSeat(Body):
    action: Literal["seat"]
    seat: int
    to: Word | int = Field(description='A bot, "human" to open the seat, or a spectator\'s id.')


class Fill(Body):
    action: Literal["fill"]
    bot: Word = DEFAULT_OPPONENT


class Remove(Body):
    action: Literal["remove"]
    spectator: int


class AllowSpectators(Body):
    action: Literal["spectators"]
    allow: bool


class AllowHints(Body):
    action: Literal["hints"]
    allow: bool


class SetClock(Body):
    action: Literal["clock"]
    seconds: Seconds | None


class End(Body):
    action: Literal["end"]


HostAction = Arrange | GiveSeat | Fill | Remove | AllowSpectators | AllowHints | SetClock | End
Action = Chat | Rename | TakeBack | HostAction


def misshapen(faults: Sequence[Mapping[str, Any]]) -> RefusedError:
    """Pydantic's faults as one message, which never repeats the input: it may hold a token."""
    return RefusedError(" ".join(map(_sentence, faults[:_FAULTS_SHOWN])))


def _sentence(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return "That is not valid JSON."
    place = ".".join(str(part) for part in fault["loc"] if part not in ("body", "query", "header"))
    if not place and fault["type"] in ("model_attributes_type", "model_type", "missing"):
        return "Send a JSON object."
    said = str(fault["msg"])[:300].rstrip(".")
    return f"{place}: {said}." if place else f"{said}."
