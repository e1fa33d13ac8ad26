"""What the table is waiting on this screen for. A question never covers what someone is reading."""

import functools

from companion.tables import seating
from companion.ui import kit, theme
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui


def waiting(ui: Ui) -> Panel | None:
    t, sight = ui.t, ui.sight
    if echo := ui.echo:

        def answer(insist: bool) -> None:
            ui.echo = None
            if insist:
                ui.send(echo.command, insist=True)

        same = kit.button(t("echo.same"), lambda: answer(False), tone="primary", expand=True)
        more = kit.button(t("echo.more"), lambda: answer(True), expand=True)
        return Panel(t("echo.title"), [kit.text(ui.sentence(echo.note))], footer=[kit.row(same, more)])
    if sight.requests:
        seat, check = sight.requests[0]

        def reply(granted: bool) -> None:
            ui.act(seating.answer_request, seat, check, granted)

        key, chair = ui.aim("request", (seat, check)), sight.chair(seat)
        refuse = kit.button(
            t("request.refuse"), functools.partial(reply, False), key=f"no-{key}", expand=True
        )
        grant = kit.button(
            t("request.grant"), functools.partial(reply, True), key=key, tone="primary", expand=True
        )
        body = kit.present(
            [
                kit.text(t("request.detail", name=ui.name(seat), check=check)),
                bool(chair and chair.online)
                and kit.text(t("request.online", name=ui.name(seat)), 14, theme.ALERT),
            ]
        )
        return Panel(t("request.title"), body, footer=[kit.row(refuse, grant)])
    return screens_of(sight.game).question(ui) if sight.view is not None and not sight.borrowed else None
