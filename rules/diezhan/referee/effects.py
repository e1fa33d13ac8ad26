"""What each card and declared skill does, as far as the app can see it."""

from collections.abc import Callable

from rules.core.model import Argument, SeatId
from rules.diezhan import settling
from rules.diezhan.model.state import NoRescue, Rescue, State
from rules.diezhan.referee import skills, travel, usage
from rules.diezhan.referee.order import mark, tell
from rules.intel import recording
from rules.intel.box import COLOURS, DECISIVE, INTEL, Intel, count, has_colour
from rules.intel.builder import StepBuilder
from rules.intel.referee.model import Play, card_names, play_name
from rules.intel.state import RecordChange

Builder = StepBuilder[State]
ON_PENDING = ("decode", "intercept", "mislead", "swap", "move", "replace", "search", "turn_up", "close")


def _say(builder: Builder, play: Play, code: str, entry: str | None = None, **args: Argument) -> None:
    state = builder.state
    seats = {"who": play.by, **({"whom": play.target} if play.target else {})}
    about = {"name": play_name(state.box, play), **seats, **args}
    tell(builder, code, "community", entry or usage.entry_of(state, play), **about)


def _target(play: Play) -> SeatId:
    return play.target or play.by


def _change_flight(builder: Builder, **changes: object) -> None:
    assert builder.state.flight
    builder.set(flight=builder.state.flight.but(**changes))


def kinds_held(state: State, seat: SeatId, wanted: str) -> list[Intel]:
    """One-colour cards first."""
    return [each for each in INTEL if has_colour(each, wanted) and each in state.player(seat).intel]


def _picked(builder: Builder, play: Play, seat: SeatId, wanted: str) -> Intel:
    kinds = kinds_held(builder.state, seat, wanted)
    return next((each for each in kinds if each == play.option), kinds[0])


def _by_hand(code: str) -> Callable[[Builder, Play], None]:
    return lambda builder, play: _say(builder, play, code)


def _bribe(builder: Builder, play: Play) -> None:
    _say(builder, play, "bribed")
    for colour in COLOURS:
        if count(builder.state.player(_target(play)).intel, colour) + 1 >= DECISIVE:
            _say(builder, play, "bribe_is_capped", "capped", intel=colour)
    mark(builder, bribe=play)


def _clarify(builder: Builder, play: Play) -> None:
    seat = _target(play)
    intel = _picked(builder, play, seat, "black")
    _say(builder, play, "clarified" if intel == "black" else "clarified_whole", intel=intel)
    if builder.state.open_book and seat in builder.state.dying and seat not in builder.state.unsaved:
        while builder.state.rescuing not in (seat, None):
            settling.no_rescue(builder, NoRescue(seat=builder.state.rescuing))
    if builder.state.rescuing == seat:
        settling.rescue(builder, Rescue(seat=seat, intel=intel, by=play.by))
        if builder.state.rescuing == seat:
            tell(builder, "still_dying", "community", "rescue-again", who=play.by, whom=seat)
    else:
        recording.enter(builder, RecordChange(kind="burn", seat=seat, remove=(intel,)))


def _decode(builder: Builder, play: Play) -> None:
    flight = builder.state.flight
    _say(builder, play, "decoded_in_vain" if flight and flight.face_up else "decoded")


def _intercept(builder: Builder, play: Play) -> None:
    flight = builder.state.flight
    assert flight
    _say(builder, play, "intercepted")  # true wherever it was, which Ask may not have been told
    if flight.at == play.by:
        _say(builder, play, "intercepted_in_place")
    if flight.sender == play.by:
        _say(builder, play, "sender_may_intercept", "sender-intercept")
    _change_flight(builder, at=play.by)


def _move(builder: Builder, play: Play) -> None:
    _say(builder, play, "moved")
    _change_flight(builder, at=_target(play))


def _swap(builder: Builder, play: Play) -> None:
    _say(builder, play, "swapped")
    _change_flight(builder, face_up=False)


def _replace(builder: Builder, play: Play) -> None:
    _say(builder, play, "replaced")
    _change_flight(builder, at=_target(play), face_up=True)


def _take_away(builder: Builder, play: Play) -> None:
    _say(builder, play, "intel_gone", "pending-gone")
    travel.end_flight(builder)


def _as_it_fell(builder: Builder, play: Play) -> None:
    """A play whose effect on the pending intel the players have told the app."""
    option = usage.option_of(builder.state, play) if builder.state.flight else None
    if option in ("intel_gone", "two_colour"):
        return _take_away(builder, play)
    if option in ("pure_true", "pure_black"):
        _change_flight(builder, face_up=True)
    if option in ("intel_moves", "pure_black"):
        return _move(builder, play)
    return _intercept(builder, play) if option == "pure_true" else _say(builder, play, "by_hand")


def _close(builder: Builder, play: Play) -> None:
    _say(builder, play, "closed")
    _change_flight(builder, closed=True, capped=True)


def _order(builder: Builder, play: Play) -> None:
    _say(builder, play, "ordered")
    mark(builder, sender=_target(play))
    builder.set(phase="send")


def _feint(builder: Builder, play: Play) -> None:
    intel = _picked(builder, play, play.by, "true")
    _say(builder, play, "feinted", intel=intel)
    mark(builder, sender=play.by, face_up=True)
    builder.set(phase="send")
    recording.enter(builder, RecordChange(kind="burn", seat=play.by, remove=(intel,)))


def _limit(builder: Builder, field: str, value: str) -> None:
    mark(builder, **{field: tuple(dict.fromkeys((*getattr(builder.state.this_turn, field), value)))})


def _lure(builder: Builder, play: Play) -> None:
    lost = usage.option_of(builder.state, play)
    assert lost
    _say(builder, play, lost)
    if play.option != lost:
        tell(builder, "lure_assumed", "reading", "lure")
    _limit(builder, lost, _target(play))


def _confine(builder: Builder, play: Play) -> None:
    if usage.option_of(builder.state, play) == "gave_cards":
        return _say(builder, play, "gave_cards")
    _limit(builder, "no_cards", _target(play))
    _limit(builder, "no_skills", _target(play))
    return _say(builder, play, "confined")


def _disarm(builder: Builder, play: Play) -> None:
    _say(builder, play, "no_skills")
    _limit(builder, "no_skills", _target(play))


def _ban(builder: Builder, play: Play) -> None:
    names = card_names(builder.state.box)
    card = "swap" if usage.effect_of(builder.state, play) == "ban_swap" else play.option
    if card is None or card not in names:
        return _say(builder, play, "by_hand")
    _limit(builder, "banned", card)
    return _say(builder, play, "card_banned", card=names[card])


def _bar(builder: Builder, play: Play) -> None:
    _say(builder, play, "barred")
    _limit(builder, "barred", _target(play))


EFFECTS: dict[str | None, Callable[[Builder, Play], None]] = {
    "probe": _by_hand("probed"),
    "threaten": _by_hand("threatened"),
    "bribe": _bribe,
    "balance": _by_hand("balanced"),
    "clarify": _clarify,
    "decode": _decode,
    "intercept": _intercept,
    "mislead": _move,
    "swap": _swap,
    "order": _order,
    "upheaval": _by_hand("upheaval"),
    "lure": _lure,
    "feint": _feint,
    "move": _move,
    "replace": _replace,
    "search": _as_it_fell,
    "turn_up": _as_it_fell,
    "close": _close,
    "ban_swap": _ban,
    "ban_card": _ban,
    "bar_seat": _bar,
    "confine": _confine,
    "disarm": _disarm,
    "by_hand": _by_hand("by_hand"),
    None: _as_it_fell,
}


def _has_nothing_to_act_on(state: State, play: Play, effect: str | None) -> bool:
    """Only a play that the table has let through can find this."""
    if effect == "clarify":
        return not kinds_held(state, _target(play), "black")
    if effect in ("feint", "order"):
        return state.flight is not None or (effect == "feint" and not kinds_held(state, play.by, "true"))
    return effect in ON_PENDING and state.flight is None


def take_effect(builder: Builder, play: Play) -> bool:
    state, effect = builder.state, usage.effect_of(builder.state, play)
    if effect in ("probe", "threaten") and (guard := skills.immunity(state, play.by, _target(play))):
        _say(builder, play, "nullified", state.box.owner(guard.skill.id).id, skill=guard.skill.name)
        return False
    if _has_nothing_to_act_on(state, play, effect):
        tell(
            builder, "nothing_to_act_on", "reading", "no-stack", who=play.by, name=play_name(state.box, play)
        )
        return False
    EFFECTS[effect](builder, play)
    return True
