"""What requests may say."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, RootModel, ValidationError

from bonepile.bots import DEFAULT_OPPONENT
from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.present.layout import Shape
from bonepile.tables.clocks import LONGEST_CLOCK
from bonepile.tables.table_state import Verdict

Word = Annotated[str, Field(max_length=200)]
Entropy = Annotated[str, Field(max_length=4096)]
Name = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")]
Seconds = Annotated[int, Field(ge=5, le=LONGEST_CLOCK)]
MOST_SUMMARIES = 500
_FAULTS_SHOWN = 3


class Body(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        try:
            return cls.model_validate_json(text or "{}")
        except ValidationError as error:
            raise misshapen(error.errors()) from None

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> Self:
        try:
            return cls.model_validate(query, strict=False)
        except ValidationError as error:
            raise misshapen(error.errors()) from None


class Wants(Body):
    """The optional parts of a state."""

    layout: Shape | None = Field(default=None, description="Add where the tiles lie.")
    words: bool = Field(default=False, description="Add the game in sentences.")


class Moment(Body):
    at: int | None = Field(default=None, ge=0, description="Stop after so many moves.")


class MoveToCheck(Body):
    move: Word


class Question(Body):
    ask: Literal["hint", "tracker"]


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
    clock: Seconds | None = Field(default=None, description="Seconds for each turn.")
    deals: list[dict[str, Any]] | None = Field(
        default=None, max_length=100, description="Fixed deals, for a practice table."
    )
    moves: list[Word] | None = Field(
        default=None, max_length=500, description="Moves already made in the first fixed deal."
    )
    open: bool = Field(default=False, description="List the table, for anybody to join.")
    rated: bool = False


class Join(Body):
    name: str | None = None
    watch: bool = Field(default=False, description="Become a named spectator, not a player.")
    claim: Word | None = Field(
        default=None, description="Take over the seat that this claim is for."
    )


class Ready(Body):
    hand: int = Field(ge=0, description="The hand that is asked for; the first is 0.")
    entropy: Entropy | None = Field(default=None, description="Any random text.")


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


class Profile(Body):
    name: str | None = None
    language: Word | None = None


class Code(Body):
    code: Word = Field(description="From a link to add a device, or a recovery key.")


class TableFilter(Body):
    game: Name | None = None
    outcome: Verdict | None = None
    level: Name | None = Field(default=None, description='A bot\'s name, or "people".')
    opponent: Name | None = Field(default=None, description="A player's id.")
    before: str | None = Field(
        default=None,
        pattern=r"^[0-9]{1,12}(\.[0-9]{1,12})?_[a-z]{8}$",
        description="A page's `next`.",
    )
    limit: int = Field(default=20, ge=1, le=100)


class Document(RootModel[JsonValue], Body):
    pass


class SocketMessage(Wants):
    """A move, a `ready`, or what to send from now on. The token counts only in the first."""

    token: Word | None = None
    language: Word | None = None
    changes: bool = False
    move: Word | None = None
    version: int | None = None
    hand: int | None = Field(default=None, ge=0)
    entropy: Entropy | None = None

    @property
    def is_order(self) -> bool:
        return self.move is not None or self.hand is not None


class UncheckedOrder(Body):
    """Tells a misshapen order, which leaves a socket open, from any other misshapen message."""

    move: JsonValue = None
    hand: JsonValue = None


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


class OwnSeat(Body):
    action: Literal["resign", "leave", "return"]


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


class EndMatch(Body):
    action: Literal["end"]


HostAction = Arrange | Remove | AllowSpectators | AllowHints | SetClock | EndMatch
AnyAction = Chat | Rename | TakeBack | OwnSeat | GiveSeat | Fill | HostAction


class Action(RootModel[Annotated[AnyAction, Field(discriminator="action")]], Body):
    pass


def misshapen(faults: Sequence[Mapping[str, Any]]) -> RefusedError:
    """Pydantic's faults as one message, which never repeats the input: it may hold a token."""
    first = faults[0]
    if first["type"] == "json_invalid":
        return RefusedError(msg("That is not valid JSON."))
    if not first["loc"] and first["type"] in ("model_attributes_type", "model_type", "dict_type"):
        return RefusedError(msg("Send a JSON object."))
    return RefusedError(" ".join(map(_sentence, faults[:_FAULTS_SHOWN])))


def _sentence(fault: Mapping[str, Any]) -> str:
    """For a programmer, so in pydantic's own English."""
    place = ".".join(map(str, fault["loc"]))
    said = str(fault["msg"])[:300].rstrip(".")
    return f"{place}: {said}." if place else f"{said}."
