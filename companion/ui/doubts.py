"""Taps that may not mean what their button now says. None is dropped or obeyed: each becomes a question.

- A *late* tap lands where something done on another phone has just changed the buttons.
- A *second* tap lands where this phone's own tap did, a moment before.
- An *echo* enters what somebody else has just entered.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.flet_bridge.tree import Shift

LATE_SECONDS = 6  # people answer the same sight several seconds apart
SECOND_TAP_SECONDS = 0.7  # a slow double tap takes about 0.4
SAME_PLACE_PIXELS = 36
# Unanswered for this long, the sender has agreed with what is already done.
UNANSWERED_SECONDS, LASTING_SECONDS = 10, 30

Kind = Literal["late", "second", "echo"]
Place = tuple[float, float]


class Tap(NamedTuple):
    at: float
    place: Place | None  # a screen reader or a keyboard gives none
    control: int
    slot: str  # stays the same when a button is aimed anew
    label: str

    def repeats(self, earlier: "Tap | None") -> bool:
        if earlier is None or self.at - earlier.at >= SECOND_TAP_SECONDS:
            return False
        if self.place is None or earlier.place is None:
            return self.slot == earlier.slot
        return all(abs(a - b) < SAME_PLACE_PIXELS for a, b in zip(self.place, earlier.place, strict=True))


class Doubted(Exception):
    """Stops a doubtful tap's action as it is about to change the table."""


@dataclass(eq=False)
class Held:
    """Taps that wait for their sender's word."""

    kind: Kind
    subject: Hashable  # further taps with the same one join these
    label: str
    reason: str
    lasting: bool = False  # it stands for cards or counts, so other taps don't put it away
    run_slot: str | None = None  # one more tap on this button shows that the run was meant
    actions: list[Callable[[], object]] = field(default_factory=list)


def late_for(tap: Tap, shifts: Sequence[Shift]) -> Shift | None:
    """The nearest change to this button, by somebody else, that its sender may not have seen."""
    return next((each for each in reversed(shifts) if not each.own and tap.at - each.at < LATE_SECONDS), None)


def is_misplaced(tap: Tap, earlier: Tap | None, shifts: Sequence[Shift]) -> bool:
    """Whether it is the second half of a double tap, on a button that the first half put there."""
    if earlier is None or not tap.repeats(earlier) or tap.control == earlier.control:
        return False
    return any(each.at >= earlier.at for each in shifts)
