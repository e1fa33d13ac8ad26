"""Priority and declaring: who may act now, and where a play goes on the stack."""

from rules.core.model import Note, Refusal, SeatId, note
from rules.fengsheng.model.state import State
from rules.fengsheng.referee import skills, triggers, usage
from rules.fengsheng.referee.resolution import resolve_stack
from rules.intel.builder import StepBuilder
from rules.intel.referee.commands import Declare, Pass, Resolve
from rules.intel.referee.model import Play, entry_for, newest_card, play_name
from rules.intel.referee.steps import require_room, say_played
from rules.intel.referee.timing import advance_moment


def priority(state: State) -> list[SeatId]:
    """Living seats in the order in which they may act, less those who have passed."""
    if state.stage != "playing":
        return []
    order = state.living_after(state.stack[-1].by) if state.stack else state.living_from(state.turn)
    return [seat for seat in order if seat not in state.passes]


def priority_note(state: State) -> Note | None:
    """Who may act first, and why."""
    order = priority(state)
    if not order:
        return None
    if state.stack:
        return note("fs.priority_after", "rules", "response", who=order[0], whom=state.stack[-1].by)
    return note("fs.priority_from_turn", "rules", "response", who=order[0])


def declare(builder: StepBuilder[State], command: Declare, *, on_word: bool = False) -> None:
    state = builder.state
    require_room(state, command)
    plays = [_completed(state, play) for play in command.plays]
    order = state.living_after(state.last_actor) if state.last_actor else state.living_from(state.turn)
    plays.sort(key=lambda play: order.index(play.by))

    if not state.stack:
        builder.set(resolved=())
        triggers.clear_cues(builder)
    for play in plays:
        say_played(builder, play)
        try:
            # Simultaneous plays all answer the situation as it was before any of them.
            builder.notes += usage.check(state, play)
            if play.skill and not on_word:
                skills.require_declarable(state, builder.actor, play.by, state.box.skill(play.skill))
        except Refusal:
            if not command.overrule:
                raise
            builder.say("overruled", "table")
        if play.skill:
            skills.pay(builder, play.by, state.box.skill(play.skill), on_word=on_word)
    if len(plays) > 1 and state.last_actor:
        builder.say("together_after", "rules", "simultaneous", who=state.last_actor)
    elif len(plays) > 1:
        builder.say("together_from", "reading", "simultaneous", who=state.turn)

    builder.set(stack=(*state.stack, *plays), passes=(), last_actor=plays[-1].by)
    if state.phase in ("start", "draw"):
        builder.set(phase="play")
    advance_moment(builder)


def _completed(state: State, play: Play) -> Play:
    """The play with its aim filled in. What is refused here can't be overruled: it has no meaning."""
    state.living_player(play.by)
    name = play_name(state.box, play)
    if play.skill and (play.card or state.box.skill(play.skill).kind != "declared"):
        raise Refusal("fs.not_declared_skill", "rules", "automatic-skills", name=name)
    target = None
    if usage.needs_target(state, play):
        if play.target is None:
            raise Refusal("fs.needs_target", "rules", entry_for(state.box, play), name=name)
        target = state.player(play.target).seat
    aim = None
    if usage.effect_of(state.box, play) == "counter":
        aim = newest_card(state) if play.aim is None else play.aim
        if play.aim is not None and not 0 <= play.aim < len(state.stack):
            raise Refusal("fs.no_such_aim", "rules", "counter", name=name)
    return play.but(target=target, aim=aim, batch=len(state.stack))


def pass_priority(builder: StepBuilder[State], command: Pass) -> None:
    """Anyone may pass for a seat, so a sleeping phone never holds up the table."""
    state = builder.state
    if not state.stack:
        raise Refusal("fs.stack_empty")
    if priority(state)[:1] != [command.seat]:
        raise Refusal("moved_on")
    builder.set(passes=(*state.passes, command.seat))
    builder.say("passed", who=command.seat)
    if not priority(builder.state):
        resolve_stack(builder)


def resolve(builder: StepBuilder[State], command: Resolve) -> None:
    if not builder.state.stack and not builder.state.open_book:
        raise Refusal("fs.stack_empty")
    if builder.state.stack:
        resolve_stack(builder)
