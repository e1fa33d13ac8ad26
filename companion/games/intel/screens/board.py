"""The game on a phone: the ring, what lies in its middle, and the phases under it."""

import functools

import flet as ft

from companion.games.intel.screens import dock, notices, phases, seat, turn
from companion.games.intel.screens.history import on_ring
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.screens.sheets import choosing, ending
from companion.games.intel.screens.table_screen import board as table_screen
from companion.ui import kit, ring, stage, theme
from companion.ui.ui import Ui
from rules.intel.view import Public

ROOMY_MIDDLE = 200  # the height that holds the turn, its advice and two buttons


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    if ui.is_stage:
        return table_screen.draw(ui)
    public = public_of(ui)
    rows = dock.rows(ui, public)
    if _has_buttons_beside(ui, public):
        both = kit.present([turn.other_turn(ui, public), notices.draw(ui, public)])
        halves = (ft.Container(each, expand=True) for each in both)
        rows = [kit.row(*halves, gap=6, height=theme.TOUCH, key="below"), *rows]
    least = ring.least_height(seat.HEIGHT, is_wide=ui.is_wide) + phases.HEIGHT
    return stage.draw(ui, width, height, functools.partial(_table, ui), rows, least_height=least)


def _has_buttons_beside(ui: Ui, public: Public) -> bool:
    """A phone on its side has no room for them in the ring, but some over its dock, unless Guide has that."""
    return ui.is_wide and public.stage == "playing" and not parts_of(ui).actions(ui)


def _table(ui: Ui, width: float, height: float) -> ft.Control:
    public = public_of(ui)
    strip = public.stage == "playing" and phases.strip(ui, public)
    shape = ring.fitted(width, height - phases.HEIGHT * bool(strip), seat.WIDTH, seat.HEIGHT)
    drawn = seat.drawn(ui.t, parts_of(ui), ui.sight.names, public, shape.seat_width)
    seats = [drawn[each] for each in ring.from_my_chair(list(drawn), ui.sight.me)]
    table = ring.draw(shape, seats, _middle(ui, public, *shape.middle), *on_ring.marks(ui))
    return kit.column(table, strip, gap=0)


def _middle(ui: Ui, public: Public, width: float, height: float) -> ft.Control:
    if public.stage == "choosing":
        return choosing.middle(ui, public)
    if public.stage != "playing":
        return ending.middle(ui, public, width)
    parts, is_beside = parts_of(ui), _has_buttons_beside(ui, public)
    notice = not is_beside and notices.draw(ui, public)
    if middle := parts.middle(ui, width, height - 50 * bool(notice)):
        return kit.column(middle, notice, gap=4)
    own, is_roomy = parts.under_turn(ui), height > ROOMY_MIDDLE
    below = ((is_roomy or not notice) and own) if own else not is_beside and turn.other_turn(ui, public)
    # A column of their own, so that a tap is doubted when one takes another's place.
    buttons = kit.column(below, notice, gap=6, centre=not own, key="below")
    return kit.column(
        turn.whose(ui, public, width, is_roomy, bool(notice)), buttons, gap=6 if is_roomy else 2
    )
