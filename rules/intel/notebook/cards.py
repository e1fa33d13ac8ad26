"""Where the identity cards are, and which one seat has seen. Each goes by the seat it was dealt to."""

from typing import NamedTuple

from rules.core.model import SeatId
from rules.core.notebook import Witness
from rules.intel.box import Identity
from rules.intel.view import Public, SeatView, Secret, View


class Cards(NamedTuple):
    held: dict[SeatId, SeatId]  # a seat whose identity was taken holds none
    seen: dict[SeatId, Identity]
    is_traced: bool = True  # False if a card has moved and the record doesn't say where to

    def known(self, seat: SeatId) -> Identity | None:
        return self.seen.get(self.held.get(seat, ""))


def without_identity(public: Public) -> set[SeatId]:
    return {each.seat for each in public.seats if each.revealed and each.identity is None}


def _visible(view: View, held: dict[SeatId, SeatId]) -> dict[SeatId, Identity]:
    seats: tuple[SeatView | Secret, ...] = (*view.public.seats, *([view.secret] if view.secret else []))
    shown = {each.dealt_to: each.identity for each in (view.secret.seen if view.secret else ())}
    return shown | {held[each.seat]: each.identity for each in seats if each.identity and each.seat in held}


def _heir(before: Public, after: Public, seat: SeatId) -> SeatId | None:
    offered = (each.offer.seat for each in before.pending if each.seat == seat and each.offer)
    return next((each.heir for each in after.handovers if each.dead == seat), next(offered, None))


def _inheritances(view: View) -> int:
    return len(without_identity(view.public))


def cards_of(view: View, witness: Witness) -> Cards:
    """The present view says it all, but for the steps at which an identity was inherited."""
    held = {each.seat: each.seat for each in view.public.seats}
    seen: dict[SeatId, Identity] = {}
    emptied = without_identity(view.public)
    steps = (witness.views_around(_inheritances, index + 1) for index in range(len(emptied)))
    for before, after in filter(None, steps):
        seen |= _visible(before, held)
        for seat in without_identity(after.public) - without_identity(before.public):
            if seat in held and (heir := _heir(before.public, after.public, seat)):
                held[heir] = held.pop(seat)
    is_traced = emptied.isdisjoint(held)
    held = {seat: card for seat, card in held.items() if seat not in emptied}
    return Cards(held, seen | _visible(view, held), is_traced)
