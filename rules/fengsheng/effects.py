"""Changes to the record that come from travelling intel, a card or a skill."""

from rules.core.model import Refusal
from rules.fengsheng import settling
from rules.fengsheng.model.commands import DoChore
from rules.fengsheng.model.state import Chore, State
from rules.fengsheng.referee import skills
from rules.fengsheng.referee.resolution import resolve_stack
from rules.fengsheng.referee.travel import require_flight
from rules.intel import recording
from rules.intel.box import has_colour
from rules.intel.builder import StepBuilder
from rules.intel.commands import Record, Reveal, TurnCharacter
from rules.intel.recording import enter
from rules.intel.referee.commands import Accept
from rules.intel.referee.steps import land
from rules.intel.referee.timing import landing, require_empty_stack
from rules.intel.state import RecordChange


def record(builder: StepBuilder[State], command: Record) -> None:
    """While intel travels, this says where it landed, however many steps the table left out."""
    builder.state.living_player(command.seat)
    change = RecordChange(kind="gain", seat=command.seat, add=(command.intel,))
    if builder.state.flight is None or landing(builder.state) or command.how == "placed":
        return recording.record(builder, command)
    if builder.state.stack:
        builder.say("resolved_to_record", who=command.seat)
        resolve_stack(builder)
    flight = require_flight(builder.state)
    if flight.at != command.seat and (chore := _placing(builder.state, command)):
        return enter(builder, change.but(sender=chore.by, chore=chore.id))
    return enter(builder, change.but(kind="accept", sender=flight.sender))


def _placing(state: State, command: Record) -> Chore | None:
    """An effect that Guide is waiting on, and that would put just this card on this seat."""
    for chore in state.chores if state.guided else ():
        fits = chore.errand.do == "place" and has_colour(command.intel, chore.errand.colours)
        if fits and command.seat in skills.open_seats(state, chore):
            return chore
    return None


def accept(builder: StepBuilder[State], command: Accept) -> None:
    require_empty_stack(builder.state)
    flight = require_flight(builder.state)
    change = RecordChange(kind="accept", seat=flight.at, add=(command.intel,), sender=flight.sender)
    land(builder, change, ends_turn=command.ends_turn)


def uncover(builder: StepBuilder[State], command: TurnCharacter | Reveal) -> None:
    """败露 can't strike a face-down card, so it strikes when the card turns up."""
    if isinstance(command, Reveal):
        recording.reveal(builder, command)
    else:
        recording.turn_character(builder, command)
    state, seat = builder.state, command.seat
    if settling.is_exposed(state, state.player(seat)) and not any(p.concerns(seat) for p in state.pending):
        enter(builder, RecordChange(kind="out", seat=seat))


def do_chore(builder: StepBuilder[State], command: DoChore) -> None:
    chore = skills.find_chore(builder.state, command.chore)
    if command.seat not in skills.open_seats(builder.state, chore):
        raise Refusal("moved_on")
    if not has_colour(command.intel, chore.errand.colours):
        raise Refusal("fs.wrong_colour", intel=command.intel)
    intel = (command.intel,)
    if chore.errand.do == "place":
        change = RecordChange(kind="gain", seat=command.seat, add=intel, sender=chore.by)
    elif chore.errand.do == "remove":
        change = RecordChange(kind="burn", seat=command.seat, remove=intel)
    else:
        builder.state.living_player(chore.by)
        change = RecordChange(kind="move", seat=chore.by, giver=command.seat, add=intel, remove=intel)
    enter(builder, change.but(chore=chore.id))
