"""The skills that the table can see a seat has, and those that a play, a receipt or a death sets off."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.core.model import Note, SeatId
from rules.diezhan.model.box import Event, Skill, Trigger
from rules.diezhan.model.state import State
from rules.diezhan.referee.order import said
from rules.intel.box import COLOURS, Intel, has_colour


class SetOff(NamedTuple):
    seat: SeatId
    skill: Skill

    def note(self, state: State) -> Note:
        owner, skill = state.box.owner(self.skill.id), self.skill
        code = "must_use" if skill.automatic else "may_flip" if skill.flip else "may_use"
        return said(code, owner.source, owner.id, who=self.seat, skill=skill.name)


def known_skills(state: State, seat: SeatId) -> list[Skill]:
    """Face down, a character has only its Flip skill, and only a what-if knows which that is."""
    player = state.player(seat)
    character = state.character_of(player) if state.open_book else state.shown_character(player)
    if character is None or seat in state.this_turn.no_skills:
        return []
    return [each for each in character.skills if each.flip != player.face_up]


def immunity(state: State, by: SeatId, target: SeatId) -> SetOff | None:
    """城府 guards its owner, and 守口如瓶 also whoever its owner aims at."""
    for seat in (target, by):
        for skill in known_skills(state, seat):
            guards = seat == target or (skill.trigger is not None and "played" in skill.trigger.on)
            if skill.power == "immune" and guards:
                return SetOff(seat, skill)
    return None


def _fits(trigger: Trigger, intel: Intel) -> bool:
    if trigger.intel == "non_black":
        return not has_colour(intel, "black")
    return intel not in COLOURS if trigger.intel == "two_colour" else has_colour(intel, trigger.intel)


def _watching(state: State, roles: Mapping[Event, SeatId | None]) -> Iterator[tuple[SetOff, Trigger]]:
    """From the current player, counter-clockwise."""
    for seat in state.living_from(state.turn):
        events = {"anyone_played" if "played" in roles else None, *(on for on in roles if roles[on] == seat)}
        for skill in known_skills(state, seat):
            is_their_time = skill.usage.turn != "own" or seat == state.turn
            if skill.trigger and events & set(skill.trigger.on) and is_their_time:
                yield SetOff(seat, skill), skill.trigger


def on_play(state: State, card: str, by: SeatId, target: SeatId | None, left: SeatId | None) -> list[SetOff]:
    """`left` is the seat that the card took the pending intel from."""
    watching = _watching(state, {"played": by, "targeted": target, "taken_from": left})
    return [each for each, trigger in watching if not trigger.cards or card in trigger.cards]


def on_receipt(state: State, sender: SeatId, seat: SeatId, intel: Intel) -> list[SetOff]:
    return [
        each
        for each, trigger in _watching(state, {"sent": sender, "received": seat})
        if _fits(trigger, intel) and not (trigger.another and sender == seat)
    ]


def on_death(state: State, dying: SeatId) -> list[SetOff]:
    return [
        SetOff(seat, skill)
        for seat in state.living_from(state.turn)
        for skill in known_skills(state, seat)
        if skill.trigger and ("own_death" if seat == dying else "others_death") in skill.trigger.on
    ]
