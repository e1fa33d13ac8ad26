"""Intel that a card or a skill moves, and that the table has yet to enter."""

from collections.abc import Sequence

from rules.core.model import SeatId
from rules.intel.box import INTEL, Effect, Intel, kinds_among
from rules.intel.play import OpenEffect
from rules.intel.state import State
from rules.intel.step import StepBuilder


def open_seats(state: State, opened: OpenEffect) -> list[SeatId]:
    """Unless it goes round in order, the choice is the players'."""
    living = [seat for seat in opened.seats if state.player(seat).alive]
    return living[:1] if opened.goes_round else living


def cards_for(effect: Effect, held: Sequence[Intel]) -> list[Intel]:
    """The kinds of intel that an effect could place on, or take from, a seat that holds these."""
    return kinds_among(INTEL if effect.do == "place" else held, effect.intel)


def tick_off(builder: StepBuilder, effect_id: int | None, seat: SeatId) -> None:
    """One card of that effect has been entered. Any effect that has nothing left to do is closed."""
    left = []
    for each in builder.state.open_effects:
        if each.id == effect_id and each.goes_round:
            each = each.but(seats=tuple(other for other in each.seats if other != seat))
        elif each.id == effect_id:
            seats = (seat,) if each.effect.at == "target" else each.seats
            has_more = any(cards_for(each.effect, builder.state.player(other).intel) for other in seats)
            each = each.but(
                effect=each.effect.but(count=each.effect.count - 1 if has_more else 0), seats=seats
            )
        if each.effect.count and open_seats(builder.state, each):
            left.append(each)
    builder.set(open_effects=tuple(left))
