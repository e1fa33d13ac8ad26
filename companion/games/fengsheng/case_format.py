"""The shape of a case, as docs/judge.md describes it."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from rules.fengsheng.ledger import MAX_INTEL

MAX_STEPS = 2000
MAX_TOGETHER = 20
MAX_NAME = 100

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_INTEL)]


class InvalidCase(ValueError):
    """Not a case at all, as against one with a step that the rules refuse."""


def _trimmed(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key.strip(): value.strip() if isinstance(value, str) else value for key, value in data.items()}


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _trim(cls, data: Any) -> Any:
        return _trimmed(data)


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
    aim: Annotated[int, Field(strict=True)] | None = None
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


class BareStep(Part):
    do: Literal["resolve", "pass", "end_turn"]


CaseStep = PlayStep | TogetherStep | SendStep | AcceptStep | GainStep | BareStep


class Case(Part):
    model_config = ConfigDict(extra="ignore")

    seats: list[CaseSeat] = Field(min_length=3, max_length=9)
    turn: Name | None = None
    steps: list[Annotated[CaseStep, Field(discriminator="do"), BeforeValidator(_trimmed)]] = Field(
        max_length=MAX_STEPS
    )


def parsed(case: object) -> Case:
    try:
        return Case.model_validate(case)
    except ValidationError as error:
        first = error.errors()[0]
        path = first["loc"]
        if path[:1] == ("steps",):
            path = path[:2] + path[3:]  # pydantic puts the step's kind third
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
        cause = {
            "model_type": "should be a JSON object",
            "model_attributes_type": "should be a JSON object",
            "missing": "is missing",
            "extra_forbidden": "is not a known key",
            "union_tag_not_found": "has no `do`",
        }.get(first["type"])
        subject = where.lstrip(".") or "a case"
        raise InvalidCase(f"{subject} {cause}" if cause else f"{subject}: {first['msg']}") from None
