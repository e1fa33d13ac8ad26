"""Small values that games and the app exchange."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict

SeatId = str
Source = Literal["rules", "community", "reading", "table"]
T = TypeVar("T")
FOR_ONE_TABLE = "for one table"  # annotates an option that the club's next table doesn't start with


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Words(NamedTuple):
    """Text that comes with a game's data, in both languages."""

    zh: str
    en: str


Argument = int | str | Words
SEAT_ARGUMENTS = frozenset({"who", "whom"})


class Note(Frozen):
    """Something that happened, or the reason for a refusal, as a code for the catalogues.

    The arguments `who` and `whom` are seat ids. Any other string is a catalogue term, except `text`.
    """

    code: str
    args: dict[str, Argument] = {}
    source: Source | None = None
    entry: str | None = None  # the lookup entry that explains it
    pending: bool = False  # entered, but not yet confirmed


def note(code: str, source: Source | None = None, entry: str | None = None, **args: Argument) -> Note:
    return Note(code=code, args=args, source=source, entry=entry)


class Refusal(Exception):
    """A command that changes nothing. It may depend only on what its sender can know."""

    def __init__(
        self, code: str, source: Source | None = None, entry: str | None = None, **args: Argument
    ) -> None:
        super().__init__(code)
        self.note = note(code, source, entry, **args)


class Actor(Frozen):
    """Who sends a command."""

    seat: SeatId | None = None
    host: bool = False
    device: str = ""  # tells apart two screens that have no seat
    alone: bool = False  # the host, with nobody else connected who could confirm

    @property
    def person(self) -> str:
        return self.seat or f"screen:{self.device}"

    def require_host(self) -> None:
        if not self.host:
            raise Refusal("host_only")

    def require_owner(self, seat: SeatId, *, or_host: bool = False) -> None:
        if self.seat != seat and not (or_host and self.host):
            raise Refusal("owner_or_host_only" if or_host else "owner_only", who=seat)


def shuffled(items: Sequence[T], draws: Sequence[int]) -> list[T]:
    """Order items by one large random number each."""
    if len(draws) < len(items):
        raise ValueError(f"{len(items)} items need as many draws, not {len(draws)}")
    return [items[index] for index in sorted(range(len(items)), key=draws.__getitem__)]
