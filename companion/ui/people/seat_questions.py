"""Questions about who sits where and who is host."""

import functools

from companion import seating
from companion.ui import kit, theme
from companion.ui.people import new_host
from companion.ui.ui import Panel, Ui


def waiting(ui: Ui) -> Panel | None:
    t, sight = ui.t, ui.sight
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
        return Panel(
            t("request.title", name=ui.name(seat), check=check), body, footer=[kit.row(refuse, grant)]
        )
    return new_host.question(ui)
