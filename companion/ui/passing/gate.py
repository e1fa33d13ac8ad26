"""What the screen shows between two players: no secret, and whose turn it is to take it."""

from collections.abc import Sequence

import flet as ft

from companion.access.sight import Chair
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId

LEFT, NEXT, PIN = "pass-left", "pass-next", "pass-pin"


def begin(ui: Ui) -> None:
    ui.access.begin_pass()
    ui.close_all()


def has_been_left(ui: Ui) -> bool:
    return ui.memory.get(LEFT) == ui.sight.round


def next_up(ui: Ui, waiting: Sequence[SeatId]) -> SeatId:
    """Round the table, unless someone has been picked to go first."""
    round_id, seat = ui.memory.get(NEXT, (None, None))
    return seat if round_id == ui.sight.round and seat in waiting else waiting[0]


def _pin_field(ui: Ui, chair: Chair) -> kit.Field | None:
    if not chair.has_pin:
        return None
    if ui.memory.get(PIN, (None,))[0] != chair.seat:
        ui.memory[PIN] = chair.seat, kit.Field()
    field: kit.Field = ui.memory[PIN][1]
    return field


def page(ui: Ui, waiting: Sequence[SeatId], everyone: int, advice: str = "") -> Panel | None:
    """Its buttons keep clear of the bottom, where the last player's finger has just been."""
    t, sight = ui.t, ui.sight
    if (chair := sight.chair(next_up(ui, waiting))) is None:
        return None
    field = _pin_field(ui, chair)

    def take() -> None:
        ui.memory.pop(PIN, None)  # the digits are hidden, so a refused PIN can't be mended
        ui.access.begin_pass()
        ui.access.lend(chair.seat, field.value if field else "")
        ui.toast = None

    def leave() -> None:
        ui.memory[LEFT] = sight.round
        ui.access.take_back()

    def pick(seat: SeatId) -> None:
        ui.memory[NEXT] = sight.round, seat
        ui.close()

    def others(ui: Ui) -> Panel:
        names = [(seat, ui.name(seat)) for seat in waiting]
        return Panel(t("pass.other"), [kit.choice(names, chair.seat, pick, across=3)])

    if field:
        field.submit = take
    owner = sight.own_seat and ui.name(sight.own_seat)
    way_out = t("pass.give_back", name=owner) if owner else t("pass.leave")
    body = [
        _envelope(
            ui, chair.name, t("pass.progress", done=everyone - len(waiting), count=everyone), not field
        ),
        field and kit.text_field(field, t("people.pin"), focus=True, digits=True),
        kit.button(
            t("pass.i_am", name=chair.name),
            take,
            tone="primary",
            size=theme.TITLE,
            height=60,
            key=ui.aim("i-am", chair.seat),
        ),
        kit.row(
            len(waiting) > 1
            and kit.button(
                t("pass.other"), harmless(lambda: ui.open(others)), tone="dim", key="other", expand=True
            ),
            kit.button(way_out, leave, tone="dim", key="leave-pass", expand=True),
        ),
        bool(advice) and kit.hint(advice, centre=True),
    ]
    return Panel("", kit.present(body), page=True, subject=f"gate-{chair.seat}")


def _envelope(ui: Ui, name: str, progress: str, tall: bool) -> ft.Control:
    """A short one leaves room for the keyboard."""
    t = ui.t
    top = kit.row(
        kit.text(progress, theme.LABEL, theme.PAPER_FADED, expand=True),
        kit.stamp(t("door.stamp"), theme.LABEL),
    )
    words = kit.column(
        kit.text(t("pass.hand_to"), theme.BODY, theme.PAPER_FADED, centre=True),
        kit.name(name, theme.DISPLAY, theme.PAPER_INK, 270),
        tall and kit.text(t("pass.eyes_only"), theme.LABEL, theme.PAPER_FADED, centre=True),
    )
    middle = ft.Container(words, height=210 if tall else 84, alignment=kit.CENTRE)
    return kit.card(top, ft.Container(height=1, bgcolor=theme.PAPER_FADED), middle, colour=theme.PAPER)
