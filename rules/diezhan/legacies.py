"""The skills that need the app: 承志 takes a dead seat's identity, and 后来人 a new character."""

from typing import Literal

from rules.core.game import Command
from rules.core.model import Refusal, SeatId
from rules.diezhan import victory
from rules.intel import commands as c
from rules.intel.state import Legacy, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import identities, recording

NEW_CHARACTERS = 3


class AnswerLegacy(Command):
    seat: SeatId
    dead: SeatId
    answer: Literal["see", "take", "leave"]


def leave_to_heirs(builder: StepBuilder, only: str | None = None) -> None:
    state = builder.state
    heirs = (each.seat for each in state.living if victory.has_skill(state, each, "inherit_identity"))
    new = [Legacy(heir=heir, dead=dead) for heir in heirs if only in (None, heir) for dead in state.just_died]
    known = {(each.viewer, each.seat) for each in state.glimpses}
    new = [each for each in new if (each.heir, each.dead) not in known and each not in state.legacies]
    builder.set(legacies=() if state.what_if else (*state.legacies, *new))


def open_legacies(state: State) -> tuple[Legacy, ...]:
    """Public: an identity is missing only where it was taken in full view."""
    return tuple(
        each
        for each in state.legacies
        if victory.has_skill(state, state.player(each.heir), "inherit_identity")
        if (dead := state.player(each.dead)).status == "dead" and dead.identity
    )


def answer(builder: StepBuilder, command: AnswerLegacy) -> None:
    state, heir, dead = builder.state, command.seat, command.dead
    builder.actor.require_owner(heir, or_host=command.answer == "leave")
    legacy = next((each for each in open_legacies(state) if (each.heir, each.dead) == (heir, dead)), None)
    if legacy is None or (command.answer, legacy.seen) in (("see", True), ("take", False)):
        raise Refusal("moved_on")
    others = tuple(each for each in state.legacies if each != legacy)
    builder.set(legacies=(legacy.but(seen=True), *others) if command.answer == "see" else others)
    if command.answer == "see":
        identities.let_see(builder, heir, dead, with_mission=True)
    elif command.answer == "leave":
        builder.say("fs.legacy_left", who=heir, whom=dead)
    else:
        identities.hand_over(builder, heir, dead)
        if any(map(victory.has_three, state.living)):
            recording.check_again(builder, heir)


def draw_characters(builder: StepBuilder, command: c.DrawSpare) -> None:
    """The seat then chooses, as one that was late for the deal does."""
    state, seat = builder.state, command.seat
    builder.actor.require_owner(seat)
    character = state.character_of(state.living_player(seat))
    if character is None or all(each.handler != "new_character" for each in character.skills):
        raise Refusal("moved_on")
    drawn = identities.spares(state, state.box.characters, command.draws)[:NEW_CHARACTERS]
    builder.say("fs.characters_drawn", who=seat, name=character.name)
    builder.edit(seat, character=None, face_up=False, offered=tuple(each.id for each in drawn))
    builder.final = True  # or undo would draw again


def turn_character(builder: StepBuilder, command: c.TurnCharacter) -> None:
    couples = victory.couples(builder.state)
    recording.turn_character(builder, command)
    leave_to_heirs(builder, only=command.seat)  # she may be turned up a moment late
    if set(victory.couples(builder.state)) - set(couples):
        recording.check_again(builder, command.seat)
