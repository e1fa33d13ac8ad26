"""Which window is open, and who is asked in it."""

from typing import Literal

from rules.core.model import Note, Refusal, SeatId, note
from rules.intel import commands as c
from rules.intel.citations import Cited
from rules.intel.play import Play, printed_usage
from rules.intel.referee import legality, travel
from rules.intel.state import State
from rules.intel.step import StepBuilder

Window = Literal["play", "announce", "arrival", "acceptance", "after"]
NEXT: dict[Window, Cited] = {
    "play": Cited("zl.next_play", "rules", "windows"),
    "announce": Cited("zl.next_announce", "rules", "window-announce"),
    "arrival": Cited("zl.next_arrival", "reading", "window-arrival"),
    "acceptance": Cited("zl.next_acceptance", "rules", "window-acceptance"),
    "after": Cited("zl.next_after", "reading", "turn"),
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
    return state.window_spent and not state.stack and window(state) not in ("play", "after")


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


def asking_order(state: State) -> list[SeatId]:
    if is_closed(state):
        return seat_order(state)[:1] if window(state) == "arrival" else []
    return [seat for seat in seat_order(state) if seat != cause(state)]


def priority_note(state: State) -> Note | None:
    """Who may act first, and why."""
    if state.stage != "playing":
        return None
    now, order = window(state), legality.priority(state)
    at = state.flight.at if state.flight else state.turn
    if state.stack:
        answered = state.stack[-1].by
        return note("zl.next_answer", "rules", "priority", who=order[0], whom=answered) if order else None
    if is_closed(state) or not order:
        return note(CLOSED[now], "reading", "one-stack", who=at) if now in CLOSED else None
    return NEXT[now].note(who=order[0], whom=at)


class Announce(c.Refereed):
    """The current player says that they will send. A 秘密下达 says so too."""


def announce(builder: StepBuilder, command: Announce) -> None:
    if builder.state.announced:
        raise Refusal("already_so")
    travel.require_sendable(builder.state, command)
    builder.say("zl.announced", "rules", "window-announce", who=builder.state.turn)
    builder.set(announced=True, phase="send")
    travel.move_on(builder)
    travel.open_window(builder)


def open_for(builder: StepBuilder, play: Play) -> None:
    """A play tells which window the table was in, where nobody has entered that."""
    state, moment = builder.state, printed_usage(builder.state.box, play).moment
    if moment == "announce" and not state.announced and not state.flight:
        builder.say("zl.announce_implied", "rules", "window-announce", who=state.turn)
        builder.set(announced=True, phase="send")
    elif moment == "acceptance" and state.flight:
        builder.set(flight=state.flight.but(accepted=True))
    elif state.phase == "draw":
        builder.set(phase="play")
    builder.set(window_spent=True)
