"""Whether a 机密任务 is met, as far as the app can see."""

from rules.fengsheng.model.box import Mission
from rules.fengsheng.model.state import State
from rules.intel.box import FACTION_COLOUR, Gender, Identity, Intel, count
from rules.intel.state import Player

RIDING = ("man_wins", "woman_wins", "bloodless_win")


def mission_of(state: State, player: Player) -> Mission | None:
    """The mission that the app checks for this player. A secret."""
    character = state.character_of(player)
    if character is None or player.identity != "drifter" or player.reads_differently:
        return None
    return character.mission


def collects(mission: Mission, intel: tuple[Intel, ...]) -> bool:
    wanted = {"red": "red", "blue": "blue", "true": "true", "intel": "any"}.get(mission.condition)
    return wanted is not None and count(intel, wanted) >= mission.count


def is_met(state: State, player: Player, mission: Mission) -> bool:
    deaths = state.deaths
    fresh = [(place, death) for place, death in enumerate(deaths) if death.cause != "earlier"]
    if not player.alive:
        own = [place for place, death in fresh if death.seat == player.seat]
        if mission.condition == "die_later":
            return any(own)
        return mission.condition == "die_first_or_see_wipeout" and own == [0]
    kills = [(place, death) for place, death in fresh if death.killer == player.seat]
    match mission.condition:
        case "both_factions_bled":
            return set(FACTION_COLOUR) <= {state.player(death.seat).identity for death in deaths}
        case "kill_informed":
            return any(death.true_intel >= mission.count for _, death in kills)
        case "kill_uninformed":
            return any(death.true_intel == 0 for _, death in kills)
        case "kill_later":
            return any(place > 0 for place, _ in kills)
        case "die_first_or_see_wipeout":
            return any(_is_wiped_out(state, faction) for faction in FACTION_COLOUR)
        case _:
            return collects(mission, player.intel)


def _is_wiped_out(state: State, faction: Identity) -> bool:
    """Going home meets nobody's mission, so the last member must have died."""
    if any(player.identity == faction for player in state.living):
        return False
    exits = [each for each in state.exits if state.player(each.seat).identity == faction]
    return bool(exits) and exits[-1].cause != "left"


def has_gender(state: State, player: Player, gender: Gender) -> bool:
    """A face-down character has none."""
    character = state.shown_character(player)
    return character is not None and gender in character.genders


def rides(state: State, player: Player, mission: Mission, declarers: list[Player]) -> bool:
    if mission.condition == "woman_wins":
        return any(has_gender(state, each, "woman") for each in declarers)
    if mission.condition == "man_wins" and count(player.intel, "black") <= 1:
        return any(has_gender(state, each, "man") for each in declarers)
    return False


def allows_dead(mission: Mission) -> bool:
    if mission.condition == "by_hand":
        return not mission.alive_only
    return mission.condition in ("die_later", "die_first_or_see_wipeout")
