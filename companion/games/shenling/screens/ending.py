"""Who won and why, and ending the game by hand."""

from collections.abc import Mapping

import flet as ft

from companion.games.shenling.screens.common import ACCENT, INKS, NIGHT
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import SeatId
from rules.shenling.commands import EndByHand
from rules.shenling.view import View


def verdict(t: Text, view: View, names: Mapping[SeatId, str], roomy: bool) -> ft.Control:
    winners = t.listing([names[seat] for seat in view.winners])
    headline = t("sl.won", names=winners) if winners else t("evening.no_winner")
    words = kit.column(
        kit.title(
            headline,
            theme.TITLE if roomy else theme.BODY,
            INKS["god"],
            centre=True,
            max_lines=2 if roomy else 1,
            overflow=ft.TextOverflow.ELLIPSIS,
            style=kit.CLOSE_SET,
        ),
        kit.close_set(
            t(f"sl.ending.{view.ending}", energy=view.options.race_energy), theme.SMALL, centre=True
        ),
        gap=3,
        centre=True,
    )
    return ft.Container(
        words,
        padding=ft.Padding.symmetric(horizontal=theme.MARGIN),
        gradient=ft.LinearGradient([NIGHT, ACCENT, NIGHT]),
        border_radius=10,
        alignment=kit.CENTRE,
    )


def by_hand(view: View) -> Layer:
    """For a card that the app has never heard of, or a game that has to stop."""
    wins = {each.seat: each.seat in view.winners for each in view.seats}

    def draw(ui: Ui) -> Panel:
        def line(seat: SeatId) -> ft.Control:
            return kit.tick(ui.name(seat), wins[seat], lambda on: wins.update({seat: on}), key=seat)

        def end() -> None:
            ui.finish(EndByHand(winners=tuple(filter(wins.get, wins))))

        body = [kit.hint(ui.t("sl.by_hand.detail")), *map(line, wins)]
        footer = [kit.button(ui.t("sl.by_hand.yes"), end, tone="primary")]
        return Panel(ui.t("sl.by_hand.title"), body, footer=footer, page=True)

    return draw
