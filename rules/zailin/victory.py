"""Missions, who declares a win, and who shares it."""

from collections import Counter

from rules.intel.box import (
    FACTION_COLOUR,
    IDENTITIES,
    Identity,
    Intel,
    Mission,
    count,
)
from rules.intel.state import Declaration, Player, State, Win
from rules.intel.tracking.dealing import split_for
from rules.zailin import skills

SMALLEST_WITHOUT_LEFTOVERS = 5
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
            employer = skills.employer_of(state, player.seat)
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
        collects(state, each, after.intel) and not collects(state, each, before.intel)
        for each in missions
        if each
    )


def meets_open_mission(state: State, player: Player) -> bool:
    is_agent = player.revealed and player.identity == "drifter"
    own = state.shown_character(player) if is_agent else None
    spare = (
        state.box.character(player.mission) if player.mission and player.seat in state.spares_shown else None
    )
    return (is_agent and count(player.intel, "true") >= TRUE_INTEL_TO_WIN) or any(
        each and each.mission and collects(state, each.mission, player.intel) for each in (own, spare)
    )


def _one_faction_is_left(state: State) -> bool:
    """Only where public facts prove it. Otherwise it has to be claimed."""
    possible = {each.identity for each in state.living if each.revealed or state.what_if}
    if state.what_if:
        if len(state.players) < SMALLEST_WITHOUT_LEFTOVERS:
            return False
    elif not all(each.revealed for each in state.living):
        unseen = Counter(
            dict(zip(IDENTITIES, split_for(state.box, state.options, len(state.players)), strict=True))
        )
        unseen.subtract(each.identity for each in state.players if each.identity and each.revealed)
        possible |= set(+unseen)
    return len(possible) == 1 and possible <= set(FACTION_COLOUR)


def _declaration(state: State, player: Player, one_faction: bool) -> Declaration | None:
    character, is_agent = state.character_of(player), player.identity == "drifter"
    own = character.mission if character and is_agent and not player.reads_differently else None
    spare = state.box.character(player.mission).mission if player.mission else None
    reasons = {
        "faction": state.has_faction_intel(player),
        "mission": own and is_met(state, player, own),
        "true_intel": is_agent and player.alive and count(player.intel, "true") >= TRUE_INTEL_TO_WIN,
        "last_player": state.living == [player],
        "last_faction": player.alive and one_faction,
        "spare": spare and is_met(state, player, spare),
    }
    return next(
        (Declaration(seat=player.seat, reason=each) for each, holds in reasons.items() if holds), None
    )


def _agents_first(state: State, found: list[Declaration]) -> list[Declaration]:
    return [each for each in found if state.player(each.seat).identity == "drifter"] or found


def declarations(state: State) -> list[Declaration]:
    """A player can win during their own death, but not later."""
    able = [each for each in state.players if each.identity and (each.alive or each.seat in state.just_died)]
    one_faction = _one_faction_is_left(state)
    return _agents_first(state, [found for each in able if (found := _declaration(state, each, one_faction))])


def wins(state: State) -> list[Win]:
    declared = _agents_first(state, list(state.declarations))
    for_faction = (each for each in declared if each.reason in ("faction", "agreed", "last_faction"))
    factions = {state.player(each.seat).identity for each in for_faction}
    return [
        *(Win(seat=each.seat, how="declared") for each in declared),
        *(Win(seat=each.seat, how="faction") for each in state.players if each.identity in factions),
    ]
