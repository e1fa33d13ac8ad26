"""Which skills an event sets off, and in what order."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.ring import starting_at
from rules.intel.box import Character, Happening, Intel, Role, Skill, Trigger, has_colour
from rules.intel.play import Play, Triggered
from rules.intel.state import Change, Player, State
from rules.intel.step import StepBuilder


class Event(NamedTuple):
    on: Happening
    by: SeatId | None = None
    at: SeatId | None = None
    card: str | None = None
    intel: Intel | None = None
    sent: bool = False
    own_card: bool = False  # the intel is the very card that `by` sent


def receipt(state: State, change: Change) -> Event:
    """Judged while any travelling intel is still in the air."""
    flight = state.flight if change.kind == "accept" else None
    is_own = flight is not None and not flight.replaced_by
    return Event("receipt", change.sender, change.seat, None, change.add[0], change.way == "sent", is_own)


def _fits(state: State, owner: Player, skill: Skill, trigger: Trigger, event: Event) -> bool:
    def plays(role: Role, seat: SeatId | None) -> bool:
        if role == "named":
            return seat == state.named_by(owner.seat, skill.id)
        return role == "anyone" or (seat == owner.seat) == (role == "self")

    return (
        trigger.on == event.on
        and (owner.alive or (trigger.on, trigger.at) == ("death", "self"))
        and plays(trigger.by, event.by)
        and plays(trigger.at, event.at)
        and (not trigger.cards or event.card in trigger.cards)
        and (event.intel is None or has_colour(event.intel, trigger.intel))
        and (event.sent or not trigger.sent)
        and (event.own_card or not trigger.own_card)
    )


def first_to_fit(state: State, owner: Player, skill: Skill, events: tuple[Event, ...]) -> Event | None:
    if skill.usage.turn == ("others" if owner.seat == state.turn else "own"):
        return None
    return next(
        (each for each in events for trigger in skill.triggers if _fits(state, owner, skill, trigger, each)),
        None,
    )


def skills_now(state: State, seat: SeatId, character: Character | None) -> tuple[Skill, ...]:
    """A skill that has been borrowed is the current player's, and not its owner's."""
    own, lent = character.skills if character else (), state.this_turn.lent
    if lent and seat == state.turn:
        return (*own, state.box.skill(lent.skill))
    return tuple(each for each in own if (seat, each.id) != lent)


def set_off(state: State, *events: Event, first: SeatId | None = None) -> list[Triggered]:
    """Each skill once, counter-clockwise from the current player or from `first`."""
    edition, found = state.edition, []
    for player in map(state.player, starting_at(state.order, first or state.turn)):
        character = (
            state.character_of(player) if edition.triggers_in_secret else state.known_character(player)
        )
        for skill in skills_now(state, player.seat, character):
            event = first_to_fit(state, player, skill, events)
            if event and (state.every_trigger or edition.is_usable(state, player, skill)):
                is_public = player.face_up or state.what_if
                found.append(Triggered(seat=player.seat, skill=skill.id, about=event.at, public=is_public))
    return found


def answers_to(state: State, changes: Sequence[Change]) -> tuple[Play, ...]:
    """The face-up skills that move intel and that these receipts set off, if no card was swapped."""
    gains = (each for each in changes if each.kind in ("gain", "accept"))
    events = tuple(receipt(state, each)._replace(own_card=each.way == "sent") for each in gains)
    return tuple(
        Play(by=player.seat, skill=skill.id)
        for player in state.living
        for skill in state.shown_skills(player)
        if skill.changes_intel and first_to_fit(state, player, skill, events)
    )


def _could_wake_anyone(state: State, events: tuple[Event, ...]) -> bool:
    """Judged on every character in the box, so that the nudge says nothing about the real ones."""
    return state.edition.triggers_in_secret and any(
        first_to_fit(state, player, skill, events)
        for player in state.living
        if state.is_face_down(player)
        for character in state.box.characters
        for skill in character.skills
        if "turn_up" in skill.costs
    )


def announce(builder: StepBuilder, *events: Event, first: SeatId | None = None) -> None:
    state = builder.state
    for each in set_off(state, *events, first=first):
        said = builder.edition.triggered_note(state, each)
        # Several cards that are received at once are one receipt.
        if each.public and not (events[0].on == "receipt" and said in builder.notes):
            builder.notes.append(said)
        builder.edition.remind_of(builder, each)
    builder.set(nudge=state.nudge or _could_wake_anyone(state, events))


def forget(builder: StepBuilder) -> None:
    builder.set(triggered=(), nudge=False)
