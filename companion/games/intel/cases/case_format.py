"""The shape of a case, as docs/commands.md describes it."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from companion.packs.names import folded, quoted
from companion.text import Text
from rules.intel.tracking.ledger import MAX_INTEL

MAX_STEPS = 2000
MAX_TOGETHER = 20
MAX_NAME = 100
MAX_SEATS = 9

# Pydantic's kinds of error, as keys under `judge.fault`.
_FAULTS = {
    "model_type": "not_object",
    "model_attributes_type": "not_object",
    "list_type": "not_list",
    "string_type": "not_text",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float", "finite_number"), "not_number"),
    "bool_type": "not_flag",
    "missing": "missing",
    "extra_forbidden": "unknown_key",
    "repeated_key": "repeated_key",
    "union_tag_not_found": "no_do",
    "union_tag_invalid": "unknown_do",
    "string_too_short": "empty",
    "string_too_long": "long_text",
    "too_short": "too_few",
    "too_long": "too_many",
    "greater_than_equal": "too_small",
    "less_than_equal": "too_big",
}


class InvalidCase(ValueError):
    """Not a case at all, as against one with a step that the rules refuse."""

    def __init__(self, fault: str, place: str = "", **details: object) -> None:
        super().__init__(fault)
        self.fault, self.place, self.details = fault, place, details

    def worded(self, text: Text) -> str:
        cause = text(f"judge.fault.{self.fault}", **self.details)
        return (
            text("judge.fault.at", place=quoted(self.place, MAX_NAME), cause=cause) if self.place else cause
        )


def _not_a_flag(value: Any) -> Any:
    """2.0 and "2" are read as 2, but `true` is no number."""
    if isinstance(value, bool):
        raise PydanticCustomError("int_type", "not a number")
    return value


def _tidied(data: Any, keys: Iterable[str]) -> Any:
    """`keys` as the format spells them, whatever their case, width or spacing, and text with no padding."""
    if not isinstance(data, dict):
        return data
    known, tidy = {folded(key): key for key in keys}, {}
    for spelling, value in data.items():
        key = known.get(folded(spelling), spelling)
        if key in tidy:
            raise PydanticCustomError("repeated_key", "a key is repeated", {"key": key})
        tidy[key] = value.strip() if isinstance(value, str) else value
    return tidy


def _tidied_kind(step: Any) -> Any:
    step = _tidied(step, ["do"])
    if isinstance(step, dict) and isinstance(kind := step.get("do"), str):
        return {**step, "do": _KINDS.get(folded(kind), kind)}
    return step


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Count = Annotated[int, Field(ge=0, le=MAX_INTEL), BeforeValidator(_not_a_flag)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        return _tidied(data, (field.alias or name for name, field in cls.model_fields.items()))


class CaseSeat(Part):
    name: Name
    identity: Name | None = None
    character: Name | None = None
    red: Count = 0
    blue: Count = 0
    black: Count = 0


class CasePlay(Part):
    by: Name
    card: Name
    target: Name | None = None
    aim: Annotated[int, BeforeValidator(_not_a_flag)] | None = None
    used_as: Name | None = Field(default=None, alias="as")


class PlayStep(CasePlay):
    do: Literal["play"]


class TogetherStep(Part):
    do: Literal["together"]
    plays: list[CasePlay] = Field(min_length=1, max_length=MAX_TOGETHER)


class SendStep(Part):
    do: Literal["send"]
    method: Name
    to: Name | None = None


class AcceptStep(Part):
    do: Literal["accept"]
    colour: Name


class GainStep(Part):
    do: Literal["gain"]
    seat: Name
    colour: Name
    giver: Name | None = Field(default=None, alias="from")


class CaseIntel(Part):
    colour: Name
    giver: Name | None = Field(default=None, alias="from")
    to: Name | None = None


class MoveStep(Part):
    """All the intel that one card or skill moves."""

    do: Literal["move"]
    by: Name
    card: Name
    intel: list[CaseIntel] = Field(max_length=MAX_INTEL)


class BareStep(Part):
    do: Literal["resolve", "pass", "end_turn"]


_DO = (
    "play",
    "together",
    "send",
    "accept",
    "receive",
    "gain",
    "move",
    "resolve",
    "pass",
    "end_turn",
    "no_rescue",
)
_KINDS = {folded(kind): kind for kind in _DO}
BY_DO = Field(discriminator="do")
TIDIED = BeforeValidator(_tidied_kind)
CaseStep = PlayStep | TogetherStep | SendStep | AcceptStep | GainStep | MoveStep | BareStep


class Case(Part):
    """A box gives `seats` and `steps` their types."""

    model_config = ConfigDict(extra="ignore")

    seats: list[Any]
    turn: Name | None = None
    steps: list[Any]


class FirstCase(Case):
    seats: list[CaseSeat] = Field(min_length=3, max_length=MAX_SEATS)
    steps: list[Annotated[CaseStep, BY_DO, TIDIED]] = Field(max_length=MAX_STEPS)


# The later boxes, in which accepting and receiving are two steps


class LaterSeat(CaseSeat):
    red_blue: Count = Field(default=0, alias="red-blue")
    red_black: Count = Field(default=0, alias="red-black")
    blue_black: Count = Field(default=0, alias="blue-black")
    dead: StrictBool = False


class SayAcceptStep(Part):
    do: Literal["accept"]


class ReceiveStep(Part):
    do: Literal["receive"]
    colour: Name


class ChoosingStep(PlayStep):
    choice: Name | None = None


# And a box's own `send`
LaterStep = ChoosingStep | TogetherStep | SayAcceptStep | ReceiveStep | GainStep | MoveStep | BareStep


def parsed(case: object, case_type: type[Case]) -> Case:
    try:
        return case_type.model_validate(case)
    except ValidationError as error:
        first = error.errors()[0]
        path = first["loc"]
        if path[:1] == ("steps",):
            path = path[:2] + path[3:]  # pydantic puts the step's kind third
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
        details = {key: quoted(str(value), MAX_NAME) for key, value in first.get("ctx", {}).items()}
        raise InvalidCase(_FAULTS.get(first["type"], "wrong_value"), where.lstrip("."), **details) from None
