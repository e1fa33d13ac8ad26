"""What follows when the intel is taken: a rescue, a death, a win and skills, in the game's own order.

It knows only what the table has seen. Whatever turns on a secret is said with an "if".
"""

from collections.abc import Callable, Iterator, Sequence

from rules.core.game import Command
from rules.core.model import SeatId, Source, Words, note
from rules.fengsheng import missions, settling
from rules.fengsheng.model.box import Mission
from rules.fengsheng.model.state import State
from rules.intel import ledger
from rules.intel.ask.judging import Ruling
from rules.intel.ask.receipt import Consequence, Receipt, is_unknown, may_be, says, until_the_end
from rules.intel.box import FACTION_COLOUR, IDENTITIES, Identity, Intel
from rules.intel.referee.commands import Accept
from rules.intel.referee.model import Cue
from rules.intel.state import Player, RecordChange

Judge = Callable[[State, Sequence[Command]], Ruling]


def receipt_of(judge: Judge, state: State, intel: Intel) -> Receipt | None:
    """None if the intel can't be taken now."""
    flight = state.flight
    # With no identities nobody wins, so the game's own rules run on to the last skill.
    blind = state.but(players=tuple(each.but(identity=None) for each in state.players))
    ruling = judge(blind, [Accept(intel=intel)])
    if flight is None or ruling.refusal:
        return None
    change = RecordChange(kind="accept", seat=flight.at, add=(intel,), sender=flight.sender)
    found = until_the_end(_in_order(judge, _seen(state, state), _seen(ruling.state, state), blind, change))
    unknown = any(is_unknown(state, each) for each in state.living)
    return Receipt(flight.at, flight.sender, intel, tuple(found), unknown)


def _seen(state: State, before: State) -> State:
    """With the identities that were open before the receipt, and no others."""
    shown = {each.seat: each.identity for each in before.players if each.revealed}
    return state.but(players=tuple(each.but(identity=shown.get(each.seat)) for each in state.players))


def _in_order(
    judge: Judge, before: State, after: State, blind: State, change: RecordChange
) -> Iterator[Consequence]:
    seat, written = change.seat, ledger.written(before, change)
    is_fatal, is_gone = ledger.is_fatal(before, change), not after.player(seat).alive
    collected = list(_collected(before, written, seat))
    wins_first = not is_fatal or before.options.first == "victory"
    if collected and is_fatal:
        source: Source = "table" if wins_first else "community"
        yield says(f"{before.options.first}_first", source, "death-or-win", who=seat)
    if collected and wins_first:
        yield from _with_riders(collected, written)
    if is_fatal:
        for offer in settling.offers(blind, change):
            skill = before.box.skill(offer.skill)
            owner = before.box.owner(skill.id)
            code = f"may_{skill.power}"
            yield says(code, owner.source, owner.id, skill.text, who=offer.seat, whom=seat, name=skill.name)
        yield Consequence(note("fs.killed", "rules", "death", who=seat, whom=change.sender or seat))
    elif is_gone:
        character = before.player(seat).character
        yield Consequence(note("fs.exposed", "community", character, who=seat))
    if is_gone:
        yield from _with_riders(list(_won_by_death(before, after, seat)), after)
    yield from (_set_off(after, cue, "fs.triggered") for cue in after.cues)
    yield from (_set_off(after, cue, "ask.if_face_up") for cue in _dormant(judge, blind, after, change))
    if is_fatal and is_unknown(before, before.player(seat)):
        yield from _last_words(before, seat)


# Who may win


def _possible_missions(state: State, player: Player) -> list[Mission]:
    if "drifter" not in may_be(player):
        return []
    if character := state.character_of(player):
        return [character.mission]
    known = state.box.characters if is_unknown(state, player) else ()
    return list(dict.fromkeys(each.mission for each in known))


def _by_mission(player: Player, mission: Mission, *, is_sure: bool = True) -> Consequence:
    """`is_sure` says that nothing but the player's own cards is in doubt."""
    code = "may_meet_mission" if not is_sure else "if_drifter" if player.character else "if_mission"
    if code == "if_drifter" and player.revealed:
        code = "meets_mission"
    return says(code, "rules", "mission", mission.text, who=player.seat)


def _collected(before: State, written: State, seat: SeatId) -> Iterator[Consequence]:
    """Wins for the intel that the seat now holds."""
    was, player = before.player(seat), written.player(seat)
    for identity in may_be(player):
        had, has = (before.has_faction_intel(each.but(identity=identity)) for each in (was, player))
        if has and not had:
            code = "faction_wins" if player.revealed else "if_faction"
            said = says(code, "community", "win-before-skills", who=seat, identity=identity)
            yield said._replace(ends_game=player.revealed)
    for mission in {each.text: each for each in _possible_missions(written, player)}.values():
        if missions.collects(mission, player.intel) and not missions.collects(mission, was.intel):
            yield _by_mission(player, mission)


def _won_by_death(before: State, after: State, dead: SeatId) -> Iterator[Consequence]:
    hidden: set[Mission] = set()
    for was in map(before.player, before.living_from(before.turn)):
        for mission in _possible_missions(before, was):
            outcomes = _mission_outcomes(before, after, after.player(was.seat), mission, dead)
            if any(outcomes) and was.character:
                yield _by_mission(was, mission, is_sure=all(outcomes))
            elif any(outcomes):
                hidden.add(mission)
    if names := [each.name for each in before.box.characters if each.mission in hidden]:
        # One line for them all, or the long shots would bury what is certain.
        listed = Words("、".join(each.zh for each in names), ", ".join(each.en for each in names))
        yield says("hidden_mission", "rules", "mission", listed)
    if len(after.living) == 1:
        yield says("last_player", "community", "last-standing", who=after.living[0].seat)._replace(
            ends_game=True
        )
    elif any(_may_all_be(after, faction) for faction in FACTION_COLOUR):
        yield says("if_last_faction", "community", "last-standing")


def _mission_outcomes(
    before: State, after: State, player: Player, mission: Mission, dead: SeatId
) -> set[bool]:
    """Whether the death meets the mission, for each thing that the table can't see."""
    if mission.condition == "by_hand":
        return {False, player.seat == dead and missions.allows_dead(mission)}
    if missions.collects(mission, player.intel) or missions.is_met(
        before, before.player(player.seat), mission
    ):
        return {False}  # the death adds nothing
    outcomes = set()
    for identity in may_be(before.player(dead)):
        players = (each.but(identity=identity) if each.seat == dead else each for each in after.players)
        outcomes.add(missions.is_met(after.but(players=tuple(players)), player, mission))
    if mission.condition == "die_first_or_see_wipeout" and player.alive:
        outcomes.add(False)  # the faction may have a hidden member left
    return outcomes


def _may_all_be(state: State, faction: Identity) -> bool:
    splits = (state.options.split,) if state.options.split else state.box.splits.get(len(state.players), ())
    dealt = splits[0][IDENTITIES.index(faction)] if splits else len(state.players)
    lost = sum(each.identity == faction for each in state.players if not each.alive)
    return 0 < len(state.living) <= dealt - lost and all(faction in may_be(each) for each in state.living)


def _with_riders(wins: list[Consequence], state: State) -> Iterator[Consequence]:
    """The wins, and then the face-up characters whose missions may share or take one."""
    riders = [
        says("may_ride", "community", character.id, character.mission.text, who=player.seat)
        for player in state.living
        if wins and (character := state.character_of(player)) and "drifter" in may_be(player)
        if character.mission.condition in missions.RIDING
        and not (character.mission.condition == "bloodless_win" and state.deaths)
    ]
    lines = [*wins, *riders]
    is_over = any(each.ends_game for each in wins)
    for place, each in enumerate(lines, 1):
        yield each._replace(ends_game=is_over and place == len(lines))


# Skills


def _set_off(state: State, cue: Cue, code: str) -> Consequence:
    skill = state.box.skill(cue.skill)
    return Consequence(note(code, "rules", "automatic-skills", who=cue.seat, skill=skill.name), skill.text)


def _dormant(judge: Judge, blind: State, after: State, change: RecordChange) -> list[Cue]:
    """What a character that the asker has named would add, were it face up."""
    turned = (each.but(face_up=each.character is not None) for each in blind.players)
    cues = judge(blind.but(players=tuple(turned)), [Accept(intel=change.add[0])]).state.cues
    return [cue for cue in cues if cue not in after.cues and blind.is_face_down(blind.player(cue.seat))]


def _last_words(state: State, seat: SeatId) -> Iterator[Consequence]:
    """Death turns a hidden character up in time for its own death skill."""
    for each in state.box.characters:
        for skill in each.skills:
            if skill.trigger and (skill.trigger.on, skill.trigger.at) == ("death", "self"):
                yield says(
                    "if_character",
                    each.source,
                    each.id,
                    skill.text,
                    who=seat,
                    name=each.name,
                    skill=skill.name,
                )
