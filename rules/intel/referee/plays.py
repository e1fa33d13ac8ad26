"""Declaring cards and skills, passing, and recording intel while either is under way."""

from collections.abc import Sequence

from rules.core.model import Refusal
from rules.intel import commands as c
from rules.intel.play import MAX_STACK, Moved, Play, Resolved, play_name
from rules.intel.referee import effects, legality, skills, travel
from rules.intel.referee.resolution import Resolution, resolve_stack
from rules.intel.state import State
from rules.intel.step import StepBuilder
from rules.intel.tracking import recording, unsettled


def declare(builder: StepBuilder, command: c.Declare, *, on_word: bool = False) -> None:
    """`on_word` is for plays that Ask has judged: it checks and uncovers no secret."""
    state, edition = builder.state, builder.edition
    if not command.plays:
        raise Refusal("fs.no_play")
    if len(state.stack) + len(command.plays) > MAX_STACK and not state.what_if:
        raise Refusal("fs.stack_full", limit=MAX_STACK)
    if state.flight or not edition.has_stack:
        unsettled.require_no_landing(state)
    plays = [edition.completed(state, play) for play in command.plays]
    (_stack_up if edition.has_stack else _one_by_one)(builder, plays, command.overrule, on_word)
    builder.advance_moment()


def _say_played(builder: StepBuilder, play: Play) -> None:
    box, stack = builder.state.box, builder.state.stack
    name = play_name(box, play)
    if play.aim is not None:
        aimed = stack[play.aim]
        builder.say("fs.played_against", who=play.by, name=name, whom=aimed.by, aimed=play_name(box, aimed))
        if play.target:
            builder.say("zl.new_target", "rules", "discord-target", whom=play.target)
    elif play.target:
        builder.say("fs.played_at", who=play.by, name=name, whom=play.target)
    else:
        builder.say("fs.played", who=play.by, name=name)


def _make(
    builder: StepBuilder, before: State, play: Play, earlier: Sequence[Play], overrule: bool, on_word: bool
) -> None:
    """Simultaneous plays all answer the situation as it was `before` any of them."""
    edition = builder.edition
    _say_played(builder, play)
    try:
        if refusal := edition.batch_objection(before, play, earlier) or legality.objection(before, play):
            raise refusal
        builder.notes += edition.allowances(before, play)
        if play.skill and edition.has_stack and not on_word:
            skills.require_own(builder, before, play, before.box.skill(play.skill))
    except Refusal:
        if not overrule:
            raise
        builder.say("fs.overruled", "table")
    edition.before_paying(builder, play)
    if skill := legality.skill_used(before, play):
        skills.pay(builder, play, skill, on_word=on_word)
    edition.after_paying(builder, play)


def _stack_up(builder: StepBuilder, plays: list[Play], overrule: bool, on_word: bool) -> None:
    state, order = builder.state, builder.edition.order_of_plays(builder.state)
    plays.sort(key=lambda play: order.index(play.by))
    if not state.stack:
        travel.move_on(builder)
    for place, play in enumerate(plays):
        _make(builder, state, play, plays[:place], overrule, on_word)
    if len(plays) > 1:
        builder.notes.append(builder.edition.together_note(builder.state, plays))
    builder.set(stack=(*state.stack, *plays), passes=(), last_actor=plays[-1].by)


def _one_by_one(builder: StepBuilder, waiting: list[Play], overrule: bool, on_word: bool) -> None:
    """Each resolves at once, in the order of asking. One that is illegal by its turn is taken back."""
    state, resolved = builder.state, list[Resolved]()
    for play in waiting:
        if not overrule and (refusal := legality.objection(state, play)):
            raise refusal
    if len(waiting) > 1:
        builder.say("dz.one_at_a_time", "reading", "no-stack")
    while waiting:
        before = builder.state
        asked = [*legality.priority(before), *state.order]
        play = min(waiting, key=lambda each: asked.index(each.by))
        waiting.remove(play)
        if resolved and not legality.is_timely(before, play):
            builder.say("dz.taken_back", "reading", "no-stack", who=play.by, name=play_name(state.box, play))
            outcome = Resolved(play=play, index=0, outcome="no_effect")
        else:
            made = play.but(
                aim=None, target=play.target if state.edition.needs_target(before, play) else None
            )
            _make(builder, before, made, (), overrule, on_word)
            outcome = Resolution(builder, [made]).resolve(0)
            builder.edition.after_play(builder, before, play)
        resolved.append(outcome.but(play=play.but(batch=len(resolved)), index=len(resolved)))
    builder.set(resolved=tuple(resolved))


def pass_priority(builder: StepBuilder, command: c.Pass) -> None:
    """Anyone may pass for a seat, so a sleeping phone never holds up the table."""
    state = builder.state
    builder.edition.require_asking(state)
    if legality.priority(state)[:1] != [command.seat]:
        raise Refusal("moved_on")
    builder.set(passes=(*state.passes, command.seat))
    builder.say("fs.passed", who=command.seat)
    if not legality.priority(builder.state):
        builder.edition.after_all_pass(builder)
        resolve_stack(builder)


def resolve(builder: StepBuilder, command: c.Resolve) -> None:
    if not builder.state.stack and not builder.state.what_if:
        raise Refusal("fs.stack_empty")
    resolve_stack(builder)


def record(builder: StepBuilder, command: c.RecordIntel) -> None:
    """While intel travels, this says where it landed, however many steps the table left out."""
    state, seat = builder.state, builder.state.living_player(command.seat).seat
    is_anothers = not (state.guided or state.stack) and command.sender not in (None, state.turn, state.sender)
    is_travelling = (state.flight or state.this_turn.sender) and not (unsettled.landing(state) or is_anothers)
    if is_travelling and command.how == "sent" and state.stack:
        builder.say("fs.resolved_to_record", who=seat)
        resolve_stack(builder)
    flight, opened = builder.state.flight, effects.placing(builder.state, seat, command.intel)
    is_landing = command.how == "sent" and flight and flight.at == seat
    if opened and not is_landing and (command.how == "sent" or command.sender in (None, opened.by)):
        return effects.place(builder, opened, Moved(intel=command.intel, taker=seat))
    if command.how == "sent":
        builder.edition.after_effects(builder)
    if not is_travelling or command.how == "placed":
        return recording.record(builder, command)
    return travel.land(builder, seat, command.intel)


def place(builder: StepBuilder, command: c.Place) -> None:
    unsettled.require_empty_stack(builder.state)
    opened = effects.placing(builder.state, command.seat, command.intel)
    if opened and opened.effect.cap == "third_to_hand" and command.by in (None, opened.by):
        effects.place(builder, opened, Moved(intel=command.intel, taker=command.seat))
        return
    placed = c.RecordIntel(seat=command.seat, intel=command.intel, how="placed", sender=command.by)
    builder.edition.rules.get(c.RecordIntel, record)(builder, placed)
