"""Which window is open, and who is asked in it."""

from typing import Literal

from rules.core.model import Note, SeatId, Source, note
from rules.zailin.model.state import State

Window = Literal["play", "announce", "arrival", "acceptance", "after"]
ENTRIES: dict[Window, str] = {
    "play": "windows",
    "announce": "window-announce",
    "arrival": "window-arrival",
    "acceptance": "window-acceptance",
    "after": "turn",
}
CLOSED: dict[Window, str] = {
    "announce": "zl.closed_announce",
    "arrival": "zl.closed_arrival",
    "acceptance": "zl.closed_acceptance",
}


def window(state: State) -> Window:
    """The one underneath the stack. `after` is the rest of a turn whose intel has been received."""
    if state.flight:
        return "acceptance" if state.flight.accepted else "arrival"
    return "announce" if state.announced else "after" if state.sends else "play"


def is_closed(state: State) -> bool:
    """A window holds one stack. Play reopens, and so does the end of the turn."""
    return state.spent and not state.stack and window(state) not in ("play", "after")


def cause(state: State) -> SeatId | None:
    """The seat whose play or word the others are answering."""
    if state.stack:
        return state.stack[-1].by
    if state.flight:
        return state.flight.at if state.flight.accepted else None
    return state.turn if state.announced else None


def seat_order(state: State) -> list[SeatId]:
    """Every living seat, with the one that is being answered last."""
    flight, answered = state.flight, cause(state)
    if answered is None:
        return state.living_from(flight.at if flight else state.turn)
    return state.living_after(answered, flight.direction if flight and not state.stack else 1)


def priority(state: State) -> list[SeatId]:
    """Living seats in the order in which they may act, less those who have passed."""
    if state.stage != "playing":
        return []
    if is_closed(state):
        return seat_order(state)[:1] if window(state) == "arrival" else []
    return [seat for seat in seat_order(state) if seat != cause(state) and seat not in state.passes]


def priority_note(state: State) -> Note | None:
    """Who may act first, and why."""
    if state.stage != "playing":
        return None
    now, order = window(state), priority(state)
    at = state.flight.at if state.flight else state.turn
    if state.stack:
        answered = state.stack[-1].by
        return note("zl.next_answer", "rules", "priority", who=order[0], whom=answered) if order else None
    if is_closed(state) or not order:
        return note(CLOSED[now], "reading", "one-stack", who=at) if now in CLOSED else None
    source: Source = "reading" if now in ("arrival", "after") else "rules"
    return note(f"zl.next_{now}", source, ENTRIES[now], who=order[0], whom=at)
