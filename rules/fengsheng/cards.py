"""What each card does as the stack resolves. Intel moves only once the stack is empty."""

from collections.abc import Sequence
from itertools import groupby

from rules.intel.box import Box, kinds_among
from rules.intel.play import Play, Resolved, card_of
from rules.intel.referee import effects, travel
from rules.intel.referee.resolution import Handler, Resolution, saying
from rules.intel.state import State


def resolution_order(stack: Sequence[Play]) -> list[int]:
    """Newest first, except that simultaneous 锁定 resolve in seat order (正常顺位)."""
    order = list(reversed(range(len(stack))))
    for _, batch in groupby(range(len(stack)), key=lambda index: stack[index].batch):
        locks = [index for index in batch if stack[index].card == "lock"]
        for slot, index in zip(sorted(order.index(i) for i in locks), locks, strict=True):
            order[slot] = index
    return order


def beaten(box: Box, resolved: Sequence[Resolved]) -> set[int]:
    """The 调虎离山 that took effect, only for a 锁定 or 截获 later in the same stack to undo them."""
    lures: list[Resolved] = []
    found: set[int] = set()
    for each in (each for each in resolved if each.outcome == "done"):
        card = card_of(box, each.play)
        if card == "lure":
            lures.append(each)
        elif card in ("lock", "intercept"):
            taker = each.play.target if card == "lock" else each.play.by
            found |= {lure.index for lure in lures if lure.play.target == taker}
    return found


def is_seat_gone(state: State, play: Play) -> bool:
    return any(seat and not state.player(seat).alive for seat in (play.by, play.target))


def fizzles(resolution: Resolution, play: Play) -> bool:
    state = resolution.state
    if is_seat_gone(state, play):
        resolution.say("fs.seat_is_gone", play, "death", "reading")
    elif state.flight is None and card_of(state.box, play) in ("lure", "intercept", "send_back", "decode"):
        resolution.say("fs.no_intel_left", play, None, "reading")
    else:
        return False
    return True


def _lock(resolution: Resolution, play: Play) -> bool:
    state = resolution.state
    lured = tuple(seat for seat in state.lured if seat != play.target)
    resolution.builder.set(locked=tuple(dict.fromkeys((*state.locked, play.target))), lured=lured)
    return resolution.done("fs.locked" if lured == state.lured else "fs.locked_and_unlured", play)


def _lure(resolution: Resolution, play: Play) -> bool:
    state = resolution.state
    if play.target in state.locked:
        return resolution.failed("fs.lure_meets_lock", play)
    if play.target == resolution.flight.interceptor:
        return resolution.failed("fs.lure_meets_interceptor", play)
    resolution.builder.set(lured=tuple(dict.fromkeys((*state.lured, play.target))))
    return resolution.done("fs.lured", play)


def _intercept(resolution: Resolution, play: Play) -> bool:
    if resolution.has_worked("intercept"):
        return resolution.failed("fs.intercept_void", play)
    resolution.change_flight(interceptor=play.by)
    return resolution.done(
        "fs.intercepted_though_lured" if play.by in resolution.state.lured else "fs.intercepted", play
    )


def _send_back(resolution: Resolution, play: Play) -> bool:
    if play.by in resolution.state.locked:
        return resolution.failed("fs.send_back_meets_lock", play)
    resolution.change_flight(direction=-resolution.flight.direction)
    return resolution.done("fs.sent_back", play)


def _burn(resolution: Resolution, play: Play) -> bool:
    seat = play.target or play.by
    resolution.state.require_settled(seat)
    kinds = kinds_among(resolution.state.player(seat).intel, "black")
    if not kinds:
        return resolution.failed("fs.nothing_to_burn", play, None, "reading")
    if len(kinds) > 1:
        # With two-colour intel it matters which card goes, and only the players know.
        effects.await_cards(resolution.builder, play)
        return resolution.done("fs.burn_which", play)
    resolution.burn(seat, kinds[0])
    return resolution.done("fs.burnt_black", play)


def _scatter(resolution: Resolution, play: Play) -> bool:
    effects.await_cards(resolution.builder, play)
    return resolution.done("fs.scattered", play)


EFFECTS: dict[str | None, Handler] = {
    "probe": saying("fs.probed"),
    "lock": _lock,
    "lure": _lure,
    "intercept": _intercept,
    "send_back": _send_back,
    "decode": saying("fs.decoded"),
    "burn": _burn,
    "counter": Resolution.counter,
    "scatter": _scatter,
}


def after_stack(resolution: Resolution) -> None:
    builder, state, flight = resolution.builder, resolution.state, resolution.state.flight
    if flight is None:
        return
    if taker := flight.interceptor:
        code = (
            "fs.goes_to_interceptor" if resolution.has_worked("intercept") else "fs.interceptor_must_accept"
        )
        builder.say(code, "community", "intercept", who=taker)
        if flight.at != taker:
            travel.arrive(builder, flight.but(at=taker))
    elif flight.at in state.locked:
        builder.say("fs.stays_locked", "community", "lock", who=flight.at)
    elif resolution.has_worked("send_back") or flight.at in state.lured:
        travel.pass_on(builder, flight)
    else:
        builder.say("fs.stays", "reading", "sending", who=flight.at)
