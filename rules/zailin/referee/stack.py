"""Declaring and passing: where a play goes on the stack, and when the stack resolves."""

from rules.core.model import Refusal, note
from rules.intel import recording
from rules.intel.builder import StepBuilder
from rules.intel.commands import Record
from rules.intel.referee.commands import Declare, Pass, Resolve
from rules.intel.referee.model import Play
from rules.intel.referee.steps import require_room, say_played
from rules.intel.referee.timing import advance_moment, landing
from rules.zailin.model.state import State
from rules.zailin.referee import skills, travel, usage, windows
from rules.zailin.referee.resolution import resolve_stack


def _completed(state: State, play: Play) -> Play:
    """With its aim and target filled in. What is refused here can't be overruled: it has no meaning."""
    box = state.box
    state.living_player(play.by)
    if play.skill and (play.card or not box.skill(play.skill).is_declared):
        raise usage.refusal(state, play, "zl.not_declared", "skills")
    target = usage.implied_target(state, play)
    if target or usage.needs_target(box, play):
        if (named := play.target or target) is None:
            raise usage.refusal(state, play, "fs.needs_target")
        target = state.player(named).seat
    aim = None
    if usage.usage_of(box, play).moment == "answer" and state.stack:
        aim = len(state.stack) - 1 if play.aim is None else play.aim
        if not 0 <= aim < len(state.stack):
            raise usage.refusal(state, play, "fs.no_such_aim", "counter-aim")
    return play.but(target=target, aim=aim, batch=len(state.stack))


def _open_for(builder: StepBuilder[State], play: Play) -> None:
    """A play tells which window the table was in, where nobody has entered that."""
    state, moment = builder.state, usage.usage_of(builder.state.box, play).moment
    if moment == "announce" and not state.announced and not state.flight:
        builder.notes.append(note("zl.announce_implied", "rules", "window-announce", who=state.turn))
        builder.set(announced=True, phase="send")
    elif moment == "acceptance" and state.flight:
        builder.set(flight=state.flight.but(accepted=True))
    elif state.phase == "draw":
        builder.set(phase="play")


def _say_house_text(builder: StepBuilder[State], play: Play) -> None:
    for card in builder.state.box.cards:
        if card.id == play.card and card.source == "table":
            builder.notes.append(note("zl.house_text", "table", card.id, name=card.name, effect=card.text))


def declare(builder: StepBuilder[State], command: Declare, *, on_word: bool = False) -> None:
    state = builder.state
    require_room(state, command)
    order = windows.seat_order(state)
    plays = sorted((_completed(state, play) for play in command.plays), key=lambda play: order.index(play.by))
    if not state.stack:
        builder.set(resolved=(), cues=())
    for place, play in enumerate(plays):
        say_played(builder, play)
        if play.card == "discord" and play.aim is not None and play.target:
            builder.notes.append(note("zl.new_target", "rules", "discord-target", whom=play.target))
        skill = state.box.skill(play.skill) if play.skill else None
        try:
            if place and plays[place - 1].by == play.by:
                raise usage.refusal(state, play, "zl.own_response", "own-response")
            # Simultaneous plays all answer the situation as it was before any of them.
            builder.notes += usage.check(state, play)
            if skill and not on_word:
                skills.require_own(state, builder.actor, play, skill)
        except Refusal:
            if not command.overrule:
                raise
            builder.say("overruled", "table")
        _open_for(builder, play)
        _say_house_text(builder, play)
        if skill:
            skills.pay(builder, play.by, skill, on_word=on_word)
        skills.after_card(builder, play, worked=False)
    if len(plays) > 1:
        in_play = not state.stack and windows.window(builder.state) == "play"
        code = "zl.together_in_play" if in_play else "zl.together"
        builder.notes.append(note(code, "reading", "simultaneous", who=plays[0].by, whom=state.turn))
    builder.set(stack=(*state.stack, *plays), passes=(), last_actor=plays[-1].by, spent=True)
    advance_moment(builder)


def pass_priority(builder: StepBuilder[State], command: Pass) -> None:
    """Anyone may pass for a seat, so a sleeping phone never holds up the table."""
    state = builder.state
    if windows.cause(state) is None:
        raise Refusal("fs.stack_empty")
    if windows.priority(state)[:1] != [command.seat]:
        raise Refusal("moved_on")
    builder.set(passes=(*state.passes, command.seat))
    builder.say("passed", who=command.seat)
    if not windows.priority(builder.state):
        builder.set(spent=True)
        resolve_stack(builder)


def resolve(builder: StepBuilder[State], command: Resolve) -> None:
    if not builder.state.stack and not builder.state.open_book:
        raise Refusal("fs.stack_empty")
    resolve_stack(builder)


def record(builder: StepBuilder[State], command: Record) -> None:
    """While intel travels, this says where it landed, however many steps the table left out."""
    state = builder.state
    state.living_player(command.seat)
    if state.flight is None or landing(state) or command.how == "placed":
        return recording.record(builder, command)
    if state.stack:
        builder.say("resolved_to_record", who=command.seat)
        resolve_stack(builder)
    flight = builder.state.flight or state.flight
    return recording.enter(builder, travel.receipt(flight, command.seat, command.intel))
