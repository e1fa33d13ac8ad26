"""What each card does as the stack resolves. One whose target or condition has gone does nothing."""

from rules.core.model import SeatId
from rules.intel.box import count
from rules.intel.play import Flight, Play, effects_of, play_name, printed_usage
from rules.intel.referee import effects, travel, triggers
from rules.intel.referee.resolution import Handler, Resolution, saying
from rules.intel.step import StepBuilder
from rules.zailin import usage

OUTLIVE_THEIR_PLAYER = ("counter", "discord", "burn")
PLAYED_TWICE = {"intercept": "two-intercepts", "swap": "two-swaps"}  # lookup entries


def fizzles(resolution: Resolution, play: Play) -> bool:
    state, flight, mover = resolution.state, resolution.state.flight, resolution.mover
    needed = (None if play.card in OUTLIVE_THEIR_PLAYER else play.by, play.target)
    moment = printed_usage(state.box, play).moment
    if any(seat and not state.player(seat).alive for seat in needed):
        resolution.say("fs.seat_is_gone", play, "fizzle", "reading")
    elif moment in ("arrival", "acceptance", "travelling") and flight is None:
        resolution.say("fs.no_intel_left", play, "fizzle")
    elif play.skill and state.box.skill(play.skill).follows_intel:
        return False
    elif moment in ("arrival", "acceptance") and mover:
        entry = PLAYED_TWICE.get(play.card or "", "fizzle") if play.card == mover.card else "fizzle"
        resolution.say("zl.intel_moved", play, entry, whom=mover.by, aimed=play_name(state.box, mover))
    elif moment == "acceptance" and flight and not flight.accepted:
        resolution.say("zl.acceptance_gone", play, "fizzle")
    else:
        return False
    return True


def say_if_forced(builder: StepBuilder) -> None:
    flight = builder.state.flight
    if flight and (reason := travel.why_must_accept(builder.state, flight)):
        builder.notes.append(reason.note)


def _arrive(resolution: Resolution, flight: Flight) -> bool:
    travel.arrive(resolution.builder, flight)
    say_if_forced(resolution.builder)
    return True


# Hands, which the app doesn't see


def _order(resolution: Resolution, play: Play) -> bool:
    if resolution.has_worked("order"):
        return resolution.failed("zl.order_void", play, "two-orders")
    return resolution.by_hand(play) if play.skill else resolution.done("zl.ordered", play)


def _reinforce(resolution: Resolution, play: Play) -> bool:
    return resolution.done("zl.draws", play, count=1 + count(resolution.state.player(play.by).intel, "black"))


def _dossier(resolution: Resolution, play: Play) -> bool:
    held = usage.true_on_table(resolution.state)
    if held < usage.DOSSIER_NEEDS:
        return resolution.failed("zl.dossier_failed", play, "dossier-count", count=held)
    return resolution.done("zl.draws", play, count=3 if held >= usage.DOSSIER_DRAWS_MORE else 2)


# The stack, and intel on the table


def _discord(resolution: Resolution, play: Play) -> bool:
    stack, aim = resolution.stack, play.aim
    if aim is None or aim in resolution.cancelled or stack[aim].target in (None, play.target):
        return resolution.failed("zl.nothing_to_redirect", play, "fizzle")
    stack[aim] = stack[aim].but(target=play.target)
    return resolution.done("zl.redirected", play, aimed=play_name(resolution.state.box, stack[aim]))


def burn(resolution: Resolution, play: Play) -> bool:
    seat, kinds = usage.burnt_seat(resolution.state.box, play), usage.burnable(resolution.state, play)
    if seat is None and play.skill:
        effects.await_cards(resolution.builder, play)
        return resolution.done("zl.burn_whose", play)
    if seat is None or not kinds:
        return resolution.failed("zl.nothing_to_burn", play, "fizzle", whom=seat or play.by)
    resolution.state.require_settled(seat)
    if len(kinds) > 1 and play.skill:
        effects.await_cards(resolution.builder, play, effects_of(resolution.state.box, play)[:1])
        return resolution.done("zl.burn_which", play, whom=seat)
    resolution.burn(seat, kinds[0])
    resolution.say("zl.burnt", play, whom=seat, intel=kinds[0])
    if play.skill:
        announce_burn(resolution.builder, play.by, seat)
    return True


def announce_burn(builder: StepBuilder, by: SeatId | None, seat: SeatId) -> None:
    """Whatever burns intel sets off what the card does."""
    triggers.announce(builder, triggers.Event("effect", by, seat, "burn"))


# Travelling intel


def _lock(resolution: Resolution, play: Play) -> bool:
    resolution.builder.set(locked=tuple(dict.fromkeys((*resolution.state.locked, play.target))))
    return resolution.done("fs.locked", play)


def _decode(resolution: Resolution, play: Play) -> bool:
    if resolution.flight.face_up or resolution.flight.taken:
        return resolution.failed("zl.nothing_to_decode", play, "fizzle")
    if play.skill is None:
        return resolution.done("zl.decoded", play)
    if any(each.option == "replaces_it" for each in resolution.worked):
        return resolution.failed("zl.intel_swapped", play)
    resolution.by_hand(play)
    if play.option == "turns_it_up":
        resolution.change_flight(face_up=True)
        resolution.say("zl.turned_intel_up", play)
    return True


def _divert(resolution: Resolution, play: Play) -> bool:
    resolution.say("zl.diverted_face_up" if play.skill else "zl.diverted", play)
    moved = resolution.flight.moved_to(play.target or play.by)
    return _arrive(resolution, moved.but(diverted_by=play.by, face_up=moved.face_up or bool(play.skill)))


def _swap(resolution: Resolution, play: Play) -> bool:
    fresh = travel.flight_from(resolution.state, "text", reverse=play.option == "clockwise")
    resolution.say("zl.swapped", play, whom=fresh.at)
    resolution.say("zl.old_card", play, None, "reading")
    return _arrive(resolution, fresh.but(replaced_by=play.by))


def _intercept(resolution: Resolution, play: Play) -> bool:
    resolution.say("zl.intercepted", play)
    may_decline = play.by not in resolution.state.locked
    if may_decline and resolution.flight.method == "direct":
        resolution.say("zl.may_return", play, "intercept-decline", "reading")
    elif may_decline:
        resolution.say("zl.may_decline", play, "intercept-decline", "community")
    return _arrive(resolution, resolution.flight.moved_to(play.by))


def _lure(resolution: Resolution, play: Play) -> bool:
    flight = resolution.flight
    if flight.at in resolution.state.locked or flight.diverted_by:
        resolution.say("zl.lured_anyway", play, "lock-lure", whom=flight.at)
    else:
        resolution.say("zl.lured", play, whom=flight.at)
    travel.pass_on(resolution.builder, flight)
    return True


EFFECTS: dict[str | None, Handler] = {
    "probe": saying("zl.probed"),
    "open_letter": saying("zl.letter"),
    "danger": saying("zl.danger"),
    "order": _order,
    "reinforce": _reinforce,
    "dossier": _dossier,
    "counter": Resolution.counter,
    "discord": _discord,
    "burn": burn,
    "lock": _lock,
    "decode": _decode,
    "divert": _divert,
    "swap": _swap,
    "intercept": _intercept,
    "lure": _lure,
}
