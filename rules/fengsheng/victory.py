"""Missions, who declares a win, and who shares it or takes it from them."""

from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.box import FACTION_COLOUR, Gender, Identity, Intel, Mission, count
from rules.intel.state import Declaration, Player, State, Win
from rules.intel.step import StepBuilder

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


def meets_open_mission(state: State, player: Player) -> bool:
    shown = state.shown_character(player) if player.revealed and player.identity == "drifter" else None
    return bool(shown and shown.mission and collects(shown.mission, player.intel))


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


def _declaration(state: State, player: Player) -> Declaration | None:
    if player.identity is None:
        return None
    if state.has_faction_intel(player):
        return Declaration(seat=player.seat, reason="faction")
    mission = mission_of(state, player)
    if mission and is_met(state, player, mission):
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
    hopeful = [(player, mission) for player in judged if (mission := mission_of(state, player))]
    # Someone who claims a win that rides on another's has not declared one of their own.
    leaders = [each for each in declarers if all(each != p or m.condition not in RIDING for p, m in hopeful)]
    thieves = [player for player, mission in hopeful if mission.condition == "bloodless_win"]
    if thieves and leaders and not state.deaths:
        found = [Win(seat=player.seat, how="instead") for player in thieves]
    else:
        found = [
            *state.declarers_and_allies(),
            *(Win(seat=p.seat, how="rider") for p, m in hopeful if rides(state, p, m, leaders)),
            *(Win(seat=seat, how="chosen") for seat in state.order if seat == state.partner),
        ]
    drifters = [player.seat for player in state.players if player.identity == "drifter"]
    if state.options.drifters == "together" and any(w.seat in drifters and w.how != "chosen" for w in found):
        found += [Win(seat=seat, how="together") for seat in drifters]
    return found


def partners(state: State, seat: SeatId) -> list[SeatId]:
    """The women whom a declarer may still pick with 风度."""
    gallant = state.shown_skill(state.player(seat), "share_win")
    if not gallant or state.partner or all(each.seat != seat for each in state.declarations):
        return []
    return [each.seat for each in state.living if each.seat != seat and has_gender(state, each, "woman")]


def share_win(builder: StepBuilder, command: c.ShareWin) -> None:
    builder.actor.require_owner(command.seat, or_host=True)
    women = partners(builder.state, command.seat)
    if not women or command.partner not in ("nobody", *women):
        raise Refusal("moved_on")
    builder.set(partner=command.partner)
    if command.partner == "nobody":
        builder.say("fs.pairing_declined", who=command.seat)
    else:
        builder.say("fs.partner_chosen", "community", who=command.seat, whom=command.partner)
