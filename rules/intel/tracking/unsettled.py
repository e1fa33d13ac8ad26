"""What must be finished before play goes on."""

from rules.core.model import Refusal, SeatId
from rules.core.turn_count import count_of
from rules.intel.play import Flight, Play
from rules.intel.state import State


def death_skill(state: State) -> Play | None:
    """The unused skill of a seat that has just died face up, if it is for that moment and moves intel."""
    for seat in state.settling:
        died = max((each.id for each in state.deliveries if each.to == seat), default=0)
        has_spoken = any(each.sender == seat and each.id > died for each in state.deliveries)
        for skill in () if has_spoken else state.shown_skills(state.player(seat)):
            if skill.changes_intel and any((on.on, on.at) == ("death", "self") for on in skill.triggers):
                return Play(by=seat, skill=skill.id)
    return None


def holds_turn(state: State) -> bool:
    """Judged on public facts alone. An earlier turn's entry counts only where missions rest on the turn."""
    turns = (None, count_of(state).number)
    waiting = any(state.edition.asks_whose_turn or each.change.turn in turns for each in state.pending)
    in_the_air = state.stack or state.flight or state.open_effects or waiting or state.claims
    of_a_death = state.dying or state.undecided or death_skill(state)
    return bool(in_the_air or of_a_death or state.edition.public_facts(state).get("legacies"))


def require_nobody_dying(state: State) -> None:
    if state.rescuing:
        raise Refusal("fs.rescue_first", "rules", "dying", who=state.rescuing)


def require_empty_stack(state: State) -> None:
    if state.stack:
        raise Refusal("fs.stack_first", "rules", "response")


def require_no_flight(state: State) -> None:
    if state.flight:
        raise Refusal("fs.flight_first", "reading", "sending", who=state.flight.at)


def require_nothing_pending(state: State) -> None:
    if state.pending:
        raise Refusal("fs.confirm_first", who=state.pending[0].change.seat)


def landing(state: State) -> list[SeatId]:
    """The seat, if any, whose taking of travelling intel waits to be confirmed."""
    return [pending.change.seat for pending in state.pending if pending.change.kind == "accept"]


def require_no_landing(state: State) -> None:
    state.require_settled(*landing(state))


def require_flight(state: State) -> Flight:
    """Intel is travelling, and nothing holds it up."""
    require_nobody_dying(state)
    require_empty_stack(state)
    if state.flight is None:
        raise state.edition.citations.nothing_travelling.refusal()
    require_no_landing(state)
    return state.flight
