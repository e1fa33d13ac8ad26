"""The seven 神秘人 missions, who declares a win, and who shares it or takes it from them."""

from collections import Counter
from collections.abc import Sequence

from rules.core.model import Refusal, SeatId
from rules.core.ring import following
from rules.intel import commands as c
from rules.intel.box import (
    DECISIVE,
    FACTION_COLOUR,
    Colour,
    count,
)
from rules.intel.state import Declaration, Player, State, Win
from rules.intel.step import StepBuilder
from rules.intel.tracking import victory

ALLIED_TABLE = 4
DEVOTIONS: dict[str, tuple[str, Colour]] = {
    "win_with_xiaojiu": ("xiaojiu", "blue"),  # 白月光
    "win_with_han_mei": ("han_mei", "red"),  # 意中人
}
WELL_INFORMED = 2  # true intel, for 镇压者 and 搅局者


def has_skill(state: State, player: Player, handler: str) -> bool:
    return player.alive and state.shown_skill(player, handler) is not None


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


def _missions_by_collection(state: State) -> list[Player]:
    is_mutated = any(has_three(each) and not wins_by_three(each) for each in state.living)
    return [
        each
        for each in _able(state)
        if _holds(state, each, {"double_agent": each.alive and has_three(each), "mutator": is_mutated})
    ]


def by_death(state: State) -> list[Player]:
    dead = [state.player(seat) for seat in state.just_died]

    def met(player: Player) -> dict[str, bool]:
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
    met: dict[str, bool] = {"spoiler": not player.has_quit and suits_spoiler(state, player.seat)}
    return [player] if _holds(state, player, met) else []


def usurper(state: State) -> Player | None:
    """Dead or alive: the marker rests on a dead seat only until the turn in which it died ends."""
    player = state.player(state.turn)
    return player if _holds(state, player, {"usurper": not player.has_quit}) else None


def _holds(state: State, player: Player, met: dict[str, bool]) -> bool:
    return player.identity == "drifter" and any(
        player.mission == each.id and met.get(each.condition) for each in state.box.checked_missions
    )


def meets_open_mission(state: State, player: Player) -> bool:
    return player.revealed and _holds(
        state, player, dict.fromkeys(("double_agent", "mutator"), has_three(player))
    )


def is_allied(state: State) -> bool:
    """The four-player variant, with one player in each faction."""
    if not state.options.alliance or len(state.players) != ALLIED_TABLE:
        return False
    if state.what_if:
        dealt = Counter(each.identity for each in state.players)
        return all(dealt[each] == 1 for each in FACTION_COLOUR)
    return (state.options.split or state.box.splits[ALLIED_TABLE][0])[:2] == (1, 1)


def couples(state: State) -> list[tuple[SeatId, SeatId]]:
    """Each owner of 白月光 or 意中人, with a player whose intel sets it off. All of it is public."""
    return [
        (owner.seat, other.seat)
        for handler, (person, colour) in DEVOTIONS.items()
        for owner in state.living
        if has_skill(state, owner, handler)
        for other in state.living
        if (shown := state.shown_character(other)) and shown.person == person
        if count(other.intel, colour) >= DECISIVE
    ]


def _silent_couples(state: State, declarations: Sequence[Declaration]) -> list[tuple[SeatId, SeatId]]:
    """Those whose partner has declared nothing."""
    declarers = {each.seat for each in declarations if each.reason != "skill"}
    return [
        (owner, other)
        for owner, other in couples(state)
        if state.player(owner).identity and other not in declarers
    ]


def with_couples(state: State, declarations: Sequence[Declaration]) -> list[Declaration]:
    """The couples are judged last, and afresh, since they turn on who else has declared."""
    owners = dict.fromkeys(owner for owner, _ in _silent_couples(state, declarations))
    others = (each for each in declarations if each.reason != "skill")
    return [*others, *(Declaration(seat=owner, reason="skill") for owner in owners)]


def for_missions(players: list[Player]) -> list[Declaration]:
    return [Declaration(seat=each.seat, reason="mission") for each in players]


def by_collection(state: State) -> list[Declaration]:
    found = [
        *(
            Declaration(seat=each.seat, reason="faction")
            for each in state.living
            if state.has_faction_intel(each)
        ),
        *for_missions(_missions_by_collection(state)),
    ]
    return with_couples(state, found)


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
    return [
        *(Win(seat=each.seat, how="declared") for each in declarations),
        *(Win(seat=each.seat, how="faction") for each in able if each.identity in teams),
        *(Win(seat=each.seat, how="allied") for each in able if each.identity in allies),
        *(Win(seat=other, how="rider") for _, other in _silent_couples(state, declarations)),
    ]


def suitors(state: State) -> list[SeatId]:
    """The men who have declared in the turn of 比翼双飞's owner, from her seat on. All of it is public."""
    current = state.player(state.turn)
    if not has_skill(state, current, "win_with_man") or current.identity is None:
        return []
    declarers = {
        each.seat for each in with_couples(state, state.declarations) if each.reason != "last_player"
    }
    return [
        seat
        for seat in following(state.order, state.turn)
        if seat in declarers
        and (shown := state.shown_character(state.player(seat)))
        and "man" in shown.genders
    ]


def unpaired(state: State) -> list[SeatId]:
    """The suitors, while she has yet to answer."""
    men = suitors(state) if state.stage == "declared" else []
    return [] if state.partner in ("nobody", *men) else men


def pair_up(builder: StepBuilder, command: c.ShareWin) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    men = unpaired(builder.state)
    if command.seat != builder.state.turn or not men or command.partner not in ("nobody", *men):
        raise Refusal("moved_on")
    builder.set(partner=command.partner)
    if command.partner == "nobody":
        builder.say("fs.pairing_declined", who=command.seat)
    else:
        builder.say("fs.paired_up", "community", "victory", who=command.seat, whom=command.partner)


def open_all(builder: StepBuilder, command: c.OpenAll) -> None:
    """With one man she is taken to use the skill. With several, only she can say."""
    if len(unpaired(builder.state)) > 1:
        raise Refusal("fs.pair_up_first", "community", "victory", who=builder.state.turn)
    victory.open_all(builder, command)


def _with_paired(state: State, found: list[Win]) -> list[Win]:
    """比翼双飞 shuts out the rest of his faction, however they would have won."""
    men = suitors(state)
    if not men or state.partner == "nobody":
        return found
    man = state.player(state.partner if state.partner in men else men[0])
    team = {each.seat for each in state.players if each.identity == man.identity in FACTION_COLOUR}
    kept = [each for each in found if each.seat == man.seat or each.seat not in team]
    return [*kept, Win(seat=state.turn, how="paired")]


def wins(state: State) -> list[Win]:
    thief = usurper(state)
    # The 篡夺者 has no win of their own to claim, only another's.
    declarations = with_couples(state, state.declarations)
    others = [
        each for each in declarations if not (thief and (each.seat, each.reason) == (thief.seat, "claim"))
    ]
    found = _listed(state, others)
    # Being the last alive is not a declaration.
    is_declared = any(each.reason != "last_player" for each in declarations)
    if thief and is_declared and all(each.seat != thief.seat for each in found):
        found = [Win(seat=thief.seat, how="instead")]
    elif is_declared:
        found = _with_paired(state, found)
    if any(has_skill(state, state.player(each.seat), "share_with_nameless") for each in found):
        found += [Win(seat=each.dead, how="nameless") for each in state.handovers]
    return found
