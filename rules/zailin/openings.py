"""The three skills that are used once, after the deal. They stay open for a table that forgot them."""

from rules.core.model import Refusal, SeatId
from rules.intel.builder import StepBuilder
from rules.intel.by_hand import entries, identities
from rules.intel.by_hand.model import DrawSpare
from rules.intel.state import Player
from rules.zailin.model.box import Power, Skill
from rules.zailin.model.state import NameSeat, State


def unused(state: State, player: Player) -> Skill | None:
    """Public, since these characters lie face up and each use is logged."""
    used: dict[Power, bool] = {
        "name_enemy": player.seat in state.enemies,
        "name_employer": player.seat in state.employers,
        "spare_mission": player.mission is not None,
    }
    skills = (state.shown_power(player, power) for power, is_used in used.items() if not is_used)
    return next(filter(None, skills), None) if player.alive else None


def _require_unused(builder: StepBuilder[State], seat: SeatId, *powers: Power) -> Skill:
    builder.actor.require_owner(seat)
    skill = unused(builder.state, builder.state.player(seat))
    if skill is None or skill.power not in powers:
        raise Refusal("moved_on")
    return skill


def name_seat(builder: StepBuilder[State], command: NameSeat) -> None:
    state, seat = builder.state, command.seat
    skill = _require_unused(builder, seat, "name_enemy", "name_employer")
    target = state.living_player(command.target).seat
    if target == seat:
        raise Refusal("fs.not_at_self", name=skill.name)
    if skill.power == "name_enemy":
        builder.set(enemies={**state.enemies, seat: target})
        builder.say("enemy_named", who=seat, whom=target)
        return
    builder.set(employers={**state.employers, seat: target})
    builder.say("employer_named", who=seat, whom=target)
    identities.let_see(builder, seat, target, with_mission=False)
    if state.deaths:
        entries.check_again(builder, seat)


def draw_spare(builder: StepBuilder[State], command: DrawSpare) -> None:
    state, seat = builder.state, command.seat
    _require_unused(builder, seat, "spare_mission")
    allowed = (each for each in state.box.characters if not each.never_spare)
    # Naming a character that another seat holds is accepted: a refusal would give that seat away.
    spare = state.box.character(command.character or identities.spares(state, allowed, command.draws)[0].id)
    if spare.never_spare:
        raise Refusal("fs.draw_again", name=spare.name)
    builder.edit(seat, mission=spare.id)
    builder.final = command.character is None  # or undo would draw again
    builder.say("spare_drawn", who=seat)
    if state.deaths or state.player(seat).intel:
        entries.check_again(builder, seat)
