"""What each card does, as far as the app can see it. Nothing waits: there is no stack."""

from collections.abc import Sequence
from itertools import pairwise

from rules.core.model import SeatId
from rules.diezhan import settling, usage
from rules.intel.box import COLOURS, Box, Intel, Skill, count, kinds_among, makes_three
from rules.intel.play import Play, Resolved, card_of
from rules.intel.referee import effects, travel
from rules.intel.referee.resolution import Handler, Resolution, saying
from rules.intel.state import Change, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import recording

ON_PENDING = ("decode", "intercept", "mislead", "swap", "search", "turn_intel_up", "close", "void_own_card")


def _shield(state: State, play: Play) -> Skill | None:
    """A skill guards its owner, and one also guards whoever its owner aims at."""
    own = (each for each in usage.known_skills(state, play.by) if each.handler == "shields_target_too")
    skills = (*usage.known_skills(state, play.target or play.by), *own)
    return next((each for each in skills if card_of(state.box, play) in each.shields_from), None)


def _has_nothing_to_act_on(state: State, play: Play) -> bool:
    """Only a play that the table has let through can find this."""
    effect, verbs = usage.effect_of(state, play), state.box.skill(play.skill).effects if play.skill else ()
    if effect == "clarify":
        return not count(state.player(play.target or play.by).intel, "black")
    if effect in ("feint", "order"):
        return state.flight is not None or (
            effect == "feint" and not count(state.player(play.by).intel, "true")
        )
    return state.flight is None and (
        effect in ON_PENDING or any(each.do == "move_travelling" for each in verbs)
    )


def beaten(box: Box, resolved: Sequence[Resolved]) -> set[int]:
    """A card that the very next skill voids: its player's own, or one that turns up a guarded target."""
    return {
        card.index
        for card, answer in pairwise(resolved)
        if answer.play.skill and answer.outcome == "done"
        if box.skill(answer.play.skill).handler == "void_own_card"
        or (
            answer.play.by == card.play.target
            and any(
                card_of(box, card.play) in each.shields_from for each in box.owner(answer.play.skill).skills
            )
        )
    }


def _say_nullified(resolution: Resolution, play: Play, shield: Skill) -> None:
    resolution.say("dz.nullified", play, resolution.state.box.owner(shield.id).id, skill=shield.name)


def say_if_shielded_now(builder: StepBuilder, before: State, answer: Play) -> None:
    """A target who turns face up in answer to a card is guarded from that very card."""
    card = before.this_turn.last_play
    if card is None or card.target != answer.by or _shield(before, card):
        return
    if shield := _shield(builder.state, card):
        _say_nullified(Resolution(builder), card, shield)


def fizzles(resolution: Resolution, play: Play) -> bool:
    state = resolution.state
    if shield := _shield(state, play):
        _say_nullified(resolution, play, shield)
    elif _has_nothing_to_act_on(state, play):
        resolution.say("dz.nothing_to_act_on", play, "no-stack", "reading")
    else:
        return False
    return True


def _picked(state: State, play: Play, seat: SeatId, wanted: str) -> Intel:
    kinds = kinds_among(state.player(seat).intel, wanted)
    return next((each for each in kinds if each == play.option), kinds[0])


def _bribe(resolution: Resolution, play: Play) -> bool:
    resolution.say("dz.bribed", play)
    for colour in COLOURS:
        if makes_three(resolution.state.player(play.target or play.by).intel, colour):
            resolution.say("dz.bribe_is_capped", play, "capped", intel=colour)
    effects.await_cards(resolution.builder, play)
    return True


def _upheaval(resolution: Resolution, play: Play) -> bool:
    effects.await_cards(resolution.builder, play)
    return resolution.done("dz.upheaval", play)


def _clarify(resolution: Resolution, play: Play) -> bool:
    builder, state, seat = resolution.builder, resolution.state, play.target or play.by
    intel = _picked(state, play, seat, "black")
    resolution.say("dz.clarified" if intel == "black" else "dz.clarified_whole", play, intel=intel)
    if state.what_if and seat in state.dying and seat not in state.unsaved:
        while builder.state.rescuing not in (seat, None):
            settling.no_rescue(builder, settling.NoRescue(seat=builder.state.rescuing))
    if builder.state.rescuing == seat:
        asked = usage.forcer(state, play) or play.by
        settling.rescue(builder, settling.Rescue(seat=seat, intel=intel, by=asked))
        if builder.state.rescuing == seat:
            builder.say("dz.still_dying", "community", "rescue-again", who=asked, whom=seat)
    else:
        recording.enter(builder, Change(kind="burn", seat=seat, remove=(intel,)))
    return True


def _decode(resolution: Resolution, play: Play) -> bool:
    return resolution.done("dz.decoded_in_vain" if resolution.flight.face_up else "dz.decoded", play)


def _intercept(resolution: Resolution, play: Play) -> bool:
    resolution.say("dz.intercepted", play)  # true wherever it was, which Ask may not have been told
    if resolution.flight.at == play.by:
        resolution.say("dz.intercepted_in_place", play)
    if resolution.flight.sender == play.by:
        resolution.say("dz.sender_may_intercept", play, "sender-intercept")
    resolution.change_flight(at=play.by)
    return True


def _mislead(resolution: Resolution, play: Play) -> bool:
    resolution.change_flight(at=play.target or play.by)
    return resolution.done("dz.moved", play)


def _swap(resolution: Resolution, play: Play) -> bool:
    resolution.change_flight(face_up=False)
    return resolution.done("dz.swapped", play)


def as_it_fell(resolution: Resolution, play: Play) -> bool:
    """A play whose effect on the pending intel the players have told the app."""
    option = usage.option_of(resolution.state, play) if resolution.state.flight else None
    if option in ("intel_gone", "two_colour"):
        travel.end_flight(resolution.builder)
        return resolution.done("dz.intel_gone", play, "pending-gone")
    if option in ("pure_true", "pure_black"):
        resolution.change_flight(face_up=True)
    if option in ("intel_moves", "pure_black"):
        return _mislead(resolution, play)
    return _intercept(resolution, play) if option == "pure_true" else resolution.done("dz.by_hand", play)


def _order(resolution: Resolution, play: Play) -> bool:
    resolution.builder.mark(sender=play.target or play.by)
    resolution.builder.set(phase="send")
    return resolution.done("dz.ordered", play)


def _feint(resolution: Resolution, play: Play) -> bool:
    builder, intel = resolution.builder, _picked(resolution.state, play, play.by, "true")
    resolution.say("dz.feinted", play, intel=intel)
    builder.mark(sender=play.by, face_up=True)
    builder.set(phase="send")
    recording.enter(builder, Change(kind="burn", seat=play.by, remove=(intel,)))
    return True


def _lure(resolution: Resolution, play: Play) -> bool:
    loses_skills = play.option == "no_skills"
    resolution.say("dz.no_skills" if loses_skills else "dz.no_cards", play)
    if play.option not in usage.CARD_OPTIONS["lure"]:
        resolution.say("dz.lure_assumed", play, "lure", "reading")
    effects.forbid(resolution.builder, "skills" if loses_skills else "cards", play.target or play.by)
    return True


EFFECTS: dict[str | None, Handler] = {
    "probe": saying("dz.probed"),
    "threaten": saying("dz.threatened"),
    "balance": saying("dz.balanced"),
    "upheaval": _upheaval,
    "bribe": _bribe,
    "clarify": _clarify,
    "decode": _decode,
    "intercept": _intercept,
    "mislead": _mislead,
    "swap": _swap,
    "order": _order,
    "lure": _lure,
    "feint": _feint,
    None: as_it_fell,
}
