"""The stage during a game. A slot records intel, or puts it right, and a name opens its seat."""

import flet as ft

from companion.games.intel.screens import dock
from companion.games.intel.screens.face import faces
from companion.games.intel.screens.history import correcting
from companion.games.intel.screens.seat import open_sheet
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.screens.sheets.senders import record
from companion.games.intel.screens.table_screen import layout, middle, seating, slots, tiles
from companion.ui import kit
from companion.ui.ui import CURRENT, Ui
from rules.core.model import SeatId
from rules.intel.box import Colour
from rules.intel.commands import RecordIntel
from rules.intel.deliveries import whole
from rules.intel.state import Delivery
from rules.intel.tracking.corrections import UNLISTED
from rules.intel.view import Public


def draw(ui: Ui) -> ft.Control:
    public = public_of(ui)
    plan, order = seating.on_page(ui, [each.seat for each in public.seats])
    seats = faces(ui.t, parts_of(ui), ui.sight.names, public)
    taps = slots.Taps(
        open_sheet,
        _record if ui.sight.acts and public.stage == "playing" else None,
        _correct if correcting.is_allowed(ui) else None,
    )
    rows = kit.column(*dock.on_stage(ui, public), gap=6)
    return layout.draw(
        ui,
        plan,
        [tiles.draw(ui.t, plan, seats[seat], taps) for seat in order],
        middle.draw(ui, public, *plan.middle.divided(plan.unit)[2:]),
        ft.Container(rows, alignment=ft.Alignment.BOTTOM_CENTER),
    )


def _record(seat: SeatId, colour: Colour) -> None:
    ui = CURRENT.get()
    public = public_of(ui)
    record(ui, RecordIntel(seat=seat, intel=colour, sender=public.sender, turn_number=public.turn_number))


def _correct(seat: SeatId, colour: Colour, place: int) -> None:
    ui = CURRENT.get()
    correcting.start(ui, _card_in(public_of(ui), seat, colour, place))


def _card_in(public: Public, seat: SeatId, colour: Colour, place: int) -> Delivery:
    """Like cards lie in the order of their arrival. With the history off, only the colour is known."""
    row, known = slots.in_row(public.seat(seat).intel, colour), public.deliveries or ()
    intel = row[place]
    alike = [each for each in known if (each.to, each.intel, each.gone) == (seat, intel, False)]
    card = whole(known, alike[row[:place].count(intel)].id) if alike else None
    return card or Delivery(id=UNLISTED, to=seat, intel=intel)
