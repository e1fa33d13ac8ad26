"""Whether a play is allowed, by the golden rule: skill over card over the game's default."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from rules.core.model import Argument, Note, Refusal, Source, note
from rules.intel.box import Box, Skill, Usage, count
from rules.intel.play import BLACK_CARD, Play, card_of, entry_for, play_name
from rules.intel.state import Options, State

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

LACKS = {
    "black": "fs.target_lacks_black",
    "intel": "fs.target_lacks_intel",
    "face_up": "fs.target_lacks_face_up",
}


class RuleLevel(NamedTuple):
    kind: Literal["default", "card", "option", "skill"]
    usage: Usage
    skill: Skill | None = None


class Breach(NamedTuple):
    field: str
    code: str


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
    card = card_of(state.box, play)
    found = card_levels(state.box, state.options, card)
    if play.skill:
        skill = state.box.skill(play.skill)
        found.append(RuleLevel("skill", skill.usage, skill))
    elif card:
        skills = state.shown_skills(state.player(play.by))
        found += [RuleLevel("skill", skill.usage, skill) for skill in skills if card in skill.changes]
    return found


def merged(stacked: list[RuleLevel]) -> Usage:
    fields: dict[str, Any] = {}
    for level in stacked:
        fields.update((name, value) for name, value in vars(level.usage).items() if value is not None)
    return DEFAULT.but(**fields)


def timing_breach(state: State, play: Play, usage: Usage) -> Breach | None:
    flight = state.flight
    if usage.turn == "own" and play.by != state.turn:
        return Breach("turn", "fs.own_turn_only")
    if usage.turn == "others" and play.by == state.turn:
        return Breach("turn", "fs.others_turn_only")
    if usage.moment == "play_phase" and (flight or state.stack):
        return Breach("moment", "fs.play_phase_only")
    if usage.moment == "sending" and state.options.sends == "one" and state.sends and not flight:
        return Breach("moment", "fs.sending_is_over")
    if usage.moment in ("travelling", "holding") and not flight:
        return Breach("moment", "fs.no_intel_travelling")
    if usage.moment == "holding" and flight and flight.at != play.by:
        return Breach("moment", "fs.not_holding")
    if usage.moment == "answer" and state.edition.usual_aim(state) is None:
        return Breach("moment", "fs.no_countering_skills" if state.stack else "fs.no_card_to_counter")
    if flight and usage.method not in ("any", flight.method):
        return Breach("method", "fs.cipher_only")
    if flight and not usage.by_sender and play.by == flight.sender:
        return Breach("by_sender", "fs.not_by_sender")
    if flight and not usage.by_interceptor and play.by == flight.interceptor:
        return Breach("by_interceptor", "fs.not_by_interceptor")
    return None


def target_breach(state: State, play: Play, usage: Usage) -> Breach | None:
    if usage.target == "none" or play.target is None:
        return None
    target = state.player(play.target)
    if not target.alive:
        return Breach("target", "fs.target_not_alive")
    if usage.target == "another" and play.target == play.by:
        return Breach("target", "fs.not_at_self")
    if state.flight and not usage.at_sender and play.target == state.flight.sender:
        return Breach("at_sender", "fs.not_at_sender")
    has = {
        "anything": True,
        "black": count(target.intel, "black") > 0,
        "intel": bool(target.intel),
        "face_up": target.face_up,
    }
    if not has[usage.target_has or "anything"]:
        return Breach("target_has", LACKS[usage.target_has or ""])
    return None


def _breach(state: State, play: Play, stacked: list[RuleLevel]) -> Breach | None:
    usage = merged(stacked)
    return timing_breach(state, play, usage) or target_breach(state, play, usage)


def _source(play: Play, breach: Breach, level: RuleLevel) -> Source:
    if level.kind == "option" or breach.code == "fs.sending_is_over":
        return "table"
    if breach.code == "fs.no_countering_skills":
        return "community"
    in_rule_text = play.card == "counter" or (play.card, breach.field) == ("lock", "turn")
    return "rules" if in_rule_text else "community"


def usage_of(state: State, play: Play) -> Usage:
    return merged(levels(state, play))


def refusal(state: State, play: Play, find: Callable[[State, Play, Usage], Breach | None]) -> Refusal | None:
    """It names the level that forbids the play."""
    stacked = levels(state, play)
    if (breach := find(state, play, merged(stacked))) is None:
        return None
    ruling = next(each for each in reversed(stacked) if getattr(each.usage, breach.field) is not None)
    about: dict[str, Argument] = {
        "who": play.by,
        "whom": play.target or play.by,
        "name": play_name(state.box, play),
    }
    return Refusal(breach.code, _source(play, breach, ruling), entry_for(state.box, play), **about)


def allowances(state: State, play: Play) -> list[Note]:
    """Which level above the card allowed it."""
    stacked = levels(state, play)
    name, entry = play_name(state.box, play), entry_for(state.box, play)
    if play.aim is not None and state.stack[play.aim].skill:
        raise Refusal("fs.no_countering_skills", "community", "counter", name=name)
    notes = _stand_in(state, play)
    for level in stacked[2:]:
        if play.card and _breach(state, play, [each for each in stacked if each is not level]):
            if level.skill:
                notes.append(note("fs.golden", "rules", "golden-rule", skill=level.skill.name, name=name))
            else:
                notes.append(note("fs.by_option", "table", entry, name=name))
    if play.skill and (card := card_of(state.box, play)):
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
        if any((each.real, each.card) == (play.stand_in, play.card) for each in skill.stands_in):
            return [note("fs.stand_in", "community", "golden-rule", skill=skill.name, real=real, name=name)]
        if any((each.real, each.card) == ("black", play.card) for each in skill.stands_in):
            # A card's name doesn't tell its colour.
            raise Refusal(
                "fs.only_if_black", "community", "golden-rule", skill=skill.name, real=real, name=name
            )
    raise Refusal("fs.no_stand_in", "community", "golden-rule", who=play.by, real=real, name=name)
