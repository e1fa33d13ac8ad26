"""Parts of a referee's rules that are the same in every box."""

from rules.core.model import Refusal
from rules.intel import recording
from rules.intel.builder import StepBuilder
from rules.intel.commands import EndTurn, Record
from rules.intel.referee.commands import Declare, Place
from rules.intel.referee.model import MAX_STACK, Play, RefereedState, play_name
from rules.intel.referee.timing import RefereedT, require_empty_stack, require_no_landing
from rules.intel.state import RecordChange
from rules.intel.turns import end_turn


def require_room(state: RefereedState, command: Declare) -> None:
    if not command.plays:
        raise Refusal("fs.no_play")
    if len(state.stack) + len(command.plays) > MAX_STACK and not state.open_book:
        raise Refusal("fs.stack_full", limit=MAX_STACK)
    if state.flight:
        require_no_landing(state)


def say_played(builder: StepBuilder[RefereedT], play: Play) -> None:
    box, stack = builder.state.box, builder.state.stack
    name = play_name(box, play)
    if play.aim is not None:
        aimed = stack[play.aim]
        builder.say("played_against", who=play.by, name=name, whom=aimed.by, aimed=play_name(box, aimed))
    elif play.target:
        builder.say("played_at", who=play.by, name=name, whom=play.target)
    else:
        builder.say("played", who=play.by, name=name)


def place(builder: StepBuilder[RefereedT], command: Place) -> None:
    require_empty_stack(builder.state)
    builder.state.living_player(command.seat)
    sender = command.by and builder.state.player(command.by).seat
    recording.record(builder, Record(seat=command.seat, intel=command.intel, how="placed", sender=sender))


def land(builder: StepBuilder[RefereedT], change: RecordChange, *, ends_turn: bool) -> None:
    """Enter the travelling intel. While it waits to be confirmed it may yet be dropped, so its turn stays."""
    turn_number = builder.state.turn_number
    recording.enter(builder, change)
    state = builder.state
    if ends_turn and state.stage == "playing" and not state.flight and state.turn_number == turn_number:
        end_turn(builder, EndTurn())
        builder.set(**{name: getattr(state, name) for name in state.set_off_by_intel})
