"""The skills that the shared verbs can't say, by the name of their handler."""

from rules.core.model import Note, Refusal, note
from rules.diezhan import cards, legacies, usage
from rules.intel import commands as c
from rules.intel.box import count, kinds_among
from rules.intel.play import Play, Triggered
from rules.intel.referee import effects, moving
from rules.intel.referee.resolution import Handler, Resolution
from rules.intel.state import Change, State
from rules.intel.step import StepBuilder


def _close(resolution: Resolution, play: Play) -> bool:
    resolution.change_flight(closed=True, capped=True)
    return resolution.done("dz.closed", play)


def _ban_named_card(resolution: Resolution, play: Play) -> bool:
    names = resolution.state.box.card_names
    if play.option is None or play.option not in names:
        return resolution.by_hand(play)
    effects.forbid(resolution.builder, "card", play.option)
    return resolution.done("dz.card_banned", play, card=names[play.option])


def _convert(resolution: Resolution, play: Play) -> bool:
    if (pair := usage.CONVERSIONS.get(play.option or "")) is None:
        return resolution.by_hand(play)
    resolution.builder.mark(converted=pair)
    was, now = (resolution.state.box.card(each).name for each in pair)
    return resolution.done("dz.converted", play, real=was, card=now)


def _void_own_card(resolution: Resolution, play: Play) -> bool:
    back = resolution.state.this_turn.was_at or resolution.flight.at
    resolution.change_flight(at=back)
    return resolution.done("dz.own_card_void", play, whom=back)


def keep_one_true(builder: StepBuilder, play: Play) -> None:
    """The players are asked only if it matters which."""
    held = list(builder.state.player(play.by).intel)
    kinds = kinds_among(held, "true")
    if len(kinds) != 1:
        effects.await_cards(builder, play)
        return
    held.remove(kinds[0])
    if held:
        builder.state.require_settled(play.by)
        moving.enter_as_one(builder, [Change(kind="burn", seat=play.by, remove=(each,)) for each in held])


def _new_character(resolution: Resolution, play: Play) -> bool:
    resolution.say("dz.keeps_one_true", play)
    keep_one_true(resolution.builder, play)
    return True


HANDLERS: dict[str, Handler] = {
    "search": cards.as_it_fell,
    "turn_intel_up": cards.as_it_fell,
    "close": _close,
    "convert": _convert,
    "void_own_card": _void_own_card,
    "new_character": _new_character,
    "ban_named_card": _ban_named_card,
}


def draw_characters(builder: StepBuilder, command: c.DrawSpare) -> None:
    """A dying seat's intel goes with the old character."""
    state, seat = builder.state, command.seat
    character = state.character_of(state.player(seat))
    legacies.draw_characters(builder, command)
    skill = next(each for each in (character.skills if character else ()) if each.handler == "new_character")
    if seat in state.dying and all(each.skill != skill.id for each in state.open_effects):
        if not count(state.player(seat).intel, "true"):
            raise Refusal("dz.no_true_intel", "community", who=seat, name=skill.name)
        keep_one_true(builder, Play(by=seat, skill=skill.id))


def triggered_note(state: State, triggered: Triggered) -> Note:
    skill, owner = state.box.skill(triggered.skill), state.box.owner(triggered.skill)
    code = (
        "dz.must_use"
        if skill.kind == "automatic"
        else "dz.may_flip"
        if "turn_up" in skill.costs
        else "dz.may_use"
    )
    return note(code, owner.source, owner.id, who=triggered.seat, skill=skill.name)
