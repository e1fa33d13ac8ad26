"""Whether a play is allowed, by the golden rule: skill over card over the game's default."""

from typing import Any, Literal, NamedTuple

from rules.core.model import Note, Refusal, SeatId, Source, note
from rules.fengsheng.model.box import Box, Skill, Usage
from rules.fengsheng.model.state import Options, State
from rules.intel.box import count
from rules.intel.referee.model import BLACK_CARD, Play, entry_for, newest_card, play_name

DEFAULT = Usage(
    turn="any",
    moment="any",
    target="none",
    target_has="anything",
    method="any",
    by_sender=True,
    by_interceptor=True,
    at_sender=True,
)


class RuleLevel(NamedTuple):
    kind: Literal["default", "card", "option", "skill"]
    usage: Usage
    skill: Skill | None = None


class Breach(NamedTuple):
    field: str
    code: str


def effect_of(box: Box, play: Play) -> str | None:
    """The card that a play is, or acts as."""
    return box.skill(play.skill).acts_as if play.skill else play.card


def card_levels(box: Box, options: Options, card: str | None) -> list[RuleLevel]:
    """Those below any skill, weakest first."""
    found = [RuleLevel("default", DEFAULT)]
    if card:
        found.append(RuleLevel("card", box.card(card).usage))
    if card == "lure" and options.lure_self:
        found.append(RuleLevel("option", Usage(target="anyone")))
    if card == "intercept" and options.sender_intercepts:
        found.append(RuleLevel("option", Usage(by_sender=True)))
    return found


def levels(state: State, play: Play) -> list[RuleLevel]:
    """Weakest first. Only public facts take part."""
    card = effect_of(state.box, play)
    found = card_levels(state.box, state.options, card)
    if play.skill:
        skill = state.box.skill(play.skill)
        found.append(RuleLevel("skill", skill.usage, skill))
    elif card:
        skills = state.shown_skills(state.player(play.by))
        found += [RuleLevel("skill", skill.usage, skill) for skill in skills if skill.changes == card]
    return found


def merged(stacked: list[RuleLevel]) -> Usage:
    fields: dict[str, Any] = {}
    for level in stacked:
        fields.update((name, value) for name, value in vars(level.usage).items() if value is not None)
    return DEFAULT.but(**fields)


def timing_breach(state: State, play: Play, usage: Usage) -> Breach | None:
    flight = state.flight
    if usage.turn == "own" and play.by != state.turn:
        return Breach("turn", "own_turn_only")
    if usage.turn == "others" and play.by == state.turn:
        return Breach("turn", "others_turn_only")
    if usage.moment == "play_phase" and (flight or state.stack):
        return Breach("moment", "play_phase_only")
    if usage.moment == "sending" and state.options.sends == "one" and state.sends and not flight:
        return Breach("moment", "sending_is_over")
    if usage.moment in ("travelling", "holding") and not flight:
        return Breach("moment", "no_intel_travelling")
    if usage.moment == "holding" and flight and flight.at != play.by:
        return Breach("moment", "not_holding")
    if usage.moment == "answering" and newest_card(state) is None:
        return Breach("moment", "no_card_to_counter")
    if flight and usage.method not in ("any", flight.method):
        return Breach("method", "cipher_only")
    if flight and not usage.by_sender and play.by == flight.sender:
        return Breach("by_sender", "not_by_sender")
    if flight and not usage.by_interceptor and play.by == flight.interceptor:
        return Breach("by_interceptor", "not_by_interceptor")
    return None


def target_breach(state: State, play: Play, usage: Usage) -> Breach | None:
    if usage.target == "none" or play.target is None:
        return None
    target = state.player(play.target)
    if not target.alive:
        return Breach("target", "target_not_alive")
    if usage.target == "another" and play.target == play.by:
        return Breach("target", "not_at_self")
    if state.flight and not usage.at_sender and play.target == state.flight.sender:
        return Breach("at_sender", "not_at_sender")
    has = {
        "anything": True,
        "black": count(target.intel, "black") > 0,
        "intel": bool(target.intel),
        "face_up": target.face_up,
    }
    if not has[usage.target_has or "anything"]:
        return Breach("target_has", f"target_lacks_{usage.target_has}")
    return None


def _breach(state: State, play: Play, stacked: list[RuleLevel]) -> Breach | None:
    usage = merged(stacked)
    return timing_breach(state, play, usage) or target_breach(state, play, usage)


def _source(play: Play, breach: Breach, level: RuleLevel) -> Source:
    if level.kind == "option" or breach.code == "sending_is_over":
        return "table"
    in_rule_text = play.card == "counter" or (play.card, breach.field) == ("lock", "turn")
    return "rules" if in_rule_text else "community"


def check(state: State, play: Play) -> list[Note]:
    """Refuse an illegal play, or say which level above the card allowed it."""
    stacked = levels(state, play)
    name, entry = play_name(state.box, play), entry_for(state.box, play)
    if breach := _breach(state, play, stacked):
        ruling = next(each for each in reversed(stacked) if getattr(each.usage, breach.field) is not None)
        raise Refusal(
            f"fs.{breach.code}",
            _source(play, breach, ruling),
            entry,
            who=play.by,
            whom=play.target or play.by,
            name=name,
        )
    if play.aim is not None and state.stack[play.aim].skill:
        raise Refusal("fs.no_countering_skills", "community", "counter", name=name)
    notes = _stand_in(state, play)
    for level in stacked[2:]:
        if play.card and _breach(state, play, [each for each in stacked if each is not level]):
            if level.skill:
                notes.append(note("fs.golden", "rules", "golden-rule", skill=level.skill.name, name=name))
            else:
                notes.append(note("fs.by_option", "table", entry, name=name))
    if play.skill and (card := effect_of(state.box, play)):
        notes.append(
            note("fs.acts_as", "community", "golden-rule", skill=name, name=state.box.card(card).name)
        )
    return notes


def _stand_in(state: State, play: Play) -> list[Note]:
    if not play.stand_in:
        return []
    name = play_name(state.box, play)
    real = BLACK_CARD if play.stand_in == "black" else state.box.card(play.stand_in).name
    for skill in state.shown_skills(state.player(play.by)):
        if skill.changes == play.card and play.stand_in in skill.stand_ins:
            return [note("fs.stand_in", "community", "golden-rule", skill=skill.name, real=real, name=name)]
    raise Refusal("fs.no_stand_in", "community", "golden-rule", who=play.by, real=real, name=name)


def needs_target(state: State, play: Play) -> bool:
    return merged(levels(state, play)).target != "none"


def usual_player(state: State, play: Play) -> SeatId | None:
    """The one seat that may now play this card as it is printed, if there is only one."""
    usage = state.box.card(play.card).usage if play.card else DEFAULT
    if usage.moment == "holding":
        return state.flight.at if state.flight else None
    return state.turn if usage.turn == "own" else None


def is_timely(state: State, play: Play) -> bool:
    """Whether the play could be made now, at some target if it needs one."""
    usage = merged(levels(state, play))
    if not state.player(play.by).alive or timing_breach(state, play, usage):
        return False
    return bool(targets(state, play))


def targets(state: State, play: Play) -> list[SeatId]:
    """The seats that the play may name. For one that names nobody, that is every living seat."""
    usage = merged(levels(state, play))
    return [each.seat for each in state.living if not target_breach(state, play.but(target=each.seat), usage)]
