"""Who may act, and whether a play is allowed. Only public facts take part."""

from rules.core.model import Refusal, SeatId
from rules.intel.box import Skill
from rules.intel.play import Play, Use, card_of, play_name
from rules.intel.state import State


def priority(state: State) -> list[SeatId]:
    """Living seats in the order in which they may act, less those who have passed."""
    if state.stage != "playing":
        return []
    if state.rescuing:
        return list(state.asking)
    return [seat for seat in state.edition.asking_order(state) if seat not in state.passes]


def skill_used(state: State, play: Play) -> Skill | None:
    """The skill that is declared, or that lets one card be played as another."""
    if play.skill:
        return state.box.skill(play.skill)
    if not play.stand_in or (play.stand_in, play.card) == state.this_turn.converted:
        return None
    shown = state.shown_character(state.player(play.by))
    skills = (skill for each in ([shown] if shown else state.box.characters) for skill in each.skills)
    fits = {(play.card, play.stand_in), (play.card, "any")}
    return next(
        (skill for skill in skills if any((each.card, each.real) in fits for each in skill.stands_in)), None
    )


def forbidden(state: State, play: Play) -> Refusal | None:
    """By an earlier card or skill, or because the skill has been used."""
    skill, card, limits = skill_used(state, play), card_of(state.box, play), state.this_turn
    if skill and play.by in limits.no_skills:
        return Refusal("fs.has_no_skills", "community", "skills", who=play.by, name=skill.name)
    if skill and Use(play.by, skill.id) in (*limits.used, *state.used_skills):
        code = "fs.once_a_turn" if skill.once_a == "turn" else "fs.once_a_game"
        return Refusal(code, "community", state.box.owner(skill.id).id, who=play.by, name=skill.name)
    if card is None or (skill and not any(each.real for each in skill.stands_in)):
        return None
    if play.by in limits.no_cards:
        return Refusal("fs.plays_no_cards", "community", "lure", who=play.by, name=play_name(state.box, play))
    if card in limits.banned:
        return Refusal("fs.banned", "community", "skills", name=state.box.card(card).name)
    real = play.stand_in or (skill.stands_in[0].real if skill else card)
    if limits.converted and real == limits.converted[0] and card != limits.converted[1]:
        was, now = (state.box.card(each).name for each in limits.converted)
        return Refusal("fs.converted_only", "community", "skills", real=was, card=now)
    return None


def objection(state: State, play: Play) -> Refusal | None:
    """Why the rules forbid it, which the table may overrule."""
    edition = state.edition
    return (
        edition.ownership_objection(state, play)
        or forbidden(state, play)
        or edition.timing_objection(state, play)
        or edition.target_objection(state, play)
    )


def targets(state: State, play: Play) -> list[SeatId]:
    """The seats that a play may name."""
    return [
        each.seat
        for each in state.living
        if not state.edition.target_objection(state, play.but(target=each.seat))
    ]


def is_timely(state: State, play: Play) -> bool:
    """Whether the play could be made now, at some target if it needs one and has none."""
    edition, skill = state.edition, play.skill and state.box.skill(play.skill)
    if state.stage != "playing" or not state.player(play.by).alive:
        return False
    if skill and len(skill.stands_in) > 1 and not play.card:
        return any(is_timely(state, play.but(card=each.card)) for each in skill.stands_in)
    if play.target or not edition.needs_target(state, play):
        return not objection(state, play.but(target=play.target or edition.implied_target(state, play)))
    return not objection(state, play) and bool(targets(state, play))


def playable(state: State, *seats: SeatId) -> list[str]:
    """The cards that any of these seats could play now."""
    cards = (card for card in state.box.card_names if state.edition.is_offered(state, card))
    return [card for card in cards if any(is_timely(state, Play(by=by, card=card)) for by in seats)]
