"""Intel that a card or a skill moves, and that the table has yet to enter."""

from collections.abc import Sequence

from rules.core.model import SeatId
from rules.intel.box import Effect, Whom, count, kinds_among, makes_three, share_a_colour
from rules.intel.play import Moved, OpenEffect, Play, printed_usage
from rules.intel.state import State
from rules.intel.step import StepBuilder
from rules.intel.tracking import turns

WITH_NO_RECEIPT: dict[Whom, Whom] = {"receiver": "target", "sender": "another"}


def _at_receipt(state: State, play: Play, whom: Whom) -> list[SeatId]:
    """The seats that `whom` names by the last receipt, if that is known and could have set the skill off."""
    last = turns.resumable(state)
    card = state.this_turn.received or (last.this_turn.received if last else None)
    if not (play.skill and card and card.giver and card.taker):
        return []
    roles = (((on.by, card.giver), (on.at, card.taker)) for on in state.box.skill(play.skill).triggers)
    if not any(all(seat == play.by for role, seat in each if role == "self") for each in roles):
        return []
    others = [each for each in state.living_after(card.giver) if each != card.giver]
    named = {
        "sender": [card.giver],
        "receiver": [card.taker],
        "sender_or_receiver": [card.giver, card.taker],
        "sender_or_neighbour": [card.giver, *others[:1], *others[-1:]],
    }
    return named.get(whom, [])


def _seats(state: State, play: Play, whom: Whom, among: Sequence[SeatId]) -> tuple[SeatId, ...]:
    living = state.living_from(play.by)
    if known := _at_receipt(state, play, whom):
        return tuple(each for each in living if each in known)
    named = {
        "self": [play.by],  # who may have just died
        "target": [each for each in living if each in among or not among],
        "another": [each for each in living if each != play.by],
        "current": [each for each in living if each == state.turn],
    }
    return tuple(named.get(WITH_NO_RECEIPT.get(whom, whom), living))


def parts_of(state: State, play: Play, effect: Effect, among: Sequence[SeatId] = ()) -> list[OpenEffect]:
    """With no target, the first card entered names one: any of `among`, or else anyone."""
    if play.target:
        among = [play.target]
    elif not among and printed_usage(state.box, play).target == "another":
        among = _seats(state, play, "another", ())
    steps = [effect]
    if effect.do == "swap":
        steps = [effect.but(do="move", intel="any"), effect.but(do="move", at="self", to=effect.at)]
    return [
        OpenEffect(
            id=0,
            by=play.by,
            skill=play.skill,
            card=None if play.skill else play.card,
            effect=each,
            seats=_seats(state, play, each.at, among),
            takers=_seats(state, play, each.to, among),
        )
        for each in steps
    ]


def open_seats(state: State, opened: OpenEffect) -> list[SeatId]:
    """Unless it goes round in order, the choice is the players'."""
    effect = opened.effect
    gives_own = effect.at == "self" and effect.do == "move"  # even in death
    seats = [seat for seat in opened.seats if gives_own or state.player(seat).alive]
    return seats[:1] if effect.at == "each" else seats


def _is_within_caps(state: State, effect: Effect, card: Moved, earlier: Sequence[Moved]) -> bool:
    held = state.player(card.taker or card.seat).intel
    if effect.per_seat and sum(each.seat == card.seat for each in earlier) >= effect.per_seat:
        return False
    match effect.cap:
        case "no_third":
            return not makes_three(held, card.intel)
        case "new_colour":
            return not any(share_a_colour(each, card.intel) for each in held)
        case "unlike":
            return not any(share_a_colour(each.intel, card.intel) for each in earlier)
        case "keep_true":
            return count(held, "true") > count((card.intel,), "true")
    return True


def next_cards(state: State, opened: OpenEffect, earlier: Sequence[Moved] = ()) -> list[Moved]:
    """Each thing that the effect could do next, after the `earlier` cards of its own."""
    effect, cards = opened.effect, list[Moved]()
    for seat in open_seats(state, opened) if effect.count else ():
        if effect.do == "place":
            cards += (Moved(intel=each, taker=seat) for each in kinds_among(state.box.intel, effect.intel))
            continue
        takers = [each for each in opened.takers or (opened.by,) if each != seat and state.player(each).alive]
        for intel in kinds_among(state.player(seat).intel, effect.intel):
            taken = Moved(intel=intel, giver=seat)
            cards += (taken.but(taker=each) for each in takers) if effect.do == "move" else [taken]
    return [each for each in cards if _is_within_caps(state, effect, each, earlier)]


def ticked(opened: OpenEffect, seat: SeatId) -> OpenEffect:
    """What is left of it after one card at this seat."""
    effect = opened.effect
    if effect.at == "each" or effect.per_seat == 1:
        return opened.but(seats=tuple(each for each in opened.seats if each != seat))
    seats = (seat,) if effect.at == "target" else opened.seats
    return opened.but(effect=effect.but(count=effect.count - 1), seats=seats)


def tick_off(builder: StepBuilder, effect_id: int | None, seat: SeatId) -> None:
    """One card of that effect has been entered. Any effect that has nothing left to do is closed."""
    state, left = builder.state, []
    for each in state.open_effects:
        if each.id == effect_id:
            each = ticked(each, seat)
        if next_cards(state, each) if each.id == effect_id else open_seats(state, each):
            left.append(each)
    builder.set(open_effects=tuple(left))
