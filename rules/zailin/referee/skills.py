"""Skills: whose they are, what declaring one costs, and which ones an event sets off."""

from collections.abc import Callable, Iterator

from rules.core.model import Actor, SeatId
from rules.intel.box import has_colour
from rules.intel.builder import StepBuilder
from rules.intel.referee.model import Cue, Play
from rules.intel.state import Player, RecordChange
from rules.zailin.model.box import Skill
from rules.zailin.model.state import State
from rules.zailin.referee.usage import known_skills, refusal


def _is_usable(state: State, player: Player, skill: Skill) -> bool:
    """A what-if doesn't say which way up a state character began, so it began as its first skill needs."""
    if skill.turns == "up":
        return not player.face_up
    return not state.is_face_down(player) or (state.open_book and not player.turned_down)


def _is_checked(state: State, actor: Actor, player: Player) -> bool:
    """Anyone else's word is taken for a face-down card: a refusal would tell them what it is not."""
    return player.character is not None and (player.face_up or state.open_book or actor.seat == player.seat)


def require_own(state: State, actor: Actor, play: Play, skill: Skill) -> None:
    player = state.player(play.by)
    character = state.character_of(player) if _is_checked(state, actor, player) else None
    if character and skill not in character.skills:
        borrows = any(each.power == "borrow_skill" for each in character.skills)
        if not (borrows and play.by == state.turn and skill.turns is None):
            raise refusal(state, play, "fs.not_their_skill")
    if player.character and not _is_usable(state, player, skill):
        raise refusal(
            state, play, "zl.needs_face_down" if player.face_up else "zl.needs_face_up", "face-down"
        )


def pay(builder: StepBuilder[State], seat: SeatId, skill: Skill, *, on_word: bool) -> None:
    """A cost is paid before anyone answers. A secret is uncovered only by its owner."""
    state, player = builder.state, builder.state.player(seat)
    may_look = _is_checked(state, builder.actor, player) and (player.face_up or not on_word)
    is_own = may_look and player.character == state.box.owner(skill.id).id
    if skill.turns == "up" and is_own:
        builder.turn_up(seat)
    elif skill.turns == "up" and state.is_face_down(player):
        builder.say("please_turn_up", who=seat)
    elif skill.turns == "down" and is_own:
        builder.say("turned_down", who=seat)
        builder.edit(seat, face_up=False, turned_down=True)
    if skill.power == "show_own_identity" and not player.revealed:
        builder.say("please_reveal", "rules", "skill-cost", who=seat)
        if state.open_book:  # a what-if has nobody to ask
            builder.edit(seat, revealed=True)


def _cues(state: State, fits: Callable[[SeatId, Skill], bool]) -> Iterator[Cue]:
    """From the current player on. A face-down card gives no sign, except in a what-if."""
    for seat in state.living_from(state.turn):
        for skill in known_skills(state, seat):
            turn = {"own": seat == state.turn, "others": seat != state.turn}.get(skill.usage.turn or "", True)
            is_usable = state.every_trigger or _is_usable(state, state.player(seat), skill)
            if turn and is_usable and fits(seat, skill):
                yield Cue(seat=seat, skill=skill.id)


def _announce(builder: StepBuilder[State], cues: Iterator[Cue]) -> None:
    for cue in cues:
        name = builder.state.box.skill(cue.skill).name
        builder.say("triggered", "rules", "skills", who=cue.seat, skill=name)
        remind(builder, cue)


def remind(builder: StepBuilder[State], cue: Cue) -> None:
    if builder.state.every_trigger or cue not in builder.state.cues:
        builder.set(cues=(*builder.state.cues, cue))


def after_card(builder: StepBuilder[State], play: Play, *, worked: bool) -> None:
    """Called as the card is played, and again if it has worked."""
    stack = builder.state.stack
    victim = stack[play.aim].by if play.aim is not None else None

    def fits(seat: SeatId, skill: Skill) -> bool:
        roles = {
            "by_self": play.by == seat,
            "by_another": play.by != seat,
            "at_self": play.by != seat and seat in (play.target, victim),
            "by_anyone": True,
        }
        return play.card in skill.after_cards and skill.after_effect == worked and roles[skill.after_role]

    _announce(builder, _cues(builder.state, fits))


def set_off_by(state: State, change: RecordChange) -> Iterator[Cue]:
    """The skills that may follow a receipt, judged while any travelling intel is still in the air."""
    flight = state.flight if change.kind == "accept" else None

    def fits(seat: SeatId, skill: Skill) -> bool:
        if (wanted := skill.on_receipt) is None:
            return False
        receivers = {
            "self": change.seat == seat,
            "another": change.seat != seat,
            "enemy": change.seat == state.enemies.get(seat),
            "employer": change.seat == state.employers.get(seat),
        }
        is_own_card = flight is not None and flight.sender == seat and not flight.replaced_by
        has_it = has_colour(change.add[0], wanted.colour)
        return receivers[wanted.receiver] and has_it and (is_own_card or not wanted.own_card)

    return _cues(state, fits)


def after_receipt(builder: StepBuilder[State], change: RecordChange) -> None:
    _announce(builder, set_off_by(builder.state, change))
    if change.kind == "accept":
        _announce(builder, _cues(builder.state, lambda seat, skill: skill.power == "die_unless_paid"))
