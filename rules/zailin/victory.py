"""Who declares a win in this box, and who shares it."""

from collections import Counter

from rules.intel.box import FACTION_COLOUR, IDENTITIES, count
from rules.intel.dealing import split_for
from rules.intel.state import Declaration, Player, Win
from rules.zailin import missions
from rules.zailin.model.state import State

SMALLEST_WITHOUT_LEFTOVERS = 5


def _one_faction_is_left(state: State) -> bool:
    """Only where public facts prove it. Otherwise it has to be claimed."""
    possible = {each.identity for each in state.living if each.revealed or state.open_book}
    if state.open_book:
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
        "mission": own and missions.is_met(state, player, own),
        "true_intel": is_agent and player.alive and count(player.intel, "true") >= missions.TRUE_INTEL_TO_WIN,
        "last_player": state.living == [player],
        "last_faction": player.alive and one_faction,
        "spare": spare and missions.is_met(state, player, spare),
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
