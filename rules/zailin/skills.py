"""The skills that the shared verbs can't say, by the name of their handler."""

from collections.abc import Callable

from rules.core.game import Command
from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.box import Character, Skill
from rules.intel.play import Play, Use, effects_of
from rules.intel.referee import effects, moving, plays, travel
from rules.intel.referee.resolution import Handler, Resolution
from rules.intel.referee.triggers import skills_now
from rules.intel.state import Naming, Player, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import identities, ledger, recording
from rules.zailin import cards, usage
from rules.zailin.usage import turns_over

OPENINGS = ("name_enemy", "name_employer", "spare_mission")


def _take(resolution: Resolution, play: Play) -> bool:
    travel.arrive(resolution.builder, resolution.flight.moved_to(play.by).but(accepted=True, taken=True))
    resolution.builder.set(window_spent=True)
    return resolution.done("zl.taken", play)


def _replace(resolution: Resolution, play: Play) -> bool:
    """Nobody can tell which card a shuffle left there, so it counts as a new one."""
    resolution.by_hand(play)
    resolution.change_flight(replaced_by=play.by, face_up=False)
    return resolution.done("zl.replaced", play, "killer", "rules" if play.option else "reading")


def _may_replace(resolution: Resolution, play: Play) -> bool:
    return _replace(resolution, play) if play.option == "replaces_it" else resolution.by_hand(play)


def _burn_own(resolution: Resolution, play: Play) -> bool:
    resolution.by_hand(play)
    cards.burn(resolution, play)
    effects.await_cards(resolution.builder, play, effects_of(resolution.state.box, play)[1:])
    return True


def _send_twice(resolution: Resolution, play: Play) -> bool:
    resolution.builder.set(may_send=2)
    return resolution.by_hand(play)


def _borrow_skill(resolution: Resolution, play: Play) -> bool:
    if not (play.target and play.option):
        return resolution.by_hand(play)
    resolution.builder.mark(lent=Use(play.target, play.option))
    return resolution.done("zl.borrowed", play, skill=resolution.state.box.skill(play.option).name)


HANDLERS: dict[str, Handler] = {
    "borrow_skill": _borrow_skill,
    "take": _take,
    "replace": _replace,
    "may_replace": _may_replace,
    "burn_any": cards.burn,
    "burn_own": _burn_own,
    "send_twice": _send_twice,
}


def is_usable(state: State, player: Player, skill: Skill) -> bool:
    """A what-if doesn't say which way up a state character began, so it began as its first skill needs."""
    if "turn_up" in skill.costs:
        return not player.face_up
    return not state.is_face_down(player) or (state.what_if and not player.turned_down)


def borrows(character: Character) -> bool:
    return any(each.handler == "borrow_skill" for each in character.skills)


def require_own(state: State, play: Play, skill: Skill, known: Character | None) -> None:
    player = state.player(play.by)
    lent = state.this_turn.lent
    if lent == (play.by, skill.id):
        raise usage.refusal(state, play, "zl.skill_is_lent", whom=state.turn)
    # Until the table says which skill was borrowed, any may have been.
    may_borrow = known and borrows(known) and play.by == state.turn and not (lent or turns_over(skill))
    if known and skill not in skills_now(state, play.by, known) and not may_borrow:
        raise usage.refusal(state, play, "fs.not_their_skill")
    if player.character and not is_usable(state, player, skill):
        raise usage.refusal(
            state, play, "zl.needs_face_down" if player.face_up else "zl.needs_face_up", "face-down"
        )


# A what-if has no confirming, at which a table would put a receipt's skills before the death that it causes.


def _before_the_death(builder: StepBuilder, act: Callable[[], None]) -> None:
    died, exits = builder.state.just_died, builder.state.exits
    builder.set(exits=tuple(each for each in exits if each.seat not in died))
    for seat in died:
        builder.edit(seat, status="alive")
    builder.say("zl.skill_before_death", "rules", "death-or-win", who=died[0])
    act()
    for leaving in (each for each in exits if each.seat in died and builder.state.stage == "playing"):
        if ledger.has_fatal_intel(builder.state.player(leaving.seat)):
            builder.edit(leaving.seat, status="dead")
            builder.set(exits=(*builder.state.exits, leaving))
            builder.say("fs.died", "rules", "death", who=leaving.seat)


def _answers_receipts(skill: Skill) -> bool:
    return skill.changes_intel and any(each.on == "receipt" for each in skill.triggers)


def place(builder: StepBuilder, command: c.Place) -> None:
    state, seat = builder.state, command.seat
    own = (each for each in usage.known_skills(state, seat) if _answers_receipts(each))
    gains = any((effect.do, effect.at) == ("place", "self") for each in own for effect in each.effects)
    if state.what_if and seat in state.just_died and gains:
        _before_the_death(builder, lambda: plays.place(builder, command))
    else:
        plays.place(builder, command)


def move_intel(builder: StepBuilder, command: moving.MoveIntel) -> None:
    state, skill = builder.state, command.play.skill
    if state.what_if and state.just_died and skill and _answers_receipts(state.box.skill(skill)):
        _before_the_death(builder, lambda: moving.move_intel(builder, command))
    else:
        moving.move_intel(builder, command)


# Those that are used once, after the deal. They stay open for a table that forgot them.


class NameSeat(Command):
    """An opening skill names an enemy or an employer."""

    seat: SeatId
    target: SeatId


def employer_of(state: State, seat: SeatId) -> SeatId | None:
    named = (each for each in state.named if each.seat == seat)
    return next(
        (each.target for each in named if state.box.skill(each.skill).handler == "name_employer"), None
    )


def unused_opening(state: State, player: Player) -> Skill | None:
    """Public, since these characters lie face up and each use is logged."""
    for skill in state.shown_skills(player) if player.alive else ():
        used = player.mission if skill.handler == "spare_mission" else state.named_by(player.seat, skill.id)
        if skill.handler in OPENINGS and not used:
            return skill
    return None


def _require_unused(builder: StepBuilder, seat: SeatId, *handlers: str) -> Skill:
    builder.actor.require_owner(seat)
    skill = unused_opening(builder.state, builder.state.player(seat))
    if skill is None or skill.handler not in handlers:
        raise Refusal("moved_on")
    return skill


def name_seat(builder: StepBuilder, command: NameSeat) -> None:
    state, seat = builder.state, command.seat
    skill = _require_unused(builder, seat, "name_enemy", "name_employer")
    target = state.living_player(command.target).seat
    if target == seat:
        raise Refusal("fs.not_at_self", name=skill.name)
    builder.set(named=(*state.named, Naming(seat=seat, skill=skill.id, target=target)))
    if skill.handler == "name_enemy":
        builder.say("fs.enemy_named", who=seat, whom=target)
        return
    builder.say("fs.employer_named", who=seat, whom=target)
    identities.let_see(builder, seat, target, with_mission=False)
    if state.deaths:
        recording.check_again(builder, seat)


def draw_spare(builder: StepBuilder, command: c.DrawSpare) -> None:
    state, seat = builder.state, command.seat
    _require_unused(builder, seat, "spare_mission")
    allowed = (each for each in state.box.characters if not each.never_spare)
    # Naming a character that another seat holds is accepted: a refusal would give that seat away.
    spare = state.box.character(command.character or identities.spares(state, allowed, command.draws)[0].id)
    if spare.never_spare:
        raise Refusal("fs.draw_again", name=spare.name)
    builder.edit(seat, mission=spare.id)
    builder.final = command.character is None  # or undo would draw again
    builder.say("fs.spare_drawn", who=seat)
    if state.deaths or state.player(seat).intel:
        recording.check_again(builder, seat)
