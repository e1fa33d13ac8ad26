"""What the table is waiting on this screen for. A question never covers what someone is reading."""

from companion.ui import kit, seat_questions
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
    if question := seat_questions.waiting(ui):
        return question
    return screens_of(sight.game).question(ui) if sight.view is not None and not sight.borrowed else None
