"""Whether a mission is met, as far as the app can see."""

from rules.intel.box import FACTION_COLOUR, Identity, Intel, count
from rules.intel.state import Player
from rules.zailin.model.box import Mission
from rules.zailin.model.state import State

TRUE_INTEL_TO_WIN = 6


def collects(state: State, mission: Mission, intel: tuple[Intel, ...]) -> bool:
    if mission.condition == "true_before_any_death":
        return not state.deaths and count(intel, "true") >= mission.count
    if mission.condition != "collect":
        return False
    either = intel.count("red_blue")
    red, blue = count(intel, "red") - either, count(intel, "blue") - either
    return max(0, mission.red - red) + max(0, mission.blue - blue) <= either


def _victims(state: State, killer: Player) -> list[Identity]:
    """One whose identity stays hidden is left to a claim: the game going on would tell the killer."""
    killed = (state.player(each.seat) for each in state.deaths if killer.seat in each.killers)
    return [each.identity for each in killed if each.identity and each.revealed and each.seat != killer.seat]


def is_met(state: State, player: Player, mission: Mission) -> bool:
    match mission.condition:
        case "die_informed":
            own = (each for each in state.deaths if each.seat == player.seat and each.cause == "black")
            return any(each.true_intel >= mission.count for each in own)
        case "informed_deaths":
            others = (each for each in state.deaths if each.seat != player.seat)
            return sum(each.true_intel > 0 for each in others) >= mission.count
        case "kill_faction_member":
            return any(each in FACTION_COLOUR for each in _victims(state, player))
        case "kill_outside_employer":
            employer = state.employers.get(player.seat)
            return employer is not None and any(
                each != state.player(employer).identity for each in _victims(state, player)
            )
        case _:
            return player.alive and collects(state, mission, player.intel)


def could_be_met(state: State, before: Player, after: Player) -> bool:
    """Whether this intel completes any mission that public facts let the seat have."""
    shown, missions = state.shown_character(before), []
    if not before.revealed or before.identity == "drifter":
        if count(before.intel, "true") < TRUE_INTEL_TO_WIN <= count(after.intel, "true"):
            return True
        if state.is_face_down(before):
            missions = [each.mission for each in state.box.characters if each.face_down or before.turned_down]
        elif shown:
            missions = [shown.mission]
    if before.mission:  # that a spare was drawn is public
        missions = [each.mission for each in state.box.characters]
    return any(
        collects(state, each, after.intel) and not collects(state, each, before.intel) for each in missions
    )
