"""The game as a whole: the ring, what lies in its middle, and the phases under it."""

import functools

import flet as ft

from companion.games.intel.screens import dock, phases, seat, turn
from companion.games.intel.screens.history import forgotten, on_ring
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import notice_button, public_of
from companion.games.intel.screens.sheets import choosing, ending, questions, setup, skills
from companion.text import Text
from companion.ui import kit, ring, stage
from companion.ui.doubts import harmless
from companion.ui.events import shared
from companion.ui.ui import CURRENT, Ui
from rules.intel.view import Public


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    public = public_of(ui)
    across, down = stage.WIDE_RING_ROOM if width > height else stage.RING_ROOM
    least = (across, down + phases.HEIGHT * (public.stage == "playing"))
    return stage.draw(ui, width, height, functools.partial(_table, ui), dock.rows(ui, public), least=least)


def _table(ui: Ui, width: float, height: float) -> ft.Control:
    public = public_of(ui)
    strip = public.stage == "playing" and phases.strip(ui, public)
    shape = ring.Ring(width, height - phases.HEIGHT * bool(strip), seat.WIDTH, seat.HEIGHT)
    faces = seat.faces(ui.t, parts_of(ui), ui.sight.names, public)
    seats = [faces[each] for each in ring.from_my_chair(list(faces), ui.sight.me)]
    table = ring.draw(shape, seats, _middle(ui, public, shape.middle[1]), *on_ring.marks(ui, shape))
    return kit.column(table, strip, gap=0)


def _middle(ui: Ui, public: Public, height: float) -> ft.Control:
    if public.stage == "choosing":
        return choosing.middle(ui, public)
    if public.stage != "playing":
        return ending.middle(ui, public)
    parts, notice = parts_of(ui), _notice(ui, public)
    if middle := parts.middle(ui, height - 50 * bool(notice)):
        return kit.column(middle, notice, gap=4)
    own = parts.under_turn(ui)
    below = ((height > 200 or not notice) and own) if own else turn.other_turn(ui, public)
    # A column of their own, so that a tap is doubted when one takes another's place.
    buttons = kit.column(below, notice, gap=6, centre=not own, key="below")
    return kit.column(turn.whose(ui, public), buttons, gap=6)


def _notice(ui: Ui, public: Public) -> ft.Control | None:
    """The most pressing one."""
    if public.pending:
        pending = public.pending[0]
        label = ui.t("pending", what=ui.sentence(pending.what))
        return notice_button(ui, label, functools.partial(questions.pending_panel, pending.id))
    if public.claims:
        label = ui.t("note.fs.claimed", who=ui.name(public.claims[0]))
        return notice_button(ui, label, functools.partial(questions.claim_panel, public.claims[0]))
    is_new = public.turn_shown == 1 and not (public.known_phase or public.sends)
    if public.open_effects:
        return skills.summary(ui)
    notice = parts_of(ui).notice(ui) or skills.of_the_dead(ui)
    return notice or (_setup(ui.t) if is_new else forgotten.offer(ui))


@shared
def _setup(t: Text) -> ft.Control:
    return kit.button(
        t("fs.setup.title"), harmless(lambda: CURRENT.get().open(setup.sheet)), tone="dim", size=13
    )
