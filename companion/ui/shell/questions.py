"""What is being asked on this screen. A question never covers what someone is reading."""

import functools

import flet as ft

from companion.ui import kit
from companion.ui.evening import set_aside
from companion.ui.people import seat_questions
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui

COUNTDOWN = "countdown"


def about_own_tap(ui: Ui) -> Panel | None:
    if not ui.held:
        return None
    t, held = ui.t, ui.held[0]
    words = "echo" if held.kind == "echo" else "doubt"
    count = len(held.actions)

    def answer(key: str, meant: bool, tone: kit.Tone) -> ft.Control:
        label = t(f"{words}.{key}") + (f" × {count}" if meant and count > 1 else "")
        return kit.button(
            label,
            functools.partial(ui.answer, held, meant),
            tone=tone,
            key=ui.aim(f"{words}-{key}", held),
            expand=True,
        )

    answers = kit.row(answer("same", False, "primary"), answer("more", True, "plain"))
    title = t(f"doubt.{held.kind}", what=held.label)
    return Panel(title, [kit.text(held.reason, 14)], footer=[answers])


def for_the_table(ui: Ui) -> Panel | None:
    """The first that the table is waiting on this screen for."""
    if not ui.at_table:
        return None
    if question := seat_questions.waiting(ui) or set_aside.question(ui):
        return question
    sight = ui.sight
    return screens_of(ui).question(ui) if sight.view is not None and not sight.borrowed else None


def hold_on(ui: Ui) -> ft.Control | None:
    """Stopping a countdown loses nothing, so this tap is never doubted."""
    if not ui.at_table or not ui.sight.acts or not (left := ui.sight.countdown):
        return None
    return kit.button(
        f"{ui.t('countdown.hold_on')} · {left}",
        ui.access.hold_on,
        tone="chosen",
        size=17,
        key="hold-on",
        says=ui.t("countdown.hold_on"),
        expand=True,
    )


def follow(ui: Ui, question: Panel | None) -> None:
    """When a question or a countdown is over, leave word in its place for anyone who was about to answer.

    A new one ends any question about this phone's own taps, which would otherwise hide it or lurk behind it.
    """
    t, answers, line = ui.t, ui.answers, ui.latest_line
    is_counting = ui.at_table and ui.sight.countdown
    asking = COUNTDOWN if is_counting else question.title if question and not question.reminds else None
    if is_counting or (asking and (answers.awaited is None or asking != answers.awaited[0])):
        for held in list(ui.held):
            ui.let_lapse(held)
    if answers.awaited and not asking:
        asked, line_then = answers.awaited
        if line is None or line is line_then or line.kind != "step":
            answers.answered = None
        elif asked == COUNTDOWN:
            answers.answered = t("countdown.over"), line
        elif not ui.addresses.one_device:
            answers.answered = t("answered.by", name=line.by) if line.by else t("answered.by_screen"), line
    elif answers.answered and answers.answered[1] is not line:
        answers.answered = None
    answers.awaited = (asking, line) if asking else None
