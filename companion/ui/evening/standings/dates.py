"""Picking a past month or year."""

from itertools import groupby

import flet as ft

from companion.ui import kit
from companion.ui.evening.standings import selection
from companion.ui.evening.standings.selection import Dates
from companion.ui.ui import Panel, Ui


def on_offer(ui: Ui) -> list[Dates]:
    """This month, and each one in which a game ended, the latest first."""
    played = (Dates(*each) for each in ui.sight.archive.club.months(ui.zone))
    return sorted({selection.this_month(ui), *played}, reverse=True)


def page(ui: Ui) -> Panel:
    t, chosen = ui.t, selection.dates(ui)

    def button(label: str, dates: Dates) -> ft.Control:
        def pick() -> None:
            other = None if dates == selection.this_month(ui) else dates
            selection.choose(ui, selection.of(ui)._replace(dates=other))
            ui.close()

        tone: kit.Tone = "chosen" if dates == chosen else "plain"
        return kit.button(
            label, pick, tone=tone, key=f"{dates.year}-{dates.month}", says=dates.label(t), expand=True
        )

    body: list[ft.Control] = []
    for year, months in groupby(on_offer(ui), key=lambda each: each.year):
        buttons = [button(t(f"club.months.{each.month}"), each) for each in sorted(months)]
        body += [
            kit.heading(Dates(year).label(t)),
            kit.grid([button(t("club.whole_year"), Dates(year)), *buttons], 4),
        ]
    return Panel(t("club.which_dates"), body, page=True, lasting=True)
