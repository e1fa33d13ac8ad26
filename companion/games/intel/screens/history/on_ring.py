"""The board's button that opens the picture of who has sent what."""

import flet as ft

from companion.games.intel.screens.history import ink
from companion.games.intel.screens.history.page import History
from companion.games.intel.screens.shared.pieces import public_of
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.ui import Ui


@part
def button(ui: Ui, **place: float) -> ft.Control:
    icon = ink.image(
        30,
        22,
        [
            ink.arrow("red", [3 + 8j, 8 + 3j, 14 + 3j, 21 + 5j], 1.5, ink.ON_DESK),
            ink.arrow("blue", [27 + 14j, 22 + 19j, 16 + 19j, 9 + 17j], 1.5, ink.ON_DESK),
        ],
    )
    label = kit.close_set(ui.t("fs.history.open"), theme.SMALL, no_wrap=True)
    spoken = kit.spoken(ui.t("fs.history.title"), kit.column(icon, label, gap=2, centre=True))
    tone: kit.Tone = "dim" if place else "quiet"
    opens = kit.pressable(spoken, harmless(lambda: ui.open(History())), "history", tone=tone)
    return kit.keyed("to-history", opens, width=theme.TOUCH, height=theme.TOUCH, **place)


def marks(ui: Ui) -> list[ft.Control]:
    """In a corner of the ring that no table size uses, so it is there whatever the middle shows."""
    public = public_of(ui)
    return [] if public.deliveries is None or public.stage == "choosing" else [button(ui, right=4, bottom=6)]
