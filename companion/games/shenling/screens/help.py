"""Help for the table: the set-up list, what to look up, and the game's part of the menu."""

import functools

import flet as ft

from companion.games.shenling.screens import ending, seat
from companion.games.shenling.screens.common import GAME, is_flat, is_shared, view_of
from companion.ui import kit, lookup, theme
from companion.ui.doubts import harmless
from companion.ui.events import FLAT
from companion.ui.ui import Action, Panel, Ui
from rules.shenling.commands import Tick
from rules.shenling.view import View

PHASE_ENTRIES = {
    "prepare": ["spirit", "temple"],
    "draw": ["hand-size", "empty-deck"],
    "play": ["cost", "chain", "damage"],
    "recruit": ["recruit", "offer", "cost"],
    "discard": ["hand-size"],
    "end": ["hand-size", "empty-deck"],
}
SETUP_SEEN = "sl.setup_seen"


def _setup(ui: Ui, close: Action) -> Panel:
    t, view, me = ui.t, view_of(ui), ui.sight.me

    def mark(item: str, done: bool) -> None:
        ui.send(Tick(item=item, done=done))

    ticks = [
        kit.tick(
            t.of(each.name), each.done, functools.partial(mark, each.id), detail=t.of(each.text), key=each.id
        )
        for each in view.setup
    ]
    naming = any(each.seat == me for each in view.seats) and kit.button(
        t("sl.setup.name"),
        harmless(lambda: ui.open(functools.partial(seat.sheet, me or ""))),
        expand=True,
        size=theme.LABEL,
    )
    footer = kit.row(naming, kit.button(t("sl.setup.play"), close, tone="primary", expand=True, key="play"))
    explain = kit.button(
        t("sl.about", name=t("sl.setup.title")),
        harmless(lambda: lookup.open_entry(ui, GAME, "setup")),
        tone="dim",
        key="about-setup",
    )
    return Panel(t("sl.setup.title"), [*ticks, explain], footer=[footer], keys=True, reminds=True)


def unasked_setup(ui: Ui) -> Panel | None:
    """Until it is ticked off, put away on this screen, or play begins. Undo doesn't bring it back.

    It would cover the counters, so a screen that everyone shares keeps it in the menu.
    """

    def put_away() -> None:
        ui.memory[SETUP_SEEN] = ui.sight.round

    if not view_of(ui).setting_up or is_shared(ui):
        put_away()
    return None if ui.memory.get(SETUP_SEEN) == ui.sight.round else _setup(ui, put_away)


def suggestions(view: View | None) -> list[str]:
    if view is None or view.setting_up:
        return ["how-to-play", "setup", "turn", "energy"]
    if view.ending:
        return ["victory", "energy"]
    return [f"phase-{view.phase}", *PHASE_ENTRIES[view.phase], "energy", "victory"]


def menu(ui: Ui) -> list[ft.Control]:
    t = ui.t

    def setup(ui: Ui) -> Panel:
        return _setup(ui, ui.close_all)

    def lay(flat: bool) -> None:
        ui.memory[FLAT] = flat
        ui.signal(flat=flat)
        ui.close_all()

    return kit.present(
        [
            kit.tick(t("sl.flat"), is_flat(ui), lay, icon=ft.Icons.SMARTPHONE, key="flat"),
            not ui.sight.finished
            and kit.item(t("sl.setup.title"), harmless(lambda: ui.replace(setup)), icon=ft.Icons.CHECKLIST),
            ui.sight.actor.host
            and kit.item(
                t("sl.by_hand.title"),
                harmless(lambda: ui.open(ending.by_hand(view_of(ui)))),
                icon=ft.Icons.GAVEL,
            ),
        ]
    )
