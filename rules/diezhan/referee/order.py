"""Where the turn has got to, and who is asked next. Every living seat is treated alike."""

from typing import Any, Literal

from rules.core.model import Argument, Note, SeatId, Source, note
from rules.diezhan.model.state import State
from rules.intel.builder import StepBuilder

Window = Literal["play", "send", "holding", "contest", "closed", "done", "rescue"]


def said(code: str, source: Source | None = None, entry: str | None = None, **args: Argument) -> Note:
    return note(f"dz.{code}", source, entry, **args)


def tell(builder: StepBuilder[State], code: str, source: Source, entry: str, **args: Argument) -> None:
    builder.notes.append(said(code, source, entry, **args))


def mark(builder: StepBuilder[State], **changes: Any) -> None:
    builder.set(this_turn=builder.state.this_turn.but(**changes))


def window(state: State) -> Window:
    """It follows from what was entered, and never from the phase marker, which tables forget."""
    if state.rescuing:
        return "rescue"
    if flight := state.flight:
        return "closed" if flight.closed else "contest" if flight.accepted else "holding"
    if state.this_turn.sender:
        return "send"
    return "done" if state.sends or not state.player(state.turn).alive else "play"


def sender_of(state: State) -> SeatId:
    return state.flight.sender if state.flight else state.this_turn.sender or state.turn


def neighbours(state: State, seat: SeatId) -> list[SeatId]:
    """The living ones, on the right and on the left."""
    others = [each for each in state.living_after(seat) if each != seat]
    return list(dict.fromkeys(others[:1] + others[-1:]))


def priority(state: State) -> list[SeatId]:
    now, flight = window(state), state.flight
    if state.stage != "playing" or now in ("closed", "done"):
        return []
    if now == "rescue":
        return list(state.asking)
    if flight is None:
        return [sender_of(state)]
    if now == "holding":
        return [flight.at]
    return [each for each in state.living_from(flight.at) if each not in state.passes]


def priority_note(state: State) -> Note | None:
    if state.stage != "playing":
        return None
    now, asked = window(state), priority(state)
    if state.rescuing:
        source: Source = "rules" if state.options.rescue_from == "dying" else "table"
        return said("next_rescue", source, "rescue-order", who=asked[0], whom=state.rescuing)
    if now == "contest" and len(asked) > 1:
        return said("next_contest", "rules", "contest-order", who=asked[0], whom=asked[1])
    if now == "contest":
        return said("last_in_contest", "rules", "contest-end", who=asked[0])
    if now in ("closed", "done"):
        return said(f"next_{now}", "rules", "phase-receive", who=state.turn)
    return said(f"next_{now}", "rules", "phase-play" if now == "play" else "phase-send", who=asked[0])
