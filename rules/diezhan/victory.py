"""Who declares a win in this box, and who shares it or takes it from them."""

from collections import Counter

from rules.core.model import SeatId
from rules.diezhan import missions
from rules.diezhan.model.box import Power
from rules.diezhan.model.state import State
from rules.intel.box import DECISIVE, FACTION_COLOUR, Colour, count
from rules.intel.state import Declaration, Player, Win

ALLIED_TABLE = 4
DEVOTIONS: dict[Power, tuple[str, Colour]] = {
    "win_with_xiaojiu": ("xiaojiu", "blue"),  # 白月光
    "win_with_han_mei": ("han_mei", "red"),  # 意中人
}


def is_allied(state: State) -> bool:
    """The four-player variant, with one player in each faction."""
    if not state.options.alliance or len(state.players) != ALLIED_TABLE:
        return False
    if state.open_book:
        dealt = Counter(each.identity for each in state.players)
        return all(dealt[each] == 1 for each in FACTION_COLOUR)
    return (state.options.split or state.box.splits[ALLIED_TABLE][0])[:2] == (1, 1)


def couples(state: State) -> list[tuple[SeatId, SeatId]]:
    """Each owner of 白月光 or 意中人, with a player whose intel sets it off. All of it is public."""
    return [
        (owner.seat, other.seat)
        for power, (person, colour) in DEVOTIONS.items()
        for owner in state.living
        if state.has_power(owner, power)
        for other in state.living
        if (shown := state.shown_character(other)) and shown.person == person
        if count(other.intel, colour) >= DECISIVE
    ]


def _silent_couples(state: State) -> list[tuple[SeatId, SeatId]]:
    return [
        (owner, other)
        for owner, other in couples(state)
        if state.player(owner).identity and not missions.wins_by_three(state.player(other))
    ]


def for_missions(players: list[Player]) -> list[Declaration]:
    return [Declaration(seat=each.seat, reason="mission") for each in players]


def by_collection(state: State) -> list[Declaration]:
    found = [
        *(
            Declaration(seat=each.seat, reason="faction")
            for each in state.living
            if state.has_faction_intel(each)
        ),
        *for_missions(missions.by_collection(state)),
    ]
    owners = dict.fromkeys(owner for owner, _ in _silent_couples(state))
    return [*found, *(Declaration(seat=owner, reason="skill") for owner in owners)]


def by_survival(state: State) -> list[Declaration]:
    """One faction left plays on, since nobody can know it."""
    alone = state.living if len(state.living) == 1 else []
    return [Declaration(seat=each.seat, reason="last_player") for each in alone if each.identity]


def _listed(state: State, declarations: list[Declaration]) -> list[Win]:
    """The declarers and their teams, and then the couples."""
    teams = {state.player(each.seat).identity for each in declarations if each.reason != "skill"}
    teams &= set(FACTION_COLOUR)
    has_met_goal = any(each.reason in ("faction", "agreed") for each in declarations)
    allies = set(FACTION_COLOUR) if has_met_goal and is_allied(state) else set()
    able = [each for each in state.players if each.status != "forfeited"]
    devoted = {each.seat for each in declarations if each.reason == "skill"}
    return [
        *(Win(seat=each.seat, how="declared") for each in declarations),
        *(Win(seat=each.seat, how="faction") for each in able if each.identity in teams),
        *(Win(seat=each.seat, how="allied") for each in able if each.identity in allies),
        *(Win(seat=other, how="rider") for owner, other in _silent_couples(state) if owner in devoted),
    ]


def _with_paired(state: State, found: list[Win], declarers: list[Player]) -> list[Win]:
    """比翼双飞."""
    current = state.player(state.turn)
    men = [each for each in declarers if (shown := state.shown_character(each)) and "man" in shown.genders]
    if not men or not state.has_power(current, "win_with_man") or current.identity is None:
        return found
    shut_out = {each.identity for each in men}
    kept = [w for w in found if w.how != "faction" or state.player(w.seat).identity not in shut_out]
    return [*kept, Win(seat=current.seat, how="paired")]


def wins(state: State) -> list[Win]:
    thief = missions.usurper(state)
    # The 篡夺者 has no win of their own to claim, only another's.
    others = [
        each
        for each in state.declarations
        if not (thief and (each.seat, each.reason) == (thief.seat, "claim"))
    ]
    found = _listed(state, others)
    # Being the last alive is not a declaration.
    is_declared = any(each.reason != "last_player" for each in state.declarations)
    if thief and is_declared and all(each.seat != thief.seat for each in found):
        found = [Win(seat=thief.seat, how="instead")]
    elif is_declared:
        found = _with_paired(state, found, [state.player(each.seat) for each in others])
    if any(state.has_power(state.player(each.seat), "share_with_nameless") for each in found):
        found += [Win(seat=each.dead, how="nameless") for each in state.handovers]
    return found
