"""Using a skill: whose it is and what it costs. Only its owner's own screen may uncover a secret."""

from rules.core.model import Refusal, SeatId
from rules.core.turn_count import count_of
from rules.intel.box import Character, Skill
from rules.intel.commands import ResumeTurn, UseSkill
from rules.intel.play import Play, Use, entry_for, printed_usage
from rules.intel.referee import legality
from rules.intel.referee.resolution import Resolution
from rules.intel.state import State
from rules.intel.step import StepBuilder
from rules.intel.tracking import turns, unsettled

OWN_TURN_MOMENTS = ("play", "play_or_rescue")  # a rescue holds the turn


def known_to_actor(builder: StepBuilder, seat: SeatId) -> Character | None:
    """Anyone else's word is taken for a face-down card: a refusal would tell them what it is not."""
    state, player = builder.state, builder.state.player(seat)
    return state.character_of(player) if builder.actor.seat == seat else state.known_character(player)


def require_own(builder: StepBuilder, state: State, play: Play, skill: Skill) -> None:
    builder.edition.require_own(state, play, skill, known_to_actor(builder, play.by))


def outlives_owner(skill: Skill) -> bool:
    return any((each.on, each.at) == ("death", "self") for each in skill.triggers)


def pay(builder: StepBuilder, play: Play, skill: Skill, *, on_word: bool = False) -> None:
    """A cost is paid before anyone answers. `on_word` uncovers nothing, whoever enters it."""
    state, seat, player = builder.state, play.by, builder.state.player(play.by)
    if skill.once_a == "turn":
        builder.mark(used=(*state.this_turn.used, Use(seat, skill.id)))
    elif skill.once_a:
        builder.set(used_skills=(*state.used_skills, Use(seat, skill.id)))
    by_owner = state.what_if or (builder.actor.seat == seat and not on_word)
    is_own = player.character == state.box.owner(skill.id).id
    if "turn_up" in skill.costs and state.is_face_down(player):
        if by_owner and is_own:
            builder.turn_up(seat)
        else:
            builder.say("fs.please_turn_up", who=seat)
    if "turn_down" in skill.costs and is_own and (player.face_up or state.what_if):
        builder.edit(seat, face_up=False, turned_down=True)
        builder.say("fs.turned_down", who=seat)
    if "show_identity" in skill.costs and not player.revealed:
        may_show = by_owner or (builder.actor.host and player.face_up and not on_word)
        builder.edition.pay_identity(builder, seat, may_show=may_show)


def _can_pass_turn(builder: StepBuilder) -> bool:
    state = builder.state
    if state.guided or state.what_if or unsettled.holds_turn(state):
        return False
    return not builder.edition.holds_turn_end(StepBuilder(state, builder.actor), None)


def take_up_its_turn(builder: StepBuilder, play: Play) -> None:
    """What follows a receipt belongs to the turn that the receipt ended, which then passes again.

    What the next player could do only in their own turn shows that it has begun.
    """
    state = builder.state
    usage, last = printed_usage(state.box, play), turns.resumable(state)
    causes = state.box.skill(play.skill).triggers if play.skill else ()
    senders = [each.sender for each in state.deliveries if each.how == "sent"]
    follows_own_send = bool(causes) and all(each.sent and each.by == "self" for each in causes)
    is_send_unentered = follows_own_send and play.by not in senders[-1:]
    is_own = usage.turn == "own" or (usage.turn is None and usage.moment in OWN_TURN_MOMENTS)
    if last and not count_of(state).used and not (is_send_unentered and play.by != last.seat):
        is_own_again = usage.turn == "own" and play.by == last.seat
        is_after = usage.moment == "turn_end" or any(each.on in ("receipt", "death") for each in causes)
        if is_own_again or is_after:
            turns.resume_turn(builder, ResumeTurn())
            builder.notes.clear()
            builder.set(ending=True)
            return
    is_next = play.by == state.next_to_play(state.turn) != state.turn
    if is_next and (is_own or is_send_unentered) and _can_pass_turn(builder):
        turns.turn_to(builder, play.by)


def works_at_once(state: State, skill: Skill) -> bool:
    """Outside Guide the table has settled any responses aloud, so a declared skill needs no stack."""
    return skill.kind == "declared" and not (state.guided or state.stack or skill.stands_in)


def needs_aiming(skill: Skill) -> bool:
    """Whether a skill that works at once must name its target first, having no card to name it by."""
    return any(each.at == "target" and not each.moves_intel and not each.card for each in skill.effects)


def _use_declared(builder: StepBuilder, play: Play, skill: Skill) -> None:
    state = builder.state
    state.living_player(play.by)
    if refusal := legality.objection(state, play):
        raise refusal
    among = legality.targets(state, play)
    if play.target is None and (needs_aiming(skill) or not among):
        raise Refusal("fs.needs_target", "rules", entry_for(state.box, play), name=skill.name)
    if play.target:
        builder.say("fs.played_at", who=play.by, name=skill.name, whom=play.target)
    else:
        builder.say("fs.skill_used", who=play.by, name=skill.name)
    pay(builder, play, skill)
    Resolution(builder).use(play, among)


def use_skill(builder: StepBuilder, command: UseSkill) -> None:
    state, seat = builder.state, command.seat
    player, skill = state.player(seat), state.box.skill(command.skill)
    play = Play(by=seat, skill=skill.id, target=command.target and state.player(command.target).seat)
    if not player.face_up:
        builder.actor.require_owner(seat)
    elif "show_identity" in skill.costs:
        builder.actor.require_owner(seat, or_host=True)
    if player.character is None:
        raise Refusal("fs.not_their_skill", "community", who=seat, name=skill.name)
    require_own(builder, state, play, skill)
    if works_at_once(state, skill):
        _use_declared(builder, play, skill)
        return
    if not skill.triggers:
        raise Refusal("fs.not_automatic_skill", name=skill.name)
    if not outlives_owner(skill):
        state.living_player(seat)
    if skill.changes_intel:
        take_up_its_turn(builder, play)
    cause = next((each for each in state.triggered if (each.seat, each.skill) == (seat, skill.id)), None)
    builder.set(triggered=tuple(each for each in state.triggered if each is not cause))
    builder.say("fs.skill_used", who=seat, name=skill.name)
    pay(builder, play, skill)
    Resolution(builder).use(play.but(target=play.target or (cause.about if cause else None)))
