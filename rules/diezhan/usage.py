"""Whether a play is allowed. It is judged on public facts, and takes anyone's word for a hidden skill."""

from itertools import permutations

from rules.core.model import Refusal, SeatId, Source, Words
from rules.diezhan.windows import Window, neighbours, window
from rules.intel.box import Skill, Usage, count
from rules.intel.play import Play, card_of, effects_of, entry_for, play_name, printed_usage
from rules.intel.referee import legality
from rules.intel.referee.triggers import Event, first_to_fit
from rules.intel.state import State

WINDOWS: dict[str, tuple[Window, ...]] = {
    "play": ("play",),
    "play_or_rescue": ("play", "rescue"),
    "send": ("play",),  # it ends 出牌
    "holding": ("holding",),
    "contest": ("contest",),
    "contest_or_play": ("contest", "play"),
    "contest_or_rescue": ("contest", "rescue"),
    "rescue": ("rescue",),
    "receipt": ("done", "rescue"),
}
ENTRIES: dict[str, str] = {
    "play": "own-turn-cards",
    "play_or_rescue": "clarify-timing",
    "send": "sending",
    "holding": "decode-timing",
    "contest": "contest",
}
# What was chosen, where a card's effect depends on it. The first is assumed if none is given.
CARD_OPTIONS = {"lure": ("no_cards", "no_skills"), None: ("intel_stays", "intel_moves", "intel_gone")}
CONVERTIBLE = ("intercept", "mislead", "swap", "decode")
CONVERSIONS = {f"{was}>{now}": (was, now) for was, now in permutations(CONVERTIBLE, 2)}


def effect_of(state: State, play: Play) -> str | None:
    """A printed card's id, a skill's handler or else its id, or None for what the app doesn't know."""
    if card := card_of(state.box, play):
        return next((each.id for each in state.box.cards if each.id == card), None)
    return state.box.skill(play.skill).handler or play.skill if play.skill else None


def options_of(state: State, play: Play) -> tuple[str, ...]:
    own = state.box.skill(play.skill).options if play.skill else ()
    return own or CARD_OPTIONS.get(effect_of(state, play), ())


def option_of(state: State, play: Play) -> str | None:
    options = options_of(state, play)
    return play.option if not options or play.option in options else options[0]


def usage_of(state: State, play: Play) -> Usage:
    card = card_of(state.box, play)
    return printed_usage(state.box, Play(by=play.by, card=card) if card else play)


def needs_target(state: State, play: Play) -> bool:
    """A skill that is played by hand needs none, and nor does one whose intel will name it."""
    if option_of(state, play) in ("pure_black", "intel_moves"):
        return True
    if usage_of(state, play).target_optional and not play.target:
        return play.option == "forces_a_card"
    verbs = effects_of(state.box, play)
    is_applied = card_of(state.box, play) or any(not each.moves_intel or play.target for each in verbs)
    return bool(is_applied) and usage_of(state, play).target in ("anyone", "another")


def known_skills(state: State, seat: SeatId) -> list[Skill]:
    """Face down, a character has only the skill that turns it up, and only a what-if knows which that is."""
    player = state.player(seat)
    character = state.known_character(player)
    return (
        [each for each in character.skills if state.edition.is_usable(state, player, each)]
        if character
        else []
    )


def forcer(state: State, play: Play) -> SeatId | None:
    """Who has just made this player play a card of their hand."""
    last, skill = state.this_turn.last_play, legality.skill_used(state, play)
    if last is None or last.target not in (None, play.by) or state.passes:
        return None
    if skill and not any(each.real for each in skill.stands_in):
        return None
    chosen = option_of(state, last)
    verbs = (each.do for each in effects_of(state.box, last) if each.when in (None, chosen))
    return last.by if "force_play" in verbs else None


def events_of(state: State, play: Play, was_at: SeatId | None) -> list[Event]:
    """`state` is the one after the play."""
    card, flight = card_of(state.box, play), state.flight
    if card is None:
        return []
    taken = [Event("taken", play.by, was_at, card)] if was_at and flight and was_at != flight.at else []
    return [Event("play", play.by, play.target, card), *taken]


def _has_cause(state: State, play: Play, skill: Skill) -> bool:
    """A skill that follows a play or a receipt, judged on the last one. With none entered, it is let be."""
    turn, causes = state.this_turn, {each.on for each in skill.triggers}
    if causes == {"receipt"} and (card := turn.received):
        events = [Event("receipt", card.giver, card.taker, intel=card.intel, sent=True)]
    elif causes and causes <= {"play", "taken"} and turn.last_play:
        events = events_of(state, turn.last_play, turn.was_at)
    else:
        return not (causes and skill.kind == "declared")
    return first_to_fit(state, state.player(play.by), skill, tuple(events)) is not None


def _lacks(state: State, play: Play, skill: Skill) -> Refusal | None:
    name, entry, flight = skill.name, state.box.owner(skill.id).id, state.flight
    if "face_down_intel" in skill.needs and flight and flight.face_up:
        return Refusal("zl.face_up", "community", entry, name=name)
    if "true_intel" in skill.needs and not count(state.player(play.by).intel, "true"):
        return Refusal("dz.no_true_intel", "community", entry, who=play.by, name=name)
    if not _has_cause(state, play, skill):
        return Refusal("dz.not_set_off", "community", entry, who=play.by, name=name)
    return None


def _skill_has_placed(state: State) -> bool:
    waiting = (each.effect.do for each in state.open_effects if each.skill)
    return state.this_turn.skill_placed or any(each in ("place", "move") for each in waiting)


def ownership_objection(state: State, play: Play) -> Refusal | None:
    if (skill := legality.skill_used(state, play)) is None:
        if not play.stand_in or (play.stand_in, play.card) == state.this_turn.converted:
            return None
        real, name = state.box.card_names.get(play.stand_in) or "black", play_name(state.box, play)
        return Refusal("fs.no_stand_in", "community", "skills", who=play.by, real=real, name=name)
    owner, name, known = state.box.owner(skill.id), skill.name, state.known_character(state.player(play.by))
    if skill.kind == "automatic":
        return Refusal("dz.automatic", "community", owner.id, name=name)
    if (
        forcer(state, play)
        and state.this_turn.last_play
        and state.this_turn.last_play.target
        and skill.stands_in
    ):
        return Refusal("dz.forced_as_printed", "community", owner.id, who=play.by, name=name)
    if known is None or play.by in state.this_turn.no_skills:
        return None
    if known.id != owner.id:
        return Refusal("fs.not_their_skill", "community", owner.id, who=play.by, name=name)
    if skill not in known_skills(state, play.by):
        code = "dz.already_up" if "turn_up" in skill.costs else "dz.still_down"
        return Refusal(code, "community", "face-down", who=play.by, name=name)
    return None


def _as_sender(state: State, play: Play, name: Words) -> Refusal | None:
    """A skill that goes with sending may be entered just before the intel leaves, or just after."""
    now, flight, effect = window(state), state.flight, effect_of(state, play)
    is_sending = play.by == state.sender and now in ("play", "send", "holding")
    is_accepting = (
        effect == "ban_named_card" and flight is not None and flight.at == play.by and now != "rescue"
    )
    if not is_sending and not is_accepting:
        return Refusal("dz.sender_only", "community", "sender", name=name)
    if (
        usage_of(state, play).method == "round_the_table"
        and flight
        and flight.method == state.edition.aimed_method
    ):
        return Refusal("dz.not_with_up", "community", "arrows", name=name)
    return None


def _in_window(state: State, play: Play, name: Words, moment: str) -> Refusal | None:
    now, flight = window(state), state.flight
    source: Source = "community" if play.skill else "rules"
    entry = state.box.owner(play.skill).id if play.skill else ENTRIES[moment]
    if now not in WINDOWS[moment]:
        if state.rescuing:
            return Refusal("dz.rescue_only", "rules", "dying", who=state.rescuing, name=name)
        if now == "closed" and "contest" in WINDOWS[moment]:
            return Refusal("dz.contest_is_over", "rules", "contest-end", name=name)
        return Refusal(
            "dz.wrong_window", source, entry, name=name, when=f"when.{moment}", now=f"window.{now}"
        )
    if now == "play" and play.by != state.turn:
        code = "dz.clarify_needs_turn" if moment == "play_or_rescue" else "dz.not_their_turn"
        return Refusal(code, source, entry, who=play.by, whom=state.turn, name=name)
    needs_it = moment == "holding" or (play.skill and "the_intel" in state.box.skill(play.skill).needs)
    if flight and needs_it and flight.at != play.by:
        return Refusal("fs.not_holding", source, entry, who=play.by, name=name)
    if moment == "rescue" and play.by != state.rescuing:
        return Refusal("dz.not_dying", source, entry, whom=play.by, name=name)
    return None


def timing_objection(state: State, play: Play) -> Refusal | None:
    name, moment, effect = play_name(state.box, play), usage_of(state, play).moment, effect_of(state, play)
    if effect == "ban_named_card" or (moment == "send" and not card_of(state.box, play)):
        return _as_sender(state, play, name)
    if effect == "answers_skills":
        if window(state) != "contest" and not _skill_has_placed(state):
            return Refusal("dz.no_skill_placed", "community", entry_of(state, play), name=name)
    elif moment and moment in WINDOWS and (refusal := _in_window(state, play, name, moment)):
        return refusal
    if usage_of(state, play).turn == "own" and play.by != state.turn:
        return Refusal("dz.not_their_turn", "community", "skills", who=play.by, whom=state.turn, name=name)
    if effect == "feint" and not count(state.player(play.by).intel, "true"):
        return Refusal("dz.no_true_intel", "community", "feint", who=play.by, name=name)
    return _lacks(state, play, state.box.skill(play.skill)) if play.skill else None


def _helped(state: State, play: Play, target: SeatId, name: Words) -> Refusal | None:
    if state.rescuing and (target not in state.dying or target in state.unsaved):
        return Refusal("dz.only_the_dying", "community", "clarify-timing", who=state.rescuing, whom=target)
    # In a what-if, a play means that everyone who was asked earlier has passed.
    if state.rescuing and target != state.rescuing and not state.what_if:
        return Refusal("dz.one_round_at_a_time", "rules", "rescue-order", who=state.rescuing, whom=target)
    if target == state.rescuing and (forcer(state, play) or play.by) not in state.asking:
        return Refusal("dz.asked_once", "community", "rescue-again", who=play.by)
    if not count(state.player(target).intel, "black"):
        return Refusal("fs.target_lacks_black", "community", "clarify", whom=target, name=name)
    return None


def target_objection(state: State, play: Play) -> Refusal | None:
    if (target := play.target) is None or not needs_target(state, play):
        return None
    name, effect, flight = play_name(state.box, play), effect_of(state, play), state.flight
    if usage_of(state, play).target == "another" and target == play.by:
        return Refusal("fs.not_at_self", "community", entry_of(state, play), name=name)
    if effect in ("mislead", "turn_intel_up") and flight and target not in neighbours(state, flight.at):
        return Refusal("dz.not_a_neighbour", "community", "mislead-target", who=flight.at, whom=target)
    return _helped(state, play, target, name) if effect == "clarify" else None


def entry_of(state: State, play: Play) -> str:
    is_skill = play.skill and not card_of(state.box, play)
    return (entry_for(state.box, play) if is_skill else effect_of(state, play)) or "no-stack"


def require_possible(state: State, play: Play) -> None:
    """What no table can overrule."""
    if play.card and play.card not in state.box.card_names:
        raise Refusal("dz.not_in_box")
    if not (play.by in state.just_died and usage_of(state, play).moment == "death"):
        state.living_player(play.by)
    if not needs_target(state, play):
        return
    name, entry = play_name(state.box, play), entry_of(state, play)
    if play.target is None:
        raise legality.objection(state, play) or Refusal("fs.needs_target", "community", entry, name=name)
    if not state.player(play.target).alive:
        raise Refusal("fs.target_not_alive", "rules", "death", whom=play.target, name=name)
