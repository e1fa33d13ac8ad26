"""What follows a change to the record in this box: victory, then deaths, then victory again."""

from collections.abc import Sequence

from rules.core.model import Refusal, SeatId
from rules.intel import ledger, victory
from rules.intel.box import count
from rules.intel.builder import StepBuilder
from rules.intel.by_hand import identities
from rules.intel.commands import Confirm, Reveal
from rules.intel.state import RecordChange
from rules.zailin.model.state import KeepHidden, State


def _last_black(changes: Sequence[RecordChange]) -> dict[SeatId, int]:
    """For each seat, which of the changes would be the fatal one."""
    return {each.seat: index for index, each in enumerate(changes) if count(each.add, "black")}


def with_killers(state: State, changes: Sequence[RecordChange], command: Confirm) -> list[RecordChange]:
    named, last_black = list(changes), _last_black(changes)
    for seat in ledger.doomed(state, changes):
        if seat not in command.killers:
            raise Refusal("fs.name_the_sender")
        fatal = changes[last_black[seat]]
        killers = dict.fromkeys(state.player(each).seat for each in command.killers[seat])
        in_order = sorted(killers, key=lambda each: each != fatal.sender)
        sender = in_order[0] if in_order else None
        named[last_black[seat]] = fatal.but(sender=sender, accomplices=tuple(in_order[1:]), guessed=False)
    return named


def settle(builder: StepBuilder[State], changes: Sequence[RecordChange]) -> None:
    if victory.declare_if_won(builder):
        return
    earlier, fatal = len(builder.state.deaths), _last_black(changes).values()
    for index, change in enumerate(changes):
        if index in fatal or change.kind in ledger.EXITS:
            ledger.remove_if_gone(builder, change)
    builder.set(just_died=tuple(each.seat for each in builder.state.deaths[earlier:]))
    _check(builder)


def _check(builder: StepBuilder[State]) -> None:
    """A dead 老鬼 answers first, since missions and survival turn on what is shown."""
    if builder.state.undecided or victory.declare_if_won(builder):
        return
    if not builder.state.living:
        victory.declare_all_dead(builder)


def death_shows_identity(builder: StepBuilder[State], seat: SeatId) -> bool:
    state = builder.state
    player = state.player(seat)
    if state.open_book or player.revealed or not state.shown_power(player, "hide_identity"):
        return True
    builder.set(undecided=(*state.undecided, seat))
    return False


def mark_decided(builder: StepBuilder[State], seat: SeatId) -> None:
    builder.set(undecided=tuple(each for each in builder.state.undecided if each != seat))


def keep_hidden(builder: StepBuilder[State], command: KeepHidden) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    if command.seat not in builder.state.undecided:
        raise Refusal("moved_on")
    mark_decided(builder, command.seat)
    builder.tells = True
    builder.say("kept_hidden", "rules", "dead-identity", who=command.seat)
    _check(builder)


def reveal(builder: StepBuilder[State], command: Reveal) -> None:
    identities.reveal(builder, command)
    _check(builder)
