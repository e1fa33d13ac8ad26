"""Whether a play is allowed. It is judged on public facts, and takes anyone's word for a hidden skill."""

from rules.core.model import Argument, Refusal, SeatId, Source, Words
from rules.diezhan.model.box import CardId, Moment, Skill, Usage
from rules.diezhan.model.referee import UP, Use
from rules.diezhan.model.state import State
from rules.diezhan.referee import skills
from rules.diezhan.referee.order import Window, neighbours, sender_of, window
from rules.intel.box import count
from rules.intel.referee.model import Play, card_names, play_name

WINDOWS: dict[Moment, tuple[Window, ...]] = {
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
ENTRIES: dict[Moment, str] = {
    "play": "own-turn-cards",
    "play_or_rescue": "clarify-timing",
    "send": "sending",
    "holding": "decode-timing",
    "contest": "contest",
}
# What was chosen or turned up, where a play's effect depends on it. The first is assumed if none is given.
OPTIONS: dict[str | None, tuple[str, ...]] = {
    "lure": ("no_cards", "no_skills"),
    "confine": ("confined", "gave_cards"),
    "search": ("intel_stays", "intel_gone"),
    "turn_up": ("pure_true", "pure_black", "two_colour"),
    None: ("intel_stays", "intel_moves", "intel_gone"),
}


def _no(code: str, source: Source, entry: str, **args: Argument) -> Refusal:
    return Refusal(f"dz.{code}", source, entry, **args)


def skill_of(state: State, play: Play) -> Skill | None:
    """The skill that is declared, or that lets one card be played as another."""
    if play.skill:
        return state.box.skill(play.skill)
    if not play.stand_in:
        return None
    character = state.shown_character(state.player(play.by))
    every = (skill for each in ([character] if character else state.box.characters) for skill in each.skills)
    return next(
        (each for each in every if play.card in each.acts_as and each.real in (play.stand_in, "any")), None
    )


def card_of(state: State, play: Play) -> CardId | None:
    """The card whose effect the play has."""
    acts_as = state.box.skill(play.skill).acts_as if play.skill else ()
    if play.skill and play.card not in acts_as:
        return acts_as[0] if acts_as else None
    if play.card and play.card not in card_names(state.box):
        raise Refusal("dz.not_in_box")
    return next((each.id for each in state.box.cards if each.id == play.card), None)


def effect_of(state: State, play: Play) -> str | None:
    """A card's id, a skill's effect, "by_hand" for another skill, or None for what the app doesn't know."""
    return card_of(state, play) or (state.box.skill(play.skill).effect or "by_hand" if play.skill else None)


def option_of(state: State, play: Play) -> str | None:
    options = OPTIONS.get(effect_of(state, play))
    return play.option if options is None or play.option in options else options[0]


def moment_of(state: State, play: Play) -> Moment | None:
    card = card_of(state, play)
    return state.box.card(card).usage.moment if card else _usage(state, play).moment


def _usage(state: State, play: Play) -> Usage:
    if card := card_of(state, play):
        return state.box.card(card).usage
    return state.box.skill(play.skill).usage if play.skill else Usage()


def needs_target(state: State, play: Play) -> bool:
    effect = effect_of(state, play)
    if effect in ("replace", "confine", "disarm") or option_of(state, play) in ("pure_black", "intel_moves"):
        return True
    return effect != "by_hand" and _usage(state, play).target in ("anyone", "another")


def _ownership(state: State, play: Play, skill: Skill) -> Refusal | None:
    player, owner, name = state.player(play.by), state.box.owner(skill.id), skill.name
    known = state.character_of(player) if state.open_book else state.shown_character(player)
    if skill.automatic:
        return _no("automatic", "community", owner.id, name=name)
    if play.by in state.this_turn.no_skills:
        return _no("has_no_skills", "community", "skills", who=play.by, name=name)
    if known and known.id != owner.id:
        return Refusal("fs.not_their_skill", "community", owner.id, who=play.by, name=name)
    if known and skill not in skills.known_skills(state, play.by):
        return _no(
            "already_up" if skill.flip else "still_down", "community", "face-down", who=play.by, name=name
        )
    if Use(play.by, skill.id) in (*state.this_turn.used, *state.spent):
        return _no(f"once_a_{skill.once_a}", "community", owner.id, who=play.by, name=name)
    return None


def _permission(state: State, play: Play) -> Refusal | None:
    skill, card, limits = skill_of(state, play), card_of(state, play), state.this_turn
    name = play_name(state.box, play)
    if play.stand_in and skill is None:
        real = card_names(state.box).get(play.stand_in) or "black"
        return Refusal("fs.no_stand_in", "community", "skills", who=play.by, real=real, name=name)
    if skill and (refusal := _ownership(state, play, skill)):
        return refusal
    if card is None or (skill and not skill.real):
        return None
    if play.by in limits.no_cards:
        return _no("plays_no_cards", "community", "lure", who=play.by, name=name)
    if card in limits.banned:
        return _no("banned", "community", "skills", name=state.box.card(card).name)
    return None


def _as_sender(state: State, play: Play, name: Words) -> Refusal | None:
    """A skill that goes with sending may be entered just before the intel leaves, or just after."""
    now, flight, effect = window(state), state.flight, effect_of(state, play)
    is_sending = play.by == sender_of(state) and now in ("play", "send", "holding")
    is_accepting = effect == "ban_card" and flight is not None and flight.at == play.by and now != "rescue"
    if not is_sending and not is_accepting:
        return _no("sender_only", "community", "sender", name=name)
    if effect == "bar_seat" and flight and flight.method == UP:
        return _no("not_with_up", "community", "arrows", name=name)
    return None


def _in_window(state: State, play: Play, name: Words, moment: Moment) -> Refusal | None:
    now, flight = window(state), state.flight
    source: Source = "community" if play.skill else "rules"
    entry = state.box.owner(play.skill).id if play.skill else ENTRIES[moment]
    if now not in WINDOWS[moment]:
        if state.rescuing:
            return _no("rescue_only", "rules", "dying", who=state.rescuing, name=name)
        if now == "closed" and "contest" in WINDOWS[moment]:
            return _no("contest_is_over", "rules", "contest-end", name=name)
        return _no("wrong_window", source, entry, name=name, when=f"when.{moment}", now=f"window.{now}")
    if now == "play" and play.by != state.turn:
        code = "clarify_needs_turn" if moment == "play_or_rescue" else "not_their_turn"
        return _no(code, source, entry, who=play.by, whom=state.turn, name=name)
    if flight and (moment == "holding" or effect_of(state, play) == "close") and flight.at != play.by:
        return Refusal("fs.not_holding", source, entry, who=play.by, name=name)
    if moment == "rescue" and play.by != state.rescuing:
        return _no("not_dying", source, entry, whom=play.by, name=name)
    return None


def _timing(state: State, play: Play) -> Refusal | None:
    name, moment, effect = play_name(state.box, play), moment_of(state, play), effect_of(state, play)
    if effect == "ban_card" or (moment == "send" and not card_of(state, play)):
        return _as_sender(state, play, name)
    if moment in WINDOWS and effect != "disarm" and (refusal := _in_window(state, play, name, moment)):
        return refusal
    if _usage(state, play).turn == "own" and play.by != state.turn:
        return _no("not_their_turn", "community", "skills", who=play.by, whom=state.turn, name=name)
    if effect == "feint" and not count(state.player(play.by).intel, "true"):
        return _no("no_true_intel", "community", "feint", who=play.by, name=name)
    return None


def _helped(state: State, play: Play, target: SeatId, name: Words) -> Refusal | None:
    if state.rescuing and (target not in state.dying or target in state.unsaved):
        return _no("only_the_dying", "community", "clarify-timing", who=state.rescuing, whom=target)
    # In a what-if, a play means that everyone who was asked earlier has passed.
    if state.rescuing and target != state.rescuing and not state.open_book:
        return _no("one_round_at_a_time", "rules", "rescue-order", who=state.rescuing, whom=target)
    if target == state.rescuing and play.by not in state.asking:
        return _no("asked_once", "community", "rescue-again", who=play.by)
    if not count(state.player(target).intel, "black"):
        return Refusal("fs.target_lacks_black", "community", "clarify", whom=target, name=name)
    return None


def _aim(state: State, play: Play, target: SeatId) -> Refusal | None:
    name, effect, flight = play_name(state.box, play), effect_of(state, play), state.flight
    if _usage(state, play).target == "another" and target == play.by:
        return Refusal("fs.not_at_self", "community", entry_of(state, play), name=name)
    if effect in ("mislead", "turn_up") and flight and target not in neighbours(state, flight.at):
        return _no("not_a_neighbour", "community", "mislead-target", who=flight.at, whom=target)
    return _helped(state, play, target, name) if effect == "clarify" else None


def entry_of(state: State, play: Play) -> str:
    return card_of(state, play) or (state.box.owner(play.skill).id if play.skill else "no-stack")


def objection(state: State, play: Play) -> Refusal | None:
    """Why the rules forbid it, which the table may overrule."""
    refusal = _permission(state, play) or _timing(state, play)
    return refusal or (_aim(state, play, play.target) if play.target and needs_target(state, play) else None)


def require_possible(state: State, play: Play) -> None:
    """What no table can overrule."""
    if not (play.by in state.just_died and moment_of(state, play) == "death"):
        state.living_player(play.by)
    if not needs_target(state, play):
        return
    name, entry = play_name(state.box, play), entry_of(state, play)
    if play.target is None:
        raise objection(state, play) or Refusal("fs.needs_target", "community", entry, name=name)
    if not state.player(play.target).alive:
        raise Refusal("fs.target_not_alive", "rules", "death", whom=play.target, name=name)


def is_timely(state: State, play: Play) -> bool:
    if state.stage != "playing" or not state.player(play.by).alive or objection(state, play):
        return False
    if play.target or not needs_target(state, play):
        return True
    return any(_aim(state, play, each.seat) is None for each in state.living)
