"""What to do with the real cards before the first turn."""

import flet as ft

from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import public_of, split_label
from companion.games.intel.screens.sheets import pass_progress
from companion.ui import kit, theme
from companion.ui.learning import open_lesson
from companion.ui.ui import Panel, Ui


def sheet(ui: Ui) -> Panel:
    t, public = ui.t, public_of(ui)
    characters = {"own": "own", "none": "none"}.get(public.options.characters, "offered")
    steps = [
        t("fs.setup.identities", split=split_label(t, public.split)),
        t(f"fs.setup.characters_{characters}"),
        *parts_of(ui).setup_notes(ui),
        *map(t, parts_of(ui).setup_steps),
        t("fs.setup.first", name=ui.name(public.turn)) if public.turn_shown == 1 else t("fs.setup.direction"),
        t("fs.setup.record"),
    ]
    body = [
        kit.row(
            kit.title(str(number), theme.BODY, theme.GOLD, width=18),
            kit.text(step, theme.LABEL, expand=True),
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        for number, step in enumerate(steps, 1)
    ]
    footer = kit.row(
        pass_progress.button(ui),
        kit.button(t("lobby.how"), lambda: open_lesson(ui), expand=True),
        kit.button(t("done"), ui.close, tone="primary", expand=True),
    )
    return Panel(t("fs.setup.title"), body, footer=[footer])
