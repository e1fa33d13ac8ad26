"""Declaring a card or a skill, which resolves at once; and in 争夺, asking again from the start."""

from rules.core.model import Refusal
from rules.diezhan.model.box import Skill
from rules.diezhan.model.referee import Use
from rules.diezhan.model.state import State
from rules.diezhan.referee import effects, skills, usage
from rules.diezhan.referee.order import mark, priority, tell, window
from rules.intel.builder import StepBuilder
from rules.intel.referee.commands import Declare
from rules.intel.referee.model import MAX_STACK, Cue, Play, Resolved, play_name
from rules.intel.referee.timing import advance_moment, require_no_landing

Builder = StepBuilder[State]


def declare(builder: Builder, command: Declare, *, on_word: bool = False) -> None:
    """`on_word` turns no character up, whoever enters it."""
    state, waiting = builder.state, list(command.plays)
    if not waiting:
        raise Refusal("fs.no_play")
    if len(waiting) > MAX_STACK:
        raise Refusal("fs.stack_full", limit=MAX_STACK)
    require_no_landing(state)
    for play in waiting:
        usage.require_possible(state, play)
        if not command.overrule and (refusal := usage.objection(state, play)):
            raise refusal
    if len(waiting) > 1:
        tell(builder, "one_at_a_time", "reading", "no-stack")
    resolved: list[Resolved] = []
    while waiting:
        asked = [*priority(builder.state), *state.order]
        play = min(waiting, key=lambda each: asked.index(each.by))
        waiting.remove(play)
        if resolved and not usage.is_timely(builder.state, play):
            tell(builder, "taken_back", "reading", "no-stack", who=play.by, name=play_name(state.box, play))
            worked = False
        else:
            worked = _resolve(builder, play, on_word=on_word)
        place = len(resolved)
        resolved.append(
            Resolved(play=play.but(batch=place), index=place, outcome="done" if worked else "no_effect")
        )
    builder.set(resolved=tuple(resolved))
    advance_moment(builder)


def _resolve(builder: Builder, play: Play, *, on_word: bool) -> bool:
    before, name = builder.state, play_name(builder.state.box, play)
    if not usage.needs_target(before, play):
        play = play.but(target=None)
    if play.target:
        builder.say("played_at", who=play.by, whom=play.target, name=name)
    else:
        builder.say("played", who=play.by, name=name)
    if usage.objection(before, play):
        builder.say("overruled", "table")
    mark(builder, bribe=None)
    if skill := usage.skill_of(before, play):
        _use(builder, play, skill, on_word=on_word)
    if window(before) == "play":
        builder.set(phase="play")
    worked = effects.take_effect(builder, play)
    _set_off(builder, before, play)
    _ask_again(builder, before, play)
    return worked


def _use(builder: Builder, play: Play, skill: Skill, *, on_word: bool) -> None:
    state, owner, card = builder.state, builder.state.box.owner(skill.id), usage.card_of(builder.state, play)
    if card:
        tell(builder, "acts_as", "community", owner.id, skill=skill.name, name=state.box.card(card).name)
    if skill.once_a == "turn":
        mark(builder, used=(*state.this_turn.used, Use(play.by, skill.id)))
    elif skill.once_a:
        builder.set(spent=(*state.spent, Use(play.by, skill.id)))
    player = state.player(play.by)
    if skill.flip and state.is_face_down(player):
        # From anyone else's phone, nothing may show whether the skill is really theirs.
        may_look = state.open_book or (builder.actor.seat == play.by and not on_word)
        if may_look and player.character == owner.id:
            builder.turn_up(play.by)
        else:
            builder.say("please_turn_up", who=play.by)


def _set_off(builder: Builder, before: State, play: Play) -> None:
    state, card = builder.state, usage.card_of(before, play)
    if card is None or state.stage != "playing":
        return
    had_it = before.flight.at if before.flight else None
    left = had_it if state.flight and state.flight.at != had_it else None
    for each in skills.on_play(state, card, play.by, play.target, left):
        builder.notes.append(each.note(state))
        if each.skill.automatic:
            builder.set(cues=(*builder.state.cues, Cue(seat=each.seat, skill=each.skill.id)))


def _ask_again(builder: Builder, before: State, play: Play) -> None:
    state, flight = builder.state, builder.state.flight
    if state.stage != "playing":
        return
    if state.rescuing and state.rescuing == before.rescuing and play.by in state.asking:
        builder.set(asking=state.asking[state.asking.index(play.by) :])
    elif flight and window(before) in ("contest", "closed") and not flight.capped:
        builder.set(flight=flight.but(closed=False), passes=(), phase="contest")
        if before.passes or not before.resolved:  # once is enough for a run of plays
            tell(builder, "asked_again", "rules", "contest-again")
