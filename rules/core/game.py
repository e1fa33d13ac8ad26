"""The one contract between a game and the app."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from rules.core.model import Actor, Frozen, Note, SeatId, Words

DRAWS = 128


class Command(Frozen):
    def echo(self) -> str | None:
        """A key shared by commands that two people are likely to enter for one real event."""
        return None

    def joined(self, earlier: "Command") -> "Command | None":
        """One command for `earlier` followed by this one, where a run of taps is a single step."""
        return None


class Chance(Command):
    """A command that needs randomness. The table fills in `DRAWS` secure random numbers."""

    draws: tuple[int, ...] = ()


class Result(Frozen):
    """How a game ended. Everything in it is public."""

    winners: tuple[SeatId, ...]
    sides: dict[SeatId, str] = {}  # catalogue terms, for games that have factions
    # A player can win without their side. None where the game doesn't say: then every winner's side won.
    winning_sides: tuple[str, ...] | None = None
    characters: dict[SeatId, Words] = {}  # their names, for games that have them


BoxT = TypeVar("BoxT", bound=Frozen)
OptionsT = TypeVar("OptionsT", bound=Frozen)
StateT = TypeVar("StateT", bound=Frozen)
ViewT_co = TypeVar("ViewT_co", covariant=True)


class Entry(Frozen):
    """A card that a step records, for the question that a second entry of it raises."""

    card: str  # the same for like cards at one seat, whoever sent them
    what: Note
    turn: int  # as people count turns


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    notes: tuple[Note, ...] = ()  # public; the first one names the step
    tells: bool = False  # the table learnt something that undo can't take back
    final: bool = False  # undo stops here
    news: Note | None = None  # one of the notes, which nobody should miss
    echoes: tuple[str, ...] = ()  # as `Command.echo`, for events that only the outcome shows
    is_like_last: bool = False  # one of the game's last few events was the same, however long ago
    entry: Entry | None = None


class Game(Protocol[BoxT, OptionsT, StateT, ViewT_co]):
    """A state keeps its box, the card data it was dealt with, in a field named `box`."""

    id: str
    seats: range
    box_type: type[BoxT]
    options_type: type[OptionsT]
    state_type: type[StateT]

    def start(
        self, box: BoxT, options: OptionsT, seats: Sequence[SeatId], first: SeatId, draws: Sequence[int]
    ) -> Step[StateT]: ...

    def apply(self, state: StateT, command: Command, actor: Actor) -> Step[StateT]:
        """The next state, or `Refusal` raised."""

    def view(self, state: StateT, viewer: SeatId | None) -> ViewT_co:
        """All that a seat may know, or with no seat all that is public."""

    def reseat(self, state: StateT, order: Sequence[SeatId]) -> StateT:
        """The same game with the players in other chairs. `order` may name people who aren't playing."""

    def rebox(self, state: StateT, box: BoxT) -> StateT:
        """The same game with edited cards, if it is not too late for them; or else the state as it is."""

    def result(self, state: StateT) -> Result | None: ...

    def recap(self, states: Sequence[StateT]) -> object:
        """The story of a finished game from all its states, for the game's recap screen."""
