"""What follows a change to the record in this box: victory, rescue rounds, deaths, and victory again."""

from collections.abc import Sequence

from rules.core.model import Refusal, SeatId
from rules.diezhan import legacies, missions, victory
from rules.diezhan.model.state import NoRescue, PassRescue, Rescue, State
from rules.intel import ledger, recording
from rules.intel.box import has_colour
from rules.intel.builder import StepBuilder
from rules.intel.state import RecordChange
from rules.intel.victory import declare, declare_all_dead, declare_if_won


def settle(builder: StepBuilder[State], changes: Sequence[RecordChange]) -> None:
    for change in changes:
        if change.kind in ledger.EXITS:
            ledger.remove_if_gone(builder, change)
    # Nobody wins by collecting while anyone is dying.
    if builder.state.dying or not declare_if_won(builder):
        _go_on(builder, builder.state.rescuing)


def _go_on(builder: StepBuilder[State], was_open: SeatId | None) -> None:
    """Open the next rescue round, or with none left let the unsaved die together."""
    _list_the_dying(builder)
    state = builder.state
    if seat := state.rescuing:
        first = seat if state.options.rescue_from == "dying" else state.turn
        asking = state.asking if seat == was_open else state.living_from(first)
        builder.set(asking=tuple(each for each in asking if state.player(each).alive) or (seat,))
        return
    # Even a rescue can tell: it lets others die, or a win that has waited be checked.
    builder.tells |= bool(state.dying or (was_open and any(map(missions.has_three, state.living))))
    builder.set(dying=(), unsaved=(), asking=(), just_died=state.dying)
    builder.set(settling=(*state.settling, *state.dying))
    for seat in state.dying:
        ledger.remove_if_gone(builder, RecordChange(kind="gain", seat=seat))
    legacies.leave_to_heirs(builder)
    state = builder.state
    by_death = victory.for_missions(missions.by_death(state)) if state.just_died else []
    if found := by_death or victory.by_survival(state) or victory.by_collection(state):
        declare(builder, found)
    elif not state.living:
        declare_all_dead(builder)


def _list_the_dying(builder: StepBuilder[State]) -> None:
    state = builder.state
    now = [each for each in state.living_from(state.turn) if ledger.has_fatal_intel(state.player(each))]
    for seat in state.dying:
        if seat not in now and state.player(seat).alive:
            builder.say("saved", "rules", "dying", who=seat)
    new = [each for each in now if each not in state.dying]
    for seat in new:
        builder.say("dying", "rules", "dying", who=seat)
    dying = (*(each for each in state.dying if each in now), *new)
    # One effect on several seats is entered a card at a time, so the order is open until someone is asked.
    if new and not state.unsaved and len(state.asking) == len(state.living):
        dying = tuple(now)
    builder.set(dying=dying, unsaved=tuple(each for each in state.unsaved if each in now))


def last_word(state: State) -> SeatId | None:
    """Who is taken to have placed a card straight after a death: a dead seat with an unused death skill."""
    for seat in state.settling:
        character = state.shown_character(state.player(seat))
        died = max((each.id for each in state.deliveries if each.to == seat), default=0)
        has_spoken = any(each.sender == seat and each.id > died for each in state.deliveries)
        skills = character.skills if character and not has_spoken else ()
        if any(
            each.trigger and "own_death" in each.trigger.on and "table" in each.touches for each in skills
        ):
            return seat
    return None


def after_write(builder: StepBuilder[State], change: RecordChange) -> None:
    """A death is settled once intel moves for any reason but a death skill, or a rescue that one caused."""
    state, source = builder.state, change.giver or change.sender
    is_death_skill = source in state.settling and change.way != "sent"
    if change.kind in ("gain", "accept", "move", "burn", "revive") and not (is_death_skill or state.dying):
        builder.set(settling=())


def require_nobody_dying(state: State) -> None:
    if state.rescuing:
        raise Refusal("fs.rescue_first", "rules", "dying", who=state.rescuing)


def _require_open(state: State, seat: SeatId | None) -> SeatId:
    if state.rescuing is None or seat not in (None, state.rescuing):
        raise Refusal("moved_on")
    return state.rescuing


def rescue(builder: StepBuilder[State], command: Rescue) -> None:
    state = builder.state
    seat = _require_open(state, command.seat)
    if command.held not in (None, state.player(seat).intel):
        raise Refusal("moved_on")
    if not has_colour(command.intel, "black"):
        raise Refusal("fs.wrong_colour", intel=command.intel)
    if command.by and state.living_player(command.by).seat in state.asking:
        builder.set(asking=state.asking[state.asking.index(command.by) :])
    recording.enter(builder, RecordChange(kind="burn", seat=seat, remove=(command.intel,)))


def _close_rounds(builder: StepBuilder[State], seats: Sequence[SeatId]) -> None:
    state = builder.state
    if state.pending:
        raise Refusal("fs.confirm_first", who=state.pending[0].entry.seat)
    for seat in seats:
        builder.say("not_saved", "rules", "dying", who=seat)
    builder.set(unsaved=(*state.unsaved, *seats))
    builder.tells = True
    _go_on(builder, None)


def pass_rescue(builder: StepBuilder[State], command: PassRescue) -> None:
    state = builder.state
    seat = _require_open(state, command.dying)
    if state.asking[0] != command.seat:
        raise Refusal("moved_on")
    builder.say("rescue_passed", who=command.seat)
    builder.set(asking=state.asking[1:])
    if not builder.state.asking:
        _close_rounds(builder, [seat])


def no_rescue(builder: StepBuilder[State], command: NoRescue) -> None:
    """It skips everyone else's chance, so it is for the dying player or the host to say."""
    state = builder.state
    seat = _require_open(state, command.seat)
    if not state.open_book:
        builder.actor.require_owner(seat, or_host=True)
    _close_rounds(builder, [seat] if command.seat else [s for s in state.dying if s not in state.unsaved])
