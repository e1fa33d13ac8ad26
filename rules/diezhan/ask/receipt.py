"""What follows when the intel is kept: skills, a win, a rescue round and a death, in that order.

It knows only what the table has seen, which in this box includes no dead player's identity.
"""

from collections.abc import Iterator

from rules.core.model import Argument, SeatId, Source
from rules.diezhan import missions, victory
from rules.diezhan.model.box import MissionId
from rules.diezhan.model.state import State
from rules.diezhan.referee import skills, travel
from rules.diezhan.referee.order import said
from rules.intel import ledger
from rules.intel.ask.receipt import Consequence, Receipt, is_unknown, may_be
from rules.intel.box import DECISIVE, FACTION_COLOUR, Intel, count
from rules.intel.state import RecordChange


def receipt_of(state: State, intel: Intel) -> Receipt | None:
    flight = state.flight
    if flight is None or state.rescuing or state.stage != "playing":
        return None
    seat, holder = flight.at, state.player(flight.at)
    if len(holder.intel) >= ledger.MAX_INTEL:
        return None
    if not holder.alive:
        found = [_says("left_with_the_dead", "community", "holder-dies", who=seat)]
    elif flight.capped and travel.makes_three(holder.intel, intel):
        found = [_says("capped", "community", "capped", who=seat, whom=seat, intel=intel)]
    else:
        found = list(_in_order(state, flight.sender, seat, intel))
    unknown = any(is_unknown(state, each) for each in state.living)
    return Receipt(seat, flight.sender, intel, tuple(found), unknown)


def _says(code: str, source: Source, entry: str, **args: Argument) -> Consequence:
    return Consequence(said(code, source, entry, **args))


def _skills(state: State, set_off: list[skills.SetOff]) -> Iterator[Consequence]:
    return (Consequence(each.note(state), each.skill.text) for each in set_off)


def _if_held(state: State, mission: MissionId, seat: SeatId | None = None) -> Iterator[Consequence]:
    """The mission is met if `seat`, or with None any living player, holds it."""
    holders = [state.player(seat)] if seat else state.living
    if not any("drifter" in may_be(each) and not each.has_quit for each in holders):
        return
    for card in state.box.checked_missions:
        if card.id == mission:
            code = "if_usurper" if mission == "usurper" else "if_holds" if seat else "if_anyone_holds"
            who = {"who": seat} if seat else {}
            yield Consequence(said(code, card.source, card.id, name=card.name, **who), card.text)


def _in_order(state: State, sender: SeatId, seat: SeatId, intel: Intel) -> Iterator[Consequence]:
    after = ledger.written(state, RecordChange(kind="accept", seat=seat, add=(intel,)))
    set_off = skills.on_receipt(state, sender, seat, intel)
    wins, is_fatal = list(_collected(state, after, seat)), ledger.has_fatal_intel(after.player(seat))
    yield from _skills(state, set_off)
    if set_off and (wins or is_fatal):
        yield _says("skills_first", "rules", "settling")
    yield from wins
    if wins and is_fatal:
        yield _says("win_before_dying", "rules", "death-or-win", who=seat)
    by_death = list(_won_by_death(after, seat)) if is_fatal else []
    if is_fatal:
        source: Source = "rules" if state.options.rescue_from == "dying" else "table"
        first = seat if source == "rules" else state.living_from(state.turn)[0]
        yield _says("would_be_dying", source, "rescue-order", who=seat, whom=first)
        yield _says("would_die_unseen", "rules", "dead-identity", who=seat)
        yield from by_death
    if wins or by_death:
        yield from _if_held(state, "usurper", state.turn)
    if is_fatal and len(left := [each.seat for each in state.living if each.seat != seat]) == 1:
        yield _says("would_be_last", "community", "last-standing", who=left[0])
    elif is_fatal:
        yield from _skills(state, skills.on_death(state, seat))
        yield _says("may_hand_on", "rules", "dead-hand", who=seat)


def _collected(before: State, after: State, seat: SeatId) -> Iterator[Consequence]:
    was, now = before.player(seat), after.player(seat)
    if not missions.gains_three(was, now):
        return
    for identity, colour in FACTION_COLOUR.items():
        if identity in may_be(now) and count(now.intel, colour) >= DECISIVE:
            code = "if_allied" if _is_allied(before) else "if_faction"
            yield _says(code, "rules", "victory", who=seat, identity=before.term(identity))
    yield from _if_held(before, "double_agent", seat)
    yield from _if_held(before, "mutator")
    for owner, other in victory.couples(after):
        if other == seat:
            yield _says("if_silent", "community", "victory", who=owner, whom=seat)


def _is_allied(state: State) -> bool:
    """By the split, since a what-if has no identities."""
    return victory.is_allied(state.but(open_book=False))


def _won_by_death(state: State, seat: SeatId) -> Iterator[Consequence]:
    """The game's own test of each mission, as if every seat held it."""
    for mission in ("suppressor", "pioneer", "sweeper"):
        holding = tuple(each.but(identity="drifter", mission=mission) for each in state.players)
        winners = [each.seat for each in missions.by_death(state.but(players=holding, just_died=(seat,)))]
        if winners:
            yield from _if_held(state, mission, winners[0] if len(winners) == 1 else None)
