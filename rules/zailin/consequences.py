"""What Ask says would follow a receipt: a win, skills, a death and a win again, in the game's own order."""

from collections.abc import Iterator

from rules.core.model import SeatId, Words
from rules.intel.ask import receipt
from rules.intel.ask.receipt import is_unknown, may_be, says
from rules.intel.box import Character, Mission, count
from rules.intel.edition import Consequence
from rules.intel.referee import triggers
from rules.intel.state import Change, Player, State
from rules.intel.tracking import ledger
from rules.zailin import usage, victory


def of_receipt(before: State, after: State, change: Change) -> list[Consequence]:
    return list(_in_order(before, after, change))


def _in_order(before: State, after: State, change: Change) -> Iterator[Consequence]:
    seat, is_fatal = change.seat, ledger.is_fatal(before, change)
    yield from _collected(before, before.player(seat), ledger.written(before, change).player(seat))
    for each in triggers.set_off(before, triggers.receipt(before, change)):
        skill, owner = before.box.skill(each.skill), before.box.owner(each.skill)
        yield says("zl.may_use", owner.source, owner.id, skill.text, who=each.seat, skill=skill.name)
    if is_fatal:
        yield from _death(before, change)
        yield from _won_by_death(before, after, seat)


def _candidates(state: State, player: Player) -> list[tuple[Character, Mission]]:
    """The characters whose mission the seat may have."""
    character = state.character_of(player)
    possible = (character,) if character else state.box.characters if is_unknown(state, player) else ()
    return [(each, each.mission) for each in possible if each.mission and "drifter" in may_be(player)]


def _collected(state: State, was: Player, now: Player) -> Iterator[Consequence]:
    yield from receipt.faction_wins(state, was, now)
    if "drifter" in may_be(now) and count(was.intel, "true") < victory.TRUE_INTEL_TO_WIN <= count(
        now.intel, "true"
    ):
        yield says("zl.if_six_true", "rules", "six-true", who=now.seat)._replace(ends_game=now.revealed)
    for each, mission in _candidates(state, now):
        if victory.collects(state, mission, now.intel) and not victory.collects(state, mission, was.intel):
            yield says("zl.if_mission", mission.source, each.id, mission.text, who=now.seat, name=each.name)


def _death(state: State, change: Change) -> Iterator[Consequence]:
    seat = change.seat
    yield says("zl.dies", "reading", "burn-too-late", who=seat)
    for killer in (change.sender, *change.accomplices):
        if killer and killer != seat:
            yield says("zl.killer", "rules", "killer", who=seat, whom=killer)
    known = usage.known_skills(state, seat)
    for skill in known:
        if skill.usage.moment == "death":
            yield says("zl.may_use", "rules", "death", skill.text, who=seat, skill=skill.name)
    if not state.player(seat).revealed:
        may_hide = any(skill.handler == "hide_identity" for skill in known)
        yield says(
            "zl.may_stay_hidden" if may_hide else "zl.identity_shown", "rules", "dead-identity", who=seat
        )


def _death_meets(before: State, after: State, player: Player, mission: Mission, dead: SeatId) -> bool:
    """For any identity that the dead player may turn out to have."""
    if mission.condition == "kill_outside_employer":
        return player.seat != dead and player.seat in after.deaths[-1].killers
    if victory.is_met(before, player, mission) or victory.collects(
        after, mission, after.player(player.seat).intel
    ):
        return False  # the death adds nothing
    for identity in may_be(before.player(dead)):
        shown = (
            each.but(identity=identity, revealed=True) if each.seat == dead else each
            for each in after.players
        )
        if victory.is_met(after.but(players=tuple(shown)), after.player(player.seat), mission):
            return True
    return False


def _won_by_death(before: State, after: State, dead: SeatId) -> Iterator[Consequence]:
    hidden: list[Words] = []
    for player in map(before.player, before.living_from(before.turn)):
        for each, mission in _candidates(before, player):
            is_party = player.seat in (dead, *after.deaths[-1].killers)
            unseen = player.character and is_party and mission.condition in ("by_hand", "unknown")
            if player.character and (unseen or _death_meets(before, after, player, mission, dead)):
                yield says("zl.may_meet", mission.source, each.id, mission.text, who=player.seat)
            elif not player.character and _death_meets(before, after, player, mission, dead):
                hidden.append(each.name)
    yield from receipt.hidden_missions(before, hidden)
    yield from receipt.survivors(before, after)
