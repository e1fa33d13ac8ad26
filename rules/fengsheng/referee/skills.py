"""Using a skill: who may, what it costs, and the chores that it leaves for the players."""

from collections.abc import Sequence

from rules.core.model import Actor, Refusal, SeatId
from rules.fengsheng.model.box import Errand, Skill
from rules.fengsheng.model.commands import DropChore, UseSkill
from rules.fengsheng.model.state import Chore, State
from rules.fengsheng.referee import usage
from rules.fengsheng.referee.triggers import is_usable
from rules.intel.box import INTEL, Intel, has_colour
from rules.intel.builder import StepBuilder
from rules.intel.referee.model import Play, entry_for

MAX_CHORES = 12


def _is_known(state: State, actor: Actor, seat: SeatId) -> bool:
    """Whether the actor knows the seat's character, so that a refusal tells them nothing."""
    player = state.player(seat)
    return player.character is not None and (player.face_up or actor.seat == seat or state.open_book)


def _require_usable(state: State, seat: SeatId, skill: Skill) -> None:
    player = state.player(seat)
    character = state.character_of(player)
    if character is None or all(own.id != skill.id for own in character.skills):
        raise Refusal("fs.not_their_skill", "community", who=seat, name=skill.name)
    if not is_usable(skill, player):
        raise Refusal("fs.skill_not_usable", "community", character.id, who=seat, name=skill.name)


def require_declarable(state: State, actor: Actor, seat: SeatId, skill: Skill) -> None:
    """Anyone's word is taken for a hidden skill."""
    if _is_known(state, actor, seat):
        _require_usable(state, seat, skill)


def pay(builder: StepBuilder[State], seat: SeatId, skill: Skill, *, on_word: bool = False) -> None:
    """Costs that uncover something are paid only by the owner. Anyone else leaves a reminder."""
    state, actor = builder.state, builder.actor
    player = state.player(seat)
    by_owner = state.open_book or (not on_word and actor.seat == seat)
    if "flip" in skill.costs and not player.face_up and player.character:
        if by_owner:
            builder.turn_up(seat)
        else:
            builder.say("please_turn_up", who=seat)
    if "reveal" in skill.costs and not player.revealed:
        if by_owner or (actor.host and player.face_up and not on_word):
            builder.reveal(seat)
        else:
            builder.say("please_reveal", who=seat)
    if "hide" in skill.costs:
        builder.turn_down(seat)


def take_effect(
    builder: StepBuilder[State],
    seat: SeatId,
    skill: Skill,
    target: SeatId | None,
    among: Sequence[SeatId] = (),
) -> None:
    """With no target, the first card entered names one: any of `among`, or else anyone."""
    builder.say(
        "skill_effect",
        "community",
        builder.state.box.owner(skill.id).id,
        who=seat,
        name=skill.name,
        effect=skill.text,
    )
    if skill.power == "hide_target" and target:
        builder.turn_down(target)
    for errand in skill.errands:
        open_chore(builder, seat, skill.id, errand, [target] if target else among)


def open_chore(
    builder: StepBuilder[State], by: SeatId, skill: str | None, errand: Errand, targets: Sequence[SeatId] = ()
) -> None:
    living = builder.state.living_from(by)
    seats = {
        "self": [seat for seat in living if seat == by],
        "target": [seat for seat in living if seat in targets or not targets],
        "anyone": living,
        "another": [seat for seat in living if seat != by],
    }[errand.at]
    if seats:
        chore = Chore(id=builder.next_serial(), by=by, skill=skill, errand=errand, seats=tuple(seats))
        builder.set(chores=(*builder.state.chores, chore)[-MAX_CHORES:])


def is_scatter(chore: Chore) -> bool:
    return chore.skill is None and chore.errand.do == "place"


def open_seats(state: State, chore: Chore) -> list[SeatId]:
    """真伪莫辨 goes round in order; any other chore leaves the choice to the players."""
    living = [seat for seat in chore.seats if state.player(seat).alive]
    return living[:1] if is_scatter(chore) else living


def cards_for(errand: Errand, held: Sequence[Intel]) -> list[Intel]:
    """The kinds of intel that an errand could place on, or take from, a seat that holds these."""
    return [
        intel
        for intel in INTEL
        if has_colour(intel, errand.colours) and (errand.do == "place" or intel in held)
    ]


def tick_chore(builder: StepBuilder[State], chore_id: int | None, seat: SeatId) -> None:
    chores = []
    for chore in builder.state.chores:
        if chore.id == chore_id and is_scatter(chore):
            chore = chore.but(seats=tuple(each for each in chore.seats if each != seat))
        elif chore.id == chore_id:
            seats = (seat,) if chore.errand.at == "target" else chore.seats
            has_more = any(cards_for(chore.errand, builder.state.player(each).intel) for each in seats)
            left = chore.errand.count - 1 if has_more else 0
            chore = chore.but(errand=chore.errand.but(count=left), seats=seats)
        if chore.errand.count and open_seats(builder.state, chore):
            chores.append(chore)
    builder.set(chores=tuple(chores))


def find_chore(state: State, chore_id: int) -> Chore:
    for chore in state.chores:
        if chore.id == chore_id:
            return chore
    raise Refusal("moved_on")


def drop_chore(builder: StepBuilder[State], command: DropChore) -> None:
    chore = find_chore(builder.state, command.chore)
    builder.set(chores=tuple(each for each in builder.state.chores if each is not chore))
    builder.say("chore_done", who=chore.by)


def works_at_once(state: State, skill: Skill) -> bool:
    """Outside Guide the table has settled any responses aloud, so a declared skill needs no stack."""
    return skill.kind == "declared" and not (state.guided or state.stack or skill.acts_as)


def needs_aiming(skill: Skill) -> bool:
    """Whether a skill that works at once must name its target first, having no card to name it by."""
    return skill.power == "hide_target"


def _use_declared(builder: StepBuilder[State], seat: SeatId, skill: Skill, target: SeatId | None) -> None:
    state, play = builder.state, Play(by=seat, skill=skill.id, target=target)
    state.living_player(seat)
    usage.check(state, play)
    among = usage.targets(state, play)
    if target is None and (needs_aiming(skill) or not among):
        raise Refusal("fs.needs_target", "rules", entry_for(state.box, play), name=skill.name)
    if target:
        builder.say("played_at", who=seat, name=skill.name, whom=target)
    else:
        builder.say("skill_used", who=seat, name=skill.name)
    pay(builder, seat, skill)
    take_effect(builder, seat, skill, target, among)


def use_skill(builder: StepBuilder[State], command: UseSkill) -> None:
    state, seat = builder.state, command.seat
    player, skill = state.player(seat), state.box.skill(command.skill)
    if not player.face_up:
        builder.actor.require_owner(seat)
    elif "reveal" in skill.costs:
        builder.actor.require_owner(seat, or_host=True)
    _require_usable(state, seat, skill)
    if works_at_once(state, skill):
        _use_declared(builder, seat, skill, command.target and state.player(command.target).seat)
        return
    if skill.kind != "automatic" or skill.trigger is None:
        raise Refusal("fs.not_automatic_skill", name=skill.name)
    if (skill.trigger.on, skill.trigger.at) != ("death", "self"):
        state.living_player(seat)
    cue = next((each for each in state.cues if (each.seat, each.skill) == (seat, skill.id)), None)
    builder.set(cues=tuple(each for each in state.cues if each is not cue))
    builder.say("skill_used", who=seat, name=skill.name)
    pay(builder, seat, skill)
    take_effect(builder, seat, skill, command.target or (cue.about if cue else None))
