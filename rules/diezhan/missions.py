"""The seven 神秘人 missions, each at the moment when it is checked."""

from rules.core.model import SeatId
from rules.diezhan.model.box import MissionId
from rules.diezhan.model.state import State
from rules.intel.box import DECISIVE, FACTION_COLOUR, count
from rules.intel.state import Player

WELL_INFORMED = 2  # true intel, for 镇压者 and 搅局者


def has_three(player: Player) -> bool:
    return any(count(player.intel, colour) >= DECISIVE for colour in FACTION_COLOUR.values())


def gains_three(before: Player, after: Player) -> bool:
    colours = FACTION_COLOUR.values()
    return any(count(before.intel, each) < DECISIVE <= count(after.intel, each) for each in colours)


def wins_by_three(player: Player) -> bool:
    if player.identity in FACTION_COLOUR:
        return count(player.intel, FACTION_COLOUR[player.identity]) >= DECISIVE
    return player.mission == "double_agent" and has_three(player)


def _able(state: State) -> list[Player]:
    """The dead can win until their death has been settled."""
    return [each for each in state.players if each.alive or each.seat in state.settling]


def by_collection(state: State) -> list[Player]:
    is_mutated = any(has_three(each) and not wins_by_three(each) for each in state.living)
    return [
        each
        for each in _able(state)
        if _holds(state, each, {"double_agent": each.alive and has_three(each), "mutator": is_mutated})
    ]


def by_death(state: State) -> list[Player]:
    dead = [state.player(seat) for seat in state.just_died]

    def met(player: Player) -> dict[MissionId, bool]:
        informed = any(count(each.intel, "true") >= WELL_INFORMED for each in dead)
        return {
            "suppressor": player.seat == state.turn and informed,
            "pioneer": player in dead and count(player.intel, "true") > 0,
            "sweeper": any(max(count(each.intel, "red"), count(each.intel, "blue")) <= 1 for each in dead),
        }

    return [each for each in _able(state) if _holds(state, each, met(each))]


def suits_spoiler(state: State, seat: SeatId) -> bool:
    """On public counts alone."""
    return all(count(each.intel, "true") >= WELL_INFORMED for each in state.living if each.seat != seat)


def at_turn_end(state: State) -> list[Player]:
    player = state.player(state.turn)
    met: dict[MissionId, bool] = {"spoiler": not player.has_quit and suits_spoiler(state, player.seat)}
    return [player] if _holds(state, player, met) else []


def usurper(state: State) -> Player | None:
    """Dead or alive: the marker rests on a dead seat only until the turn in which it died ends."""
    player = state.player(state.turn)
    return player if _holds(state, player, {"usurper": not player.has_quit}) else None


def _holds(state: State, player: Player, met: dict[MissionId, bool]) -> bool:
    return player.identity == "drifter" and any(
        player.mission == each.id and met.get(each.id) for each in state.box.checked_missions
    )
