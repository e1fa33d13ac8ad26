"""Where the turn has got to, and who is asked next. Every living seat is treated alike."""

from typing import Literal

from rules.core.model import Note, SeatId, Source, note
from rules.intel.citations import Cited
from rules.intel.referee import legality
from rules.intel.state import State
from rules.intel.step import StepBuilder

Window = Literal["play", "send", "holding", "contest", "closed", "done", "rescue"]
NEXT = {
    "play": Cited("dz.next_play", "rules", "phase-play"),
    "send": Cited("dz.next_send", "rules", "phase-send"),
    "holding": Cited("dz.next_holding", "rules", "phase-send"),
    "closed": Cited("dz.next_closed", "rules", "phase-receive"),
    "done": Cited("dz.next_done", "rules", "phase-receive"),
}


def window(state: State) -> Window:
    """It follows from what was entered, and never from the phase marker, which tables forget."""
    if state.rescuing:
        return "rescue"
    if flight := state.flight:
        return "closed" if flight.closed else "contest" if flight.accepted else "holding"
    if state.this_turn.sender:
        return "send"
    return "done" if state.sends or not state.player(state.turn).alive else "play"


def neighbours(state: State, seat: SeatId) -> list[SeatId]:
    """The living ones, on the right and on the left."""
    others = [each for each in state.living_after(seat) if each != seat]
    return list(dict.fromkeys(others[:1] + others[-1:]))


def asking_order(state: State) -> list[SeatId]:
    now, flight = window(state), state.flight
    if now in ("closed", "done"):
        return []
    if flight is None:
        return [state.sender]
    return [flight.at] if now == "holding" else state.living_from(flight.at)


def priority_note(state: State) -> Note | None:
    if state.stage != "playing":
        return None
    now, asked = window(state), legality.priority(state)
    if state.rescuing:
        source: Source = "rules" if state.options.rescue_from == "dying" else "table"
        return note("dz.next_rescue", source, "rescue-order", who=asked[0], whom=state.rescuing)
    if now == "contest" and len(asked) > 1:
        return note("dz.next_contest", "rules", "contest-order", who=asked[0], whom=asked[1])
    if now == "contest":
        return note("dz.last_in_contest", "rules", "contest-end", who=asked[0])
    return NEXT[now].note(who=asked[0] if asked else state.turn)


def close_contest(builder: StepBuilder) -> None:
    """If everyone has passed."""
    state, flight = builder.state, builder.state.flight
    if flight and flight.accepted and all(each.seat in state.passes for each in state.living):
        builder.set(flight=flight.but(closed=True), phase="receive")
        builder.say("dz.all_passed", "rules", "contest-end", who=flight.at)


def ask_again(builder: StepBuilder, before: State, asked: SeatId) -> None:
    """After a play that was made in this seat's place in the order."""
    state, flight = builder.state, builder.state.flight
    if state.stage != "playing":
        return
    if state.rescuing and state.rescuing == before.rescuing and asked in state.asking:
        builder.set(asking=state.asking[state.asking.index(asked) :])
    elif flight and window(before) in ("contest", "closed") and not flight.capped:
        builder.set(flight=flight.but(closed=False), passes=(), phase="contest")
        if before.passes or not before.resolved:  # once is enough for a run of plays
            builder.say("dz.asked_again", "rules", "contest-again")
