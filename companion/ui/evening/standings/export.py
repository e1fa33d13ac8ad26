"""Saving the chosen games as a spreadsheet."""

import time
from collections.abc import Callable

import flet as ft

from companion.access.club_records import Deliver
from companion.ui import files, kit
from companion.ui.evening.standings import rows, selection
from companion.ui.ui import Panel, Ui

BUSY = "exporting"  # in `ui.memory`


def _start(ui: Ui, kind: str, write: Callable[[Deliver], None]) -> None:
    """One at a time for each screen, so that a second tap doesn't save a second file."""
    if ui.memory.get(BUSY):
        return
    chosen = selection.of(ui)
    words = [
        ui.t(f"club.export.{kind}"),
        selection.label(ui.t, chosen),
        chosen.game and ui.t.term(chosen.game),
    ]
    name = " ".join(filter(None, [*words, f"{ui.local_time(time.time()):%Y-%m-%d}.csv"]))

    def deliver(data: bytes) -> None:
        ui.memory[BUSY] = False
        files.save(ui, name, data, "text/csv;charset=utf-8")
        ui.dismiss(sheet)
        ui.refresh()

    write(deliver)
    ui.memory[BUSY] = True


def sheet(ui: Ui) -> Panel:
    t, club, board = ui.t, ui.sight.archive.club, selection.board(ui)
    title = t("club.export.title")
    if ui.memory.get(BUSY):
        return Panel(title, [kit.text(t("club.export.working"), centre=True)])
    if board is None:
        return Panel(title, [rows.counting(t)])

    def item(kind: str, write: Callable[[Deliver], None]) -> ft.Control:
        label, detail = t(f"club.export.{kind}"), t(f"club.export.{kind}_detail")
        return kit.item(label, lambda: _start(ui, kind, write), detail=detail, key=f"export-{kind}")

    standings = item("standings", lambda deliver: club.export_standings(board, t, deliver))
    games = item("games", lambda deliver: club.export_games(selection.span(ui), t, ui.zone, deliver))
    return Panel(title, [kit.hint(selection.caption(ui)), standings, games])
