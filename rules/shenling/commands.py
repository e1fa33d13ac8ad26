"""What players can tell the app about a game of 神灵战歌."""

from typing import Self

from rules.core.game import Command
from rules.core.model import SeatId
from rules.shenling.box import PhaseId
from rules.shenling.state import Counter, Kind, Skill


class CounterTap(Command):
    """A tap on a counter. A run keeps each tap, as a sum would be wrong once one has hit a bound."""

    by: int
    before: tuple[int, ...] = ()  # the earlier taps of the run

    def joined(self, earlier: Command) -> Self | None:
        if isinstance(earlier, CounterTap) and earlier.but(by=self.by, before=self.before) == self:
            return self.but(before=(*earlier.before, earlier.by, *self.before))
        return None

    def counted(self, value: int, most: int) -> int:
        for tap in (*self.before, self.by):
            value = max(0, min(most, value + tap))
        return value


# Set-up


class Tick(Command):
    item: str
    done: bool = True


class SetName(Command):
    seat: SeatId
    counter: Counter
    text: str  # empty takes the name away


class SetNote(Command):
    seat: SeatId
    skill: Skill
    text: str  # empty takes the note away


# Turns


class InTurn(Command):
    turn_number: int | None = None  # the turn it was aimed at


class EndTurn(InTurn):
    pass


class SetPhase(InTurn):
    phase: PhaseId


class SetTurn(Command):
    seat: SeatId


# 费


class AddCost(CounterTap, InTurn):
    """A negative amount puts a slip right."""

    def echo(self) -> str | None:
        return None if self.before else f"cost {self.turn_number} {'up' if self.by > 0 else 'down'}"


class Recruit(InTurn):
    kind: Kind
    price: int

    def echo(self) -> str:
        return f"recruit {self.turn_number} {self.kind} {self.price}"


# Energy, and the end


class ChangeEnergy(CounterTap):
    seat: SeatId
    counter: Counter

    def echo(self) -> str | None:
        """Only the first tap of a run asks whether someone else has entered the same."""
        return None if self.before else f"energy {self.seat} {self.counter} {'up' if self.by > 0 else 'down'}"


class ConfirmOut(Command):
    seat: SeatId


class ConfirmWin(Command):
    seat: SeatId


class Leave(Command):
    seat: SeatId


class Reinstate(Command):
    """Back into play after being put out or going home. A god at 0 comes back with 1."""

    seat: SeatId


class EndByHand(Command):
    winners: tuple[SeatId, ...]
