"""What Ask says would follow a receipt: skills, a win, a rescue round and a death, in that order."""

from collections.abc import Iterator

from rules.core.model import SeatId, Source, note
from rules.diezhan import victory
from rules.intel.ask.receipt import may_be, says
from rules.intel.box import DECISIVE, FACTION_COLOUR, count, makes_three
from rules.intel.edition import Consequence
from rules.intel.play import Triggered
from rules.intel.referee import triggers
from rules.intel.referee.triggers import Event
from rules.intel.state import Change, State
from rules.intel.tracking import ledger


def of_receipt(before: State, after: State, change: Change) -> list[Consequence]:
    seat, holder, intel = change.seat, before.player(change.seat), change.add[0]
    if not holder.alive:
        return [says("dz.left_with_the_dead", "community", "holder-dies", who=seat)]
    if before.flight and before.flight.capped and makes_three(holder.intel, intel):
        return [says("dz.capped", "community", "capped", who=seat, whom=seat, intel=intel)]
    return list(_in_order(before, change))


def _skills(state: State, set_off: list[Triggered]) -> Iterator[Consequence]:
    return (
        Consequence(state.edition.triggered_note(state, each), state.box.skill(each.skill).text)
        for each in set_off
    )


def _if_held(state: State, mission: str, seat: SeatId | None = None) -> Iterator[Consequence]:
    """The mission is met if `seat`, or with None any living player, holds it."""
    holders = [state.player(seat)] if seat else state.living
    if not any("drifter" in may_be(each) and not each.has_quit for each in holders):
        return
    for card in state.box.checked_missions:
        if card.condition == mission:
            code = (
                "dz.if_usurper" if mission == "usurper" else "dz.if_holds" if seat else "dz.if_anyone_holds"
            )
            who = {"who": seat} if seat else {}
            yield Consequence(note(code, card.source, card.id, name=card.name, **who), card.text)


def _in_order(state: State, change: Change) -> Iterator[Consequence]:
    seat, after = change.seat, ledger.written(state, change)
    set_off = triggers.set_off(state, triggers.receipt(state, change))
    wins, is_fatal = list(_collected(state, after, seat)), ledger.has_fatal_intel(after.player(seat))
    yield from _skills(state, set_off)
    if set_off and (wins or is_fatal):
        yield says("dz.skills_first", "rules", "settling")
    yield from wins
    if wins and is_fatal:
        yield says("dz.win_before_dying", "rules", "death-or-win", who=seat)
    by_death = list(_won_by_death(after, seat)) if is_fatal else []
    if is_fatal:
        source: Source = "rules" if state.options.rescue_from == "dying" else "table"
        first = seat if source == "rules" else state.living_from(state.turn)[0]
        yield says("dz.would_be_dying", source, "rescue-order", who=seat, whom=first)
        yield says("dz.would_die_unseen", "rules", "dead-identity", who=seat)
        yield from by_death
    if wins or by_death:
        yield from _if_held(state, "usurper", state.turn)
    if is_fatal and len(left := [each.seat for each in state.living if each.seat != seat]) == 1:
        yield says("dz.would_be_last", "community", "last-standing", who=left[0])
    elif is_fatal:
        yield from _skills(state, triggers.set_off(state, Event("death", at=seat)))
        yield says("dz.may_hand_on", "rules", "dead-hand", who=seat)


def _collected(before: State, after: State, seat: SeatId) -> Iterator[Consequence]:
    was, now = before.player(seat), after.player(seat)
    if not victory.gains_three(was, now):
        return
    for identity, colour in FACTION_COLOUR.items():
        if identity in may_be(now) and count(now.intel, colour) >= DECISIVE:
            code = "dz.if_allied" if _is_allied(before) else "dz.if_faction"
            yield says(code, "rules", "victory", who=seat, identity=before.term(identity))
    yield from _if_held(before, "double_agent", seat)
    yield from _if_held(before, "mutator")
    for owner, other in victory.couples(after):
        if other == seat:
            yield says("dz.if_silent", "community", "victory", who=owner, whom=seat)


def _is_allied(state: State) -> bool:
    """By the split, since a what-if has no identities."""
    return victory.is_allied(state.but(what_if=False))


def _won_by_death(state: State, seat: SeatId) -> Iterator[Consequence]:
    """The game's own test of each mission, as if every seat held it."""
    for mission in ("suppressor", "pioneer", "sweeper"):
        holding = tuple(each.but(identity="drifter", mission=mission) for each in state.players)
        winners = [each.seat for each in victory.by_death(state.but(players=holding, just_died=(seat,)))]
        if winners:
            yield from _if_held(state, mission, winners[0] if len(winners) == 1 else None)
