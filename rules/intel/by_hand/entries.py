"""A waiting entry takes a skill's changes along with its own, and is checked only as a whole."""

from functools import reduce

from rules.core.model import Refusal, SeatId
from rules.intel import ledger, recording
from rules.intel.builder import StepBuilder
from rules.intel.by_hand.builder import ByHandBuilder
from rules.intel.by_hand.model import ByHandT, Effect, SkillFirst
from rules.intel.commands import Confirm
from rules.intel.state import RecordChange, StateT

MAX_EFFECTS = 12
AMENDABLE = ("gain", "accept", "move", "correct")


def _change(effect: Effect, turn: int | None) -> RecordChange:
    if effect.gained:
        return RecordChange(kind="gain", seat=effect.seat, add=(effect.intel,), how="placed", turn=turn)
    return RecordChange(kind="burn", seat=effect.seat, remove=(effect.intel,))


def skill_first(builder: ByHandBuilder[ByHandT], command: SkillFirst) -> None:
    state, actor = builder.state, builder.actor
    old = recording.find_pending(state, command.pending)
    if old.entry.kind not in AMENDABLE or not command.effects:
        raise Refusal("already_so")
    if len(old.then) + len(command.effects) > MAX_EFFECTS:
        raise Refusal("fs.too_many_effects", limit=MAX_EFFECTS)
    others = state.but(pending=tuple(each for each in state.pending if each is not old))
    others.require_settled(*(state.living_player(each.seat).seat for each in command.effects))
    added = tuple(_change(each, old.entry.turn) for each in command.effects)
    reduce(ledger.written, (*old.changes, *added), state)  # refuses to take a card that isn't there
    # Under a new id, so that nobody confirms the whole having seen only the first part.
    new = old.but(
        id=builder.next_serial(), then=(*old.then, *added), author=actor.person, author_is_host=actor.host
    )
    builder.set(pending=tuple(new if each is old else each for each in state.pending))
    builder.say("skill_first", who=old.entry.seat)
    builder.notes += [ledger.skill_note(each).but(pending=True) for each in added]


def confirm(builder: ByHandBuilder[ByHandT], command: Confirm) -> None:
    pending = recording.confirmable(builder, command)
    builder.set(pending=builder.state.pending[1:])
    builder.tells = True
    changes = builder.answered(pending.changes, command)
    first_note = len(builder.notes)
    for change in changes:
        ledger.write(builder, change)
    builder.notes.insert(0, builder.notes.pop(first_note))  # the entry names the step
    builder.settle_together(changes)


def check_again(builder: StepBuilder[StateT], seat: SeatId) -> None:
    """Something other than intel may have brought a win. Any entry that is waiting will check it anyway."""
    if not builder.state.pending:
        recording.enter(builder, RecordChange(kind="check", seat=seat))
