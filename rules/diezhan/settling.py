"""What follows a change to the record: victory, rescue rounds, deaths, and victory again."""

from collections.abc import Sequence

from rules.core.game import Command
from rules.core.model import Refusal, SeatId
from rules.diezhan import legacies, turns, victory, windows
from rules.intel import commands as c
from rules.intel.box import (
    Intel,
    has_colour,
)
from rules.intel.referee import plays, travel
from rules.intel.state import Change, Offer, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import ledger, recording, unsettled
from rules.intel.tracking.victory import declare, declare_all_dead, declare_if_won


class Rescue(Command):
    """澄清 on the seat whose round is open."""

    seat: SeatId
    intel: Intel
    by: SeatId | None = None  # the round goes on from them
    held: tuple[Intel, ...] | None = None  # what its sender saw before that seat

    def echo(self) -> str:
        return f"burn {self.seat} {self.intel}"


class PassRescue(Command):
    seat: SeatId  # the one being asked
    dying: SeatId


class NoRescue(Command):
    """Nobody plays anything more for this seat, or with None for any that is dying."""

    seat: SeatId | None = None


class EndRescues(Command):
    """For a what-if: whatever rescue rounds are open end with nothing more played."""


def settle(builder: StepBuilder, changes: Sequence[Change], offer: Offer | None = None) -> None:
    if changes[0].kind == "turn_end":
        turns.finish_end(builder)
        return
    for change in changes:
        if change.kind in ledger.EXITS:
            ledger.remove_if_gone(builder, change)
    # Nobody wins by collecting while anyone is dying.
    if builder.state.dying or not declare_if_won(builder):
        _go_on(builder, builder.state.rescuing)


def _go_on(builder: StepBuilder, was_open: SeatId | None) -> None:
    """Open the next rescue round, or with none left let the unsaved die together."""
    _list_the_dying(builder)
    state = builder.state
    if seat := state.rescuing:
        first = seat if state.options.rescue_from == "dying" else state.turn
        asking = state.asking if seat == was_open else state.living_from(first)
        builder.set(asking=tuple(each for each in asking if state.player(each).alive) or (seat,))
        return
    # Even a rescue can tell: it lets others die, or a win that has waited be checked.
    builder.tells |= bool(state.dying or (was_open and any(map(victory.has_three, state.living))))
    builder.set(dying=(), unsaved=(), asking=(), just_died=state.dying)
    builder.set(settling=(*state.settling, *state.dying))
    for seat in state.dying:
        ledger.remove_if_gone(builder, Change(kind="gain", seat=seat))
    legacies.leave_to_heirs(builder)
    state = builder.state
    by_death = victory.for_missions(victory.by_death(state)) if state.just_died else []
    if found := by_death or victory.by_survival(state) or victory.by_collection(state):
        declare(builder, found)
    elif not state.living:
        declare_all_dead(builder)


def _list_the_dying(builder: StepBuilder) -> None:
    state = builder.state
    now = [each for each in state.living_from(state.turn) if ledger.has_fatal_intel(state.player(each))]
    for seat in state.dying:
        if seat not in now and state.player(seat).alive:
            builder.say("fs.saved", "rules", "dying", who=seat)
    new = [each for each in now if each not in state.dying]
    for seat in new:
        builder.say("fs.dying", "rules", "dying", who=seat)
    dying = (*(each for each in state.dying if each in now), *new)
    # One effect on several seats is entered a card at a time, so the order is open until someone is asked.
    if new and not state.unsaved and len(state.asking) == len(state.living):
        dying = tuple(now)
    builder.set(dying=dying, unsaved=tuple(each for each in state.unsaved if each in now))


def after_write(builder: StepBuilder, change: Change) -> None:
    """A death is settled once intel moves for any reason but a death skill, or a rescue that one caused."""
    state, source = builder.state, change.giver or change.sender
    is_death_skill = source in state.settling and change.way != "sent"
    if change.kind in ("gain", "accept", "move", "burn", "revive") and not (is_death_skill or state.dying):
        builder.set(settling=())
    if change.kind == "accept":
        travel.end_flight(builder)
    elif state.passes and (change.add or change.remove):  # a skill that was entered as its effect
        builder.set(passes=())


def _require_open(state: State, seat: SeatId | None) -> SeatId:
    if state.rescuing is None or seat not in (None, state.rescuing):
        raise Refusal("moved_on")
    return state.rescuing


def rescue(builder: StepBuilder, command: Rescue) -> None:
    state = builder.state
    seat = _require_open(state, command.seat)
    if command.held not in (None, state.player(seat).intel):
        raise Refusal("moved_on")
    if not has_colour(command.intel, "black"):
        raise Refusal("fs.wrong_colour", intel=command.intel)
    if command.by and state.living_player(command.by).seat in state.asking:
        builder.set(asking=state.asking[state.asking.index(command.by) :])
    recording.enter(builder, Change(kind="burn", seat=seat, remove=(command.intel,)))


def _close_rounds(builder: StepBuilder, seats: Sequence[SeatId]) -> None:
    state = builder.state
    unsettled.require_nothing_pending(state)
    for seat in seats:
        builder.say("fs.not_saved", "rules", "dying", who=seat)
    builder.set(unsaved=(*state.unsaved, *seats))
    builder.tells = True
    _go_on(builder, None)


def pass_rescue(builder: StepBuilder, command: PassRescue) -> None:
    state = builder.state
    seat = _require_open(state, command.dying)
    if state.asking[0] != command.seat:
        raise Refusal("moved_on")
    builder.say("fs.rescue_passed", who=command.seat)
    builder.set(asking=state.asking[1:])
    if not builder.state.asking:
        _close_rounds(builder, [seat])


def no_rescue(builder: StepBuilder, command: NoRescue) -> None:
    """It skips everyone else's chance, so it is for the dying player or the host to say."""
    state = builder.state
    seat = _require_open(state, command.seat)
    if not state.what_if:
        builder.actor.require_owner(seat, or_host=True)
    _close_rounds(builder, [seat] if command.seat else [s for s in state.dying if s not in state.unsaved])


def end_rescues(builder: StepBuilder, command: EndRescues) -> None:
    if not builder.state.what_if:
        raise Refusal("fs.stack_empty")
    if builder.state.rescuing:
        no_rescue(builder, NoRescue())


def pass_priority(builder: StepBuilder, command: c.Pass) -> None:
    if dying := builder.state.rescuing:
        pass_rescue(builder, PassRescue(seat=command.seat, dying=dying))
    else:
        plays.pass_priority(builder, command)


def record(builder: StepBuilder, command: c.RecordIntel) -> None:
    state = builder.state
    if command.how == "placed" and not command.sender and (skill := unsettled.death_skill(state)):
        recording.record(builder, command.but(sender=skill.by))
    elif command.sender in (None, state.turn, state.sender):
        plays.record(builder, command)
    else:  # the table has moved on, and left the last intel out
        recording.record(builder, command)


def set_status(builder: StepBuilder, command: c.SetStatus) -> None:
    """Nothing but black intel kills here, so any other way out is a forfeit."""
    recording.set_status(builder, command.but(status="forfeit") if command.status == "out" else command)


def after_exit(builder: StepBuilder, seat: SeatId) -> None:
    state, flight = builder.state, builder.state.flight
    if state.this_turn.sender == seat:
        travel.end_flight(builder)
    if flight is None:
        return
    if flight.accepted:
        if flight.at == seat:
            builder.say("dz.holder_dead_in_contest", "community", "holder-dies", who=seat)
        windows.close_contest(builder)
    elif flight.at == flight.sender == seat:
        builder.say("dz.sender_dead", "community", "holder-dies", who=seat)
        travel.end_flight(builder)
    elif flight.at == seat:
        builder.say("dz.holder_dead", "community", "holder-dies", who=seat)
        travel.pass_on(builder, flight)
