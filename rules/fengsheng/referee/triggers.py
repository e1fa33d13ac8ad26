"""Automatic skills: which ones an event sets off, and in what order."""

from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.ring import starting_at
from rules.fengsheng.model.box import Skill
from rules.fengsheng.model.state import State
from rules.intel.box import Intel, has_colour
from rules.intel.builder import StepBuilder
from rules.intel.referee.model import Cue
from rules.intel.state import Player


class Happening(NamedTuple):
    on: str
    by: SeatId | None = None
    at: SeatId | None = None
    card: str | None = None
    intel: Intel | None = None
    sent: bool = False
    turn: SeatId | None = None  # whose turn it was, when the event itself ends that turn


def _sets_off(happening: Happening, skill: Skill, owner: Player) -> bool:
    trigger = skill.trigger
    if trigger is None or trigger.on != happening.on:
        return False
    own_death = trigger.on == "death" and trigger.at == "self"
    by = {"anyone": True, "self": happening.by == owner.seat}
    at = {"anyone": True, "self": happening.at == owner.seat, "another": happening.at != owner.seat}
    return (
        (owner.alive or own_death)
        and by[trigger.by]
        and (happening.sent or not trigger.sent)
        and at[trigger.at]
        and (not trigger.cards or happening.card in trigger.cards)
        and (happening.intel is None or has_colour(happening.intel, trigger.colours))
    )


def is_usable(skill: Skill, player: Player) -> bool:
    """A face-down character has only its flip skill, and an identity can be revealed only once."""
    if "reveal" in skill.costs and player.revealed:
        return False
    return ("flip" in skill.costs) != player.face_up


def announce(builder: StepBuilder[State], happening: Happening) -> None:
    state = builder.state
    cues = []
    for seat in starting_at(state.order, happening.turn or state.turn):
        player = state.player(seat)
        character = state.character_of(player)
        for skill in character.skills if character else ():
            if _sets_off(happening, skill, player) and (state.every_trigger or is_usable(skill, player)):
                public = player.face_up or state.open_book
                cues.append(Cue(seat=seat, skill=skill.id, about=happening.at, public=public))
                if public:
                    builder.say("triggered", "rules", "automatic-skills", who=seat, skill=skill.name)
    builder.set(cues=(*state.cues, *cues), nudge=state.nudge or _could_wake_anyone(state, happening))


def _could_wake_anyone(state: State, happening: Happening) -> bool:
    """Judged on every character in the box, so that the nudge says nothing about the real ones."""
    return any(
        _sets_off(happening, skill, player)
        for player in state.living
        if state.is_face_down(player)
        for character in state.box.characters
        for skill in character.skills
        if "flip" in skill.costs
    )


def clear_cues(builder: StepBuilder[State]) -> None:
    builder.set(cues=(), nudge=False)
