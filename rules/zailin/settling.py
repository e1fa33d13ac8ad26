"""What follows a change to the record: skills, victory, then deaths, then victory again."""

from collections.abc import Sequence

from rules.core.game import Command
from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.box import (
    count,
)
from rules.intel.referee import travel, triggers
from rules.intel.referee.triggers import Event
from rules.intel.state import Change, Offer
from rules.intel.step import StepBuilder
from rules.intel.tracking import identities, ledger
from rules.intel.tracking.victory import declare_all_dead, declare_if_won


def _last_black(changes: Sequence[Change]) -> dict[SeatId, int]:
    """For each seat, which of the changes would be the fatal one."""
    return {each.seat: index for index, each in enumerate(changes) if count(each.add, "black")}


def with_killers(builder: StepBuilder, changes: Sequence[Change], command: c.Confirm) -> list[Change]:
    state, named, last_black = builder.state, list(changes), _last_black(changes)
    for seat in ledger.doomed(state, changes):
        if seat not in command.killers:
            raise Refusal("fs.name_the_sender")
        fatal = changes[last_black[seat]]
        killers = dict.fromkeys(state.player(each).seat for each in command.killers[seat])
        in_order = sorted(killers, key=lambda each: each != fatal.sender)
        sender = in_order[0] if in_order else None
        named[last_black[seat]] = fatal.but(sender=sender, accomplices=tuple(in_order[1:]))
    return named


def settle(builder: StepBuilder, changes: Sequence[Change], offer: Offer | None = None) -> None:
    if declare_if_won(builder):
        return
    earlier, fatal = len(builder.state.deaths), _last_black(changes).values()
    for index, change in enumerate(changes):
        if index in fatal or change.kind in ledger.EXITS:
            ledger.remove_if_gone(builder, change)
    builder.set(just_died=tuple(each.seat for each in builder.state.deaths[earlier:]))
    _check(builder)


def _check(builder: StepBuilder) -> None:
    """A dead 老鬼 answers first, since missions and survival turn on what is shown."""
    if builder.state.undecided or declare_if_won(builder):
        return
    if not builder.state.living:
        declare_all_dead(builder)


def death_shows_identity(builder: StepBuilder, seat: SeatId) -> bool:
    state = builder.state
    player = state.player(seat)
    if state.what_if or player.revealed or not state.shown_skill(player, "hide_identity"):
        return True
    builder.set(undecided=(*state.undecided, seat))
    return False


class KeepHidden(Command):
    """The other answer is `Reveal`."""

    seat: SeatId


def keep_hidden(builder: StepBuilder, command: KeepHidden) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    if command.seat not in builder.state.undecided:
        raise Refusal("moved_on")
    builder.set(undecided=tuple(each for each in builder.state.undecided if each != command.seat))
    builder.tells = True
    builder.say("fs.kept_hidden", "rules", "dead-identity", who=command.seat)
    _check(builder)


def reveal(builder: StepBuilder, command: c.Reveal) -> None:
    identities.reveal(builder, command)
    _check(builder)


def reveal_all(builder: StepBuilder, seat: SeatId) -> None:
    builder.show_identity(seat)
    builder.turn_up(seat)
    spare = builder.state.held_mission(builder.state.player(seat).mission)
    if spare and seat not in builder.state.spares_shown:
        builder.set(spares_shown=(*builder.state.spares_shown, seat))
        builder.say("fs.spare_shown", who=seat, name=spare.name)


def after_write(builder: StepBuilder, change: Change) -> None:
    state = builder.state
    if state.guided and change.kind in ("gain", "accept", "move"):
        triggers.announce(builder, triggers.receipt(state, change))
    if state.guided and change.kind == "accept":
        triggers.announce(builder, Event("sending_over"))
    if change.kind == "accept":
        if state.sends >= state.may_send:
            builder.set(locked=(), phase="discard")
        builder.set(flight=None)
        travel.open_window(builder)
    elif state.guided and not state.flight and change.way == "sent":  # recorded by hand
        travel.open_window(builder)


def after_exit(builder: StepBuilder, seat: SeatId) -> None:
    flight = builder.state.flight
    if flight and seat == flight.sender:
        builder.say("fs.intel_discarded", "reading", "mid-turn-death", who=seat)
        builder.set(flight=None)
    elif flight and seat == flight.at:
        builder.say("zl.holder_gone", "reading", "mid-turn-death", who=seat)
        travel.pass_on(builder, flight)
