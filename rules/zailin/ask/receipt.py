"""What follows when the intel is received: a win, skills, a death and a win again, in the game's own order.

It knows only what the table has seen. Whatever turns on a secret is said with an "if".
"""

from collections.abc import Callable, Iterator, Sequence

from rules.core.game import Command
from rules.core.model import Argument, SeatId, Source, Words, note
from rules.intel import ledger
from rules.intel.ask.judging import Ruling
from rules.intel.ask.receipt import Consequence, Receipt, is_unknown, may_be, until_the_end
from rules.intel.box import FACTION_COLOUR, IDENTITIES, Intel, count
from rules.intel.referee.commands import Accept
from rules.intel.state import Player, RecordChange
from rules.zailin import missions
from rules.zailin.model.box import Character
from rules.zailin.model.state import State
from rules.zailin.referee import skills, travel, usage

Judge = Callable[[State, Sequence[Command]], Ruling]


def _says(
    code: str, source: Source, entry: str, text: Words | None = None, /, **args: Argument
) -> Consequence:
    return Consequence(note(f"zl.{code}", source, entry, **args), text)


def receipt_of(judge: Judge, state: State, intel: Intel) -> Receipt | None:
    """None if the intel can't be received now."""
    # With no identities nobody wins, so the game's own rules run on to the death.
    blind = state.but(players=tuple(each.but(identity=None) for each in state.players))
    ruling = judge(blind, [Accept(intel=intel)])
    if state.flight is None or ruling.refusal:
        return None
    change = travel.receipt(state.flight, state.flight.at, intel)
    found = until_the_end(_in_order(state, ruling.state, change))
    unknown = any(is_unknown(state, each) for each in state.living)
    return Receipt(change.seat, state.flight.owner, intel, tuple(found), unknown)


def _in_order(before: State, after: State, change: RecordChange) -> Iterator[Consequence]:
    seat, is_fatal = change.seat, ledger.is_fatal(before, change)
    yield from _collected(before, before.player(seat), ledger.written(before, change).player(seat))
    for cue in skills.set_off_by(before, change):
        skill, owner = before.box.skill(cue.skill), before.box.owner(cue.skill)
        yield _says("may_use", owner.source, owner.id, skill.text, who=cue.seat, skill=skill.name)
    if is_fatal:
        yield from _death(before, change)
        yield from _won_by_death(before, after, seat)


def _candidates(state: State, player: Player) -> tuple[Character, ...]:
    """The characters whose mission the seat may have."""
    if "drifter" not in may_be(player):
        return ()
    character = state.character_of(player)
    return (character,) if character else state.box.characters if is_unknown(state, player) else ()


def _collected(state: State, was: Player, now: Player) -> Iterator[Consequence]:
    for identity in may_be(now):
        had, has = (state.has_faction_intel(each.but(identity=identity)) for each in (was, now))
        if has and not had:
            code = "faction_wins" if now.revealed else "if_faction"
            said = _says(code, "rules", "victory", who=now.seat, identity=state.term(identity))
            yield said._replace(ends_game=now.revealed)
    if "drifter" in may_be(now) and count(was.intel, "true") < missions.TRUE_INTEL_TO_WIN <= count(
        now.intel, "true"
    ):
        yield _says("if_six_true", "rules", "six-true", who=now.seat)._replace(ends_game=now.revealed)
    for each in _candidates(state, now):
        if missions.collects(state, each.mission, now.intel) and not missions.collects(
            state, each.mission, was.intel
        ):
            yield _says(
                "if_mission", each.mission.source, each.id, each.mission.text, who=now.seat, name=each.name
            )


def _death(state: State, change: RecordChange) -> Iterator[Consequence]:
    seat = change.seat
    yield _says("dies", "reading", "burn-too-late", who=seat)
    for killer in (change.sender, *change.accomplices):
        if killer and killer != seat:
            yield _says("killer", "rules", "killer", who=seat, whom=killer)
    known = usage.known_skills(state, seat)
    for skill in known:
        if skill.usage.moment == "death":
            yield _says("may_use", "rules", "death", skill.text, who=seat, skill=skill.name)
    if not state.player(seat).revealed:
        may_hide = any(skill.power == "hide_identity" for skill in known)
        yield _says("may_stay_hidden" if may_hide else "identity_shown", "rules", "dead-identity", who=seat)


def _death_meets(before: State, after: State, player: Player, character: Character, dead: SeatId) -> bool:
    """For any identity that the dead player may turn out to have."""
    mission = character.mission
    if mission.condition == "kill_outside_employer":
        return player.seat != dead and player.seat in after.deaths[-1].killers
    if missions.is_met(before, player, mission) or missions.collects(
        after, mission, after.player(player.seat).intel
    ):
        return False  # the death adds nothing
    for identity in may_be(before.player(dead)):
        shown = (
            each.but(identity=identity, revealed=True) if each.seat == dead else each
            for each in after.players
        )
        if missions.is_met(after.but(players=tuple(shown)), after.player(player.seat), mission):
            return True
    return False


def _won_by_death(before: State, after: State, dead: SeatId) -> Iterator[Consequence]:
    hidden: list[Words] = []
    for player in map(before.player, before.living_from(before.turn)):
        for each in _candidates(before, player):
            is_party = player.seat in (dead, *after.deaths[-1].killers)
            unseen = player.character and is_party and each.mission.condition in ("by_hand", "unknown")
            if player.character and (unseen or _death_meets(before, after, player, each, dead)):
                yield _says("may_meet", each.mission.source, each.id, each.mission.text, who=player.seat)
            elif not player.character and _death_meets(before, after, player, each, dead):
                hidden.append(each.name)
    if names := list(dict.fromkeys(hidden)):
        # One line for them all, or the long shots would bury what is certain.
        listed = Words("、".join(each.zh for each in names), ", ".join(each.en for each in names))
        yield _says("hidden_mission", "rules", "mission", listed)
    if len(after.living) == 1:
        yield _says("last_player", "rules", "last-standing", who=after.living[0].seat)._replace(
            ends_game=True
        )
    elif _may_be_one_faction(before, [before.player(each.seat) for each in after.living]):
        yield _says("if_last_faction", "community", "last-standing")


def _may_be_one_faction(state: State, left: list[Player]) -> bool:
    splits = (state.options.split,) if state.options.split else state.box.splits.get(len(state.players), ())
    for faction in FACTION_COLOUR:
        dealt = splits[0][IDENTITIES.index(faction)] if splits else len(state.players)
        lost = sum(each.revealed and each.identity == faction for each in state.players if not each.alive)
        if 0 < len(left) <= dealt - lost and all(faction in may_be(each) for each in left):
            return True
    return False
