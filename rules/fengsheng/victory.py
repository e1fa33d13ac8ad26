"""Who declares a win in this box, and who shares it or takes it from them."""

from rules.core.model import Refusal, SeatId
from rules.fengsheng import missions
from rules.fengsheng.model.commands import ShareWin
from rules.fengsheng.model.state import State
from rules.intel.box import FACTION_COLOUR
from rules.intel.builder import StepBuilder
from rules.intel.state import Declaration, Player, Win


def _declaration(state: State, player: Player) -> Declaration | None:
    if player.identity is None:
        return None
    if state.has_faction_intel(player):
        return Declaration(seat=player.seat, reason="faction")
    mission = missions.mission_of(state, player)
    if mission and missions.is_met(state, player, mission):
        return Declaration(seat=player.seat, reason="mission")
    living = state.living
    if living == [player]:
        return Declaration(seat=player.seat, reason="last_player")
    if (
        player.alive
        and player.identity in FACTION_COLOUR
        and all(each.identity == player.identity for each in living)
    ):
        return Declaration(seat=player.seat, reason="last_faction")
    return None


def declarations(state: State) -> list[Declaration]:
    return [found for player in state.players if (found := _declaration(state, player))]


def _is_tracked(state: State) -> bool:
    """A win that the table had to agree on shows that the record lacks cards, and so perhaps deaths."""
    reasons = {each.reason for each in state.declarations}
    return "agreed" not in reasons and bool(state.deliveries or state.exits or "claim" not in reasons)


def wins(state: State) -> list[Win]:
    declarers = [state.player(each.seat) for each in state.declarations]
    # Without a record, a mission that rides on this win counts only once the table has upheld it.
    judged = state.living if _is_tracked(state) else [each for each in declarers if each.alive]
    hopeful = [(player, mission) for player in judged if (mission := missions.mission_of(state, player))]
    # Someone who claims a win that rides on another's has not declared one of their own.
    leaders = [
        each for each in declarers if all(each != p or m.condition not in missions.RIDING for p, m in hopeful)
    ]
    thieves = [player for player, mission in hopeful if mission.condition == "bloodless_win"]
    if thieves and leaders and not state.deaths:
        found = [Win(seat=player.seat, how="instead") for player in thieves]
    else:
        found = [
            *state.declarers_and_allies(),
            *(Win(seat=p.seat, how="rider") for p, m in hopeful if missions.rides(state, p, m, leaders)),
            *(Win(seat=seat, how="chosen") for seat in state.chosen),
        ]
    drifters = [player.seat for player in state.players if player.identity == "drifter"]
    if state.options.drifters == "together" and any(w.seat in drifters and w.how != "chosen" for w in found):
        found += [Win(seat=seat, how="together") for seat in drifters]
    return found


def partners(state: State, seat: SeatId) -> list[SeatId]:
    """The women whom a declarer may still pick with 风度."""
    gallant = any(skill.power == "share_win" for skill in state.shown_skills(state.player(seat)))
    if not gallant or state.chosen or all(each.seat != seat for each in state.declarations):
        return []
    return [
        each.seat for each in state.living if each.seat != seat and missions.has_gender(state, each, "woman")
    ]


def share_win(builder: StepBuilder[State], command: ShareWin) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    if command.partner not in partners(builder.state, command.seat):
        raise Refusal("moved_on")
    builder.set(chosen=(command.partner,))
    builder.say("partner_chosen", "community", who=command.seat, whom=command.partner)
