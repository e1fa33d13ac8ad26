"""Just after the deal, a phone has one thing on it. Looking is no step, so no other screen learns of it."""

import asyncio

import flet as ft

from companion.games.intel.screens.shared.pieces import public_of, secret_of
from companion.games.intel.screens.sheets import secrets
from companion.games.intel.screens.sheets.pass_progress import has_begun
from companion.ui import kit, panels, theme
from companion.ui.doubts import harmless
from companion.ui.player_colours import player_colours
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui

LOOK_SECONDS = 0.4  # anything shorter was a tap, which shows nothing
PRESS = "first-look-press"  # in `ui.memory`
COVER, PAD = "first-look", 76


def _note_look(ui: Ui) -> None:
    ui.access.first_looks[ui.sight.me] = ui.sight.round


def _is_due(ui: Ui) -> bool:
    """Once play has begun or the table asks something, the board matters more, and it has the same button."""
    public, secret, sight = public_of(ui), secret_of(ui), ui.sight
    if not (secret and secret.identity) or ui.access.first_looks.get(secret.seat) == sight.round:
        return False
    if public.stage == "choosing" or ui.is_stage or sight.borrowed or ui.access.is_demo:
        return False
    is_busy = public.flight or public.stack or public.pending or public.claims
    if public.stage != "playing" or public.seat(secret.seat).looked or is_busy or has_begun(public):
        _note_look(ui)  # or an undo would bring the page back
        return False
    return screens_of(ui).question(ui) is None


def page(ui: Ui) -> Panel | None:
    """It stays for as long as it is held, whatever the table does meanwhile."""
    if not ((ui.holding and ui.memory.get(secrets.HELD) == COVER) or _is_due(ui)):
        return None
    leave = kit.button(
        ui.t("fs.first_look.to_table"),
        harmless(lambda: _note_look(ui)),
        tone="quiet",
        size=theme.LABEL,
        key="to-table",
    )
    sensor = secrets.hold_sensor(ui, _cover(ui), COVER, 1, harmless(lambda: _press(ui)))
    whole = ft.Column([sensor, leave], spacing=0, horizontal_alignment=panels.STRETCH)
    inset = ft.Padding(theme.MARGIN, theme.MARGIN, theme.MARGIN, 0)
    return panels.WholePage("", [ft.Container(whole, padding=inset)], subject=COVER)


def _press(ui: Ui) -> None:
    press = ui.memory[PRESS] = ui.sight.round, object()

    def count_if_held() -> None:
        if ui.holding and ui.memory[PRESS] is press:
            _note_look(ui)

    asyncio.get_running_loop().call_later(LOOK_SECONDS, count_if_held)


def _cover(ui: Ui) -> ft.Control:
    t, me = ui.t, ui.sight.me or ""
    colour = player_colours(seat.seat for seat in public_of(ui).seats)[me]
    has_tapped = ui.memory.get(PRESS, (None,))[0] == ui.sight.round
    width = panels.room(ui)[0] * (0.45 if ui.is_wide else 1) - 4 * theme.MARGIN
    addressee = kit.column(
        kit.stamp(t("door.stamp"), theme.HEADLINE, theme.ALERT),
        ft.Container(height=theme.GAP),
        kit.name(ui.name(me), theme.DISPLAY, colour.bright, width),
        kit.text(t("fs.first_look.dealt"), colour=theme.FADED, centre=True),
        centre=True,
        expand=2,
    )
    pad = ft.Container(
        ft.Icon(ft.Icons.FINGERPRINT, size=PAD * 0.7, color=theme.STAMP),
        width=PAD,
        height=PAD,
        bgcolor=theme.PAPER,
        border_radius=PAD,
    )
    advice = t("fs.first_look.keep_holding" if has_tapped else "fs.first_look.shield")
    thumb = kit.column(
        kit.title(t("fs.first_look.hold"), centre=True),
        kit.text(advice, theme.LABEL, theme.GOLD if has_tapped else theme.FADED, centre=True),
        pad,
        centre=True,
        expand=3 if ui.is_wide else None,
    )
    both: list[ft.Control] = [addressee, thumb]
    return ft.Container(
        ft.Row(both) if ui.is_wide else ft.Column(both, horizontal_alignment=panels.STRETCH),
        padding=theme.MARGIN,
        bgcolor=theme.DESK,
        border=ft.Border.all(1, theme.RULE),
        border_radius=8,
    )
