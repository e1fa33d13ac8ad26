"""What is being asked on this screen. A question never covers what someone is reading."""

import functools
from collections.abc import Callable

import flet as ft

from companion.access import repeats
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.evening import set_aside
from companion.ui.people import seat_questions
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui

COUNTDOWN = "countdown"


def _one_more(ui: Ui, words: str, count: int, subject: object, answer: Callable[[bool], None]) -> ft.Control:
    """No and yes, as the catalogue's table `words` has them."""
    size = theme.BODY if ui.is_stage else theme.LABEL

    def button(key: str, meant: bool, tone: kit.Tone) -> ft.Control:
        label = ui.t(f"{words}.{key}") + (f" × {count}" if meant and count > 1 else "")
        aimed = ui.aim(f"{words}-{key}", subject)
        return kit.button(
            label, functools.partial(answer, meant), tone=tone, key=aimed, size=size, expand=True
        )

    return kit.row(button("same", False, "primary"), button("more", True, "plain"))


def about_own_tap(ui: Ui) -> Panel | None:
    if not ui.doubts:
        return None
    doubt = ui.doubts[0]
    answers = _one_more(ui, "doubt", len(doubt.actions), doubt, functools.partial(ui.answer, doubt))
    title = ui.t(f"doubt.{doubt.kind}", what=doubt.label)
    return Panel(title, [kit.text(doubt.reason, theme.LABEL)], footer=[answers])


def _about_repeat(ui: Ui) -> Panel | None:
    if (repeat := ui.repeat) is None:
        return None

    def settle(is_another: bool) -> None:
        ui.act(repeats.settle, repeat, is_another)

    answers = _one_more(ui, "echo", len(repeat.commands), repeat.key, settle)
    title = ui.t("doubt.echo", what=ui.sentence(repeat.what) if repeat.what else "")
    is_own = repeat.author == ui.sight.actor.person
    reason = "".join(map(ui.sentence, repeat.reasons)) if is_own else ui.t("doubt.unanswered")
    return Panel(title, [kit.text(reason, theme.LABEL)], footer=[answers], reminds=True)


def for_the_table(ui: Ui) -> Panel | None:
    """The first that the table is waiting on this screen for. A borrower is spared the reminders."""
    if not ui.at_table:
        return None
    sight = ui.sight
    question = seat_questions.waiting(ui) or set_aside.question(ui)
    if not question and sight.view is not None and (not sight.borrowed or (sight.me and not sight.passing)):
        question = screens_of(ui).question(ui)
    if question and not question.reminds:
        return question
    return _about_repeat(ui) or (None if sight.borrowed else question)


def hold_on(ui: Ui) -> ft.Control | None:
    """Stopping a countdown loses nothing, so this tap is never doubted."""
    if not ui.at_table or not ui.sight.acts or not (left := ui.sight.countdown):
        return None
    return kit.button(
        f"{ui.t('countdown.hold_on')} · {left}",
        harmless(lambda: ui.access.hold_on()),
        tone="chosen",
        size=theme.BODY,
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
        for doubt in list(ui.doubts):
            ui.let_lapse(doubt)
    if answers.awaited and not asking:
        asked, line_then = answers.awaited
        if line is None or line is line_then or line.kind != "step":
            answers.answered = None
        elif asked == COUNTDOWN:
            answers.answered = t("countdown.over"), line
        elif line.by in ("", ui.sight.names.get(ui.sight.me or "")) or ui.addresses.one_device:
            answers.answered = None
        else:
            answers.answered = t("answered.by", name=line.by) if line.by else t("answered.by_screen"), line
    elif answers.answered and answers.answered[1] is not line:
        answers.answered = None
    answers.awaited = (asking, line) if asking else None
