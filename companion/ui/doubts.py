"""Taps that may not mean what their button now says. None is dropped or obeyed: each becomes a question.

- A *late* tap lands where something done on another phone has just changed the buttons.
- A *second* tap lands where this phone's own tap did, a moment before.

A tap is judged before its action runs, so an action needs no check of its own.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from companion.flet_bridge.tree import ButtonsMoved

LATE_SECONDS = 6  # people answer the same sight several seconds apart
SECOND_TAP_SECONDS = 0.7  # a slow double tap takes about 0.4
SAME_PLACE_PIXELS = 36
# Unanswered for this long, the sender has agreed with what is already done.
UNANSWERED_SECONDS, LASTING_SECONDS = 10, 30

F = TypeVar("F", bound=Callable[..., object])
Kind = Literal["late", "second"]


def harmless(action: F) -> F:
    """Marks a function that only opens, closes or selects on this screen, so a late tap just runs it."""
    vars(action)["is_harmless"] = True
    return action


def is_harmless(action: Callable[..., object]) -> bool:
    is_marked = getattr(action, "is_harmless", False)
    return is_marked or (isinstance(action, functools.partial) and is_harmless(action.func))


class Touch(NamedTuple):
    """A finger coming down, as the page felt it."""

    across: float
    down: float
    at: float  # by the page's clock, which a slow page or link doesn't stretch


class Tap(NamedTuple):
    at: float  # when it arrived
    touch: Touch | None  # a screen reader or a keyboard gives none
    control: object
    slot: str = ""  # stays the same when a button is aimed anew
    label: str = ""

    def is_soon_after(self, earlier: "Tap | None") -> bool:
        if earlier is None:
            return False
        gap = self.touch.at - earlier.touch.at if self.touch and earlier.touch else self.at - earlier.at
        return gap < SECOND_TAP_SECONDS

    def repeats(self, earlier: "Tap | None") -> bool:
        if earlier is None or not self.is_soon_after(earlier):
            return False
        if self.touch is None or earlier.touch is None:
            return self.slot == earlier.slot
        apart = self.touch.across - earlier.touch.across, self.touch.down - earlier.touch.down
        return max(map(abs, apart)) < SAME_PLACE_PIXELS


@dataclass(eq=False)
class Doubt:
    """Taps that wait for their sender's word."""

    kind: Kind
    control: object
    label: str
    reason: str
    lasting: bool = False  # it is a counter's: further taps on that join it, and others don't put it away
    run_slot: str | None = None  # one more tap on this button shows that the run was meant
    actions: list[Callable[[], object]] = field(default_factory=list)


def late_for(tap: Tap, moves: Sequence[ButtonsMoved]) -> ButtonsMoved | None:
    """The nearest change to this button, by somebody else, that its sender may not have seen."""
    return next((each for each in reversed(moves) if not each.own and tap.at - each.at < LATE_SECONDS), None)


def is_misplaced(tap: Tap, earlier: Tap | None, moves: Sequence[ButtonsMoved]) -> bool:
    """Whether it is the second half of a double tap, on a button that the first half put there."""
    if earlier is None or not tap.repeats(earlier) or tap.control == earlier.control:
        return False
    return any(each.at >= earlier.at for each in moves)
