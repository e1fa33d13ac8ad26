"""The skills that the shared verbs can't say, by the name of their handler."""

from rules.core.model import Note, note
from rules.diezhan import cards
from rules.intel.play import Play, Triggered
from rules.intel.referee import effects
from rules.intel.referee.resolution import Handler, Resolution
from rules.intel.state import State


def _close(resolution: Resolution, play: Play) -> bool:
    resolution.change_flight(closed=True, capped=True)
    return resolution.done("dz.closed", play)


def _ban_named_card(resolution: Resolution, play: Play) -> bool:
    names = resolution.state.box.card_names
    if play.option is None or play.option not in names:
        return resolution.by_hand(play)
    effects.forbid(resolution.builder, "card", play.option)
    return resolution.done("dz.card_banned", play, card=names[play.option])


HANDLERS: dict[str, Handler] = {
    "search": cards.as_it_fell,
    "turn_intel_up": cards.as_it_fell,
    "close": _close,
    "ban_named_card": _ban_named_card,
}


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
