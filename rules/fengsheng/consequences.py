"""What Ask says would follow a receipt: a rescue, a death, a win and skills, in the game's own order."""

from collections.abc import Iterator

from rules.core.model import SeatId, Source, note
from rules.fengsheng import settling, victory
from rules.intel import commands as c
from rules.intel.ask import receipt
from rules.intel.ask.judging import judge
from rules.intel.ask.receipt import is_unknown, may_be, says
from rules.intel.box import Mission
from rules.intel.edition import Consequence
from rules.intel.play import Triggered
from rules.intel.state import Change, Player, State
from rules.intel.tracking import ledger

MAY_STEP_IN = {"rescue": "ask.may_rescue", "inherit": "ask.may_inherit"}  # by handler


def of_receipt(before: State, after: State, change: Change) -> list[Consequence]:
    return list(_in_order(_seen(before, before), _seen(after, before), receipt.blinded(before), change))


def _seen(state: State, before: State) -> State:
    """With the identities that were open before the receipt, and no others."""
    shown = {each.seat: each.identity for each in before.players if each.revealed}
    return state.but(players=tuple(each.but(identity=shown.get(each.seat)) for each in state.players))


def _in_order(before: State, after: State, blind: State, change: Change) -> Iterator[Consequence]:
    seat, written = change.seat, ledger.written(before, change)
    is_fatal, is_gone = ledger.is_fatal(before, change), not after.player(seat).alive
    collected = list(_collected(before, written, seat))
    wins_first = not is_fatal or before.options.first == "victory"
    if collected and is_fatal:
        source: Source = "table" if wins_first else "community"
        yield says(
            "ask.victory_first" if before.options.first == "victory" else "ask.death_first",
            source,
            "death-or-win",
            who=seat,
        )
    if collected and wins_first:
        yield from _with_riders(collected, written)
    if is_fatal:
        for offer in settling.offers(blind, change):
            skill = before.box.skill(offer.skill)
            owner = before.box.owner(skill.id)
            code = MAY_STEP_IN[skill.handler or ""]
            yield says(code, owner.source, owner.id, skill.text, who=offer.seat, whom=seat, name=skill.name)
        yield Consequence(note("fs.killed", "rules", "death", who=seat, whom=change.sender or seat))
    elif is_gone:
        character = before.player(seat).character
        yield Consequence(note("fs.exposed", "community", character, who=seat))
    if is_gone:
        yield from _with_riders(list(_won_by_death(before, after, seat)), after)
    yield from (_set_off(after, each, "fs.triggered") for each in after.triggered)
    yield from (_set_off(after, each, "ask.if_face_up") for each in _dormant(blind, after, change))
    if is_fatal and is_unknown(before, before.player(seat)):
        yield from _last_words(before, seat)


# Who may win


def _possible_missions(state: State, player: Player) -> list[Mission]:
    if "drifter" not in may_be(player):
        return []
    character = state.character_of(player)
    known = (character,) if character else state.box.characters if is_unknown(state, player) else ()
    return list(dict.fromkeys(each.mission for each in known if each.mission))


def _by_mission(player: Player, mission: Mission, *, is_sure: bool = True) -> Consequence:
    """`is_sure` says that nothing but the player's own cards is in doubt."""
    code = (
        "ask.may_meet_mission" if not is_sure else "ask.if_drifter" if player.character else "ask.if_mission"
    )
    if code == "ask.if_drifter" and player.revealed:
        code = "ask.meets_mission"
    return says(code, "rules", "mission", mission.text, who=player.seat)


def _collected(before: State, written: State, seat: SeatId) -> Iterator[Consequence]:
    """Wins for the intel that the seat now holds."""
    was, player = before.player(seat), written.player(seat)
    yield from receipt.faction_wins(before, was, player)
    for mission in {each.text: each for each in _possible_missions(written, player)}.values():
        if victory.collects(mission, player.intel) and not victory.collects(mission, was.intel):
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
    yield from receipt.hidden_missions(
        before, (each.name for each in before.box.characters if each.mission in hidden)
    )
    yield from receipt.survivors(before, after)


def _mission_outcomes(
    before: State, after: State, player: Player, mission: Mission, dead: SeatId
) -> set[bool]:
    """Whether the death meets the mission, for each thing that the table can't see."""
    if mission.condition == "by_hand":
        return {False, player.seat == dead and victory.allows_dead(mission)}
    if victory.collects(mission, player.intel) or victory.is_met(before, before.player(player.seat), mission):
        return {False}  # the death adds nothing
    outcomes = set()
    for identity in may_be(before.player(dead)):
        players = (each.but(identity=identity) if each.seat == dead else each for each in after.players)
        outcomes.add(victory.is_met(after.but(players=tuple(players)), player, mission))
    if mission.condition == "die_first_or_see_wipeout" and player.alive:
        outcomes.add(False)  # the faction may have a hidden member left
    return outcomes


def _with_riders(wins: list[Consequence], state: State) -> Iterator[Consequence]:
    """The wins, and then the face-up characters whose missions may share or take one."""
    riders = [
        says("ask.may_ride", "community", character.id, character.mission.text, who=player.seat)
        for player in state.living
        if wins and (character := state.character_of(player)) and "drifter" in may_be(player)
        if character.mission
        and character.mission.condition in victory.RIDING
        and not (character.mission.condition == "bloodless_win" and state.deaths)
    ]
    lines = [*wins, *riders]
    is_over = any(each.ends_game for each in wins)
    for place, each in enumerate(lines, 1):
        yield each._replace(ends_game=is_over and place == len(lines))


# Skills


def _set_off(state: State, each: Triggered, code: str) -> Consequence:
    skill = state.box.skill(each.skill)
    return Consequence(note(code, "rules", "automatic-skills", who=each.seat, skill=skill.name), skill.text)


def _dormant(blind: State, after: State, change: Change) -> list[Triggered]:
    """What a character that the asker has named would add, were it face up."""
    turned = (each.but(face_up=each.character is not None) for each in blind.players)
    woken = judge(blind.but(players=tuple(turned)), [c.Accept(intel=change.add[0])]).state.triggered
    return [
        each for each in woken if each not in after.triggered and blind.is_face_down(blind.player(each.seat))
    ]


def _last_words(state: State, seat: SeatId) -> Iterator[Consequence]:
    """Death turns a hidden character up in time for its own death skill."""
    for each in state.box.characters:
        for skill in each.skills:
            if any((trigger.on, trigger.at) == ("death", "self") for trigger in skill.triggers):
                yield says(
                    "ask.if_character",
                    each.source,
                    each.id,
                    skill.text,
                    who=seat,
                    name=each.name,
                    skill=skill.name,
                )
