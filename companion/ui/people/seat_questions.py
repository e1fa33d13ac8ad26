"""Questions about who sits where and who is host."""

import functools

import flet as ft

from companion import seating
from companion.ui import kit, theme
from companion.ui.people import exposures, new_host, renaming
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import SeatId


def _request(ui: Ui, seat: SeatId, check: str) -> Panel:
    t, name, chair = ui.t, ui.name(seat), ui.sight.chair(seat)
    key = ui.aim("request", (seat, check))

    def reply(granted: bool, substitute: str | None = None) -> None:
        ui.act(seating.answer_request, seat, check, granted, substitute)

    def button(label: str, action: Action, prefix: str, tone: kit.Tone = "plain") -> ft.Control:
        return kit.button(
            t(f"request.{label}"), action, key=prefix + key, tone=tone, size=theme.LABEL, expand=True
        )

    def let_substitute_in() -> None:
        renaming.ask_substitutes_name(ui, seat, functools.partial(reply, True))

    answers = kit.row(
        button("refuse", functools.partial(reply, False), "no-"),
        button("grant", functools.partial(reply, True), "", "primary"),
        gap=6,
    )
    body = [
        kit.close_set(t("request.detail", name=name, check=check), theme.LABEL),
        chair and chair.online and kit.close_set(t("request.online", name=name), theme.LABEL, theme.ALERT),
        kit.row(button("substitute", let_substitute_in, "substitute-")),
    ]
    return Panel(t("request.title", name=name, check=check), kit.present(body), footer=[answers])


def waiting(ui: Ui) -> Panel | None:
    if ui.sight.requests:
        return _request(ui, *ui.sight.requests[0])
    return new_host.question(ui) or exposures.question(ui)
