"""What players see and do when the host's phone is lost."""

import functools

import flet as ft

from companion import seating
from companion.access.sight import Candidate
from companion.seating.succession import ALONE_SECONDS, SECONDED_SECONDS
from companion.ui import kit, stage, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui


def _progress(ui: Ui, candidate: Candidate) -> str:
    state = "alone" if candidate.needs_second else "seconded"
    return ui.t(f"new_host.{state}", name=ui.name(candidate.seat), minutes=candidate.minutes_left)


def notice(ui: Ui, waiting_for: str) -> ft.Control:
    """A row of the dock that waits for the host. While no host is connected, it leads to finding one."""
    if ui.sight.host_online:
        return stage.notice(waiting_for)
    return kit.button(
        ui.t("new_host.away"), harmless(lambda: ui.open(page)), tone="dim", size=theme.LABEL, key="new-host"
    )


def page(ui: Ui) -> Panel | None:
    t, sight = ui.t, ui.sight
    if sight.actor.host:
        return None
    candidate, action, footer = sight.candidate, None, []
    if candidate:
        words = kit.text(_progress(ui, candidate), theme.BODY, theme.GOLD)
        if candidate.seat == sight.me and sight.is_voter:
            withdraw = functools.partial(ui.act, seating.answer_nomination, candidate.seat, False)
            action = kit.button(t("new_host.withdraw"), withdraw, key="withdraw")
        elif sight.is_voter:
            action = _answers(ui, candidate)
    elif sight.is_voter:
        words = kit.text(t("new_host.how", seconded=SECONDED_SECONDS // 60, alone=ALONE_SECONDS // 60))
        # In the footer, so that a second tap can't land on the button that withdraws.
        stand = functools.partial(ui.act, seating.stand_for_host)
        footer = [kit.button(t("new_host.stand"), stand, tone="primary", key="stand")]
    else:
        words = kit.text(t("note.no_say"))
    afresh = kit.item(
        t("door.open"), lambda: ui.go("/"), detail=t("new_host.afresh"), icon=ft.Icons.HOME_OUTLINED
    )
    return Panel(
        t("new_host.title"),
        kit.present([words, action, kit.heading(t("new_host.or")), afresh]),
        footer=footer,
        page=True,
    )


def _answers(ui: Ui, candidate: Candidate) -> ft.Control:
    def answer(word: str, agreed: bool, tone: kit.Tone) -> ft.Control:
        reply = functools.partial(ui.act, seating.answer_nomination, candidate.seat, agreed)
        return kit.button(
            ui.t(f"new_host.{word}"), reply, tone=tone, key=f"{word}#{candidate.seat}", expand=True
        )

    agreed = ui.sight.me in candidate.seconds
    return kit.row(answer("oppose", False, "plain"), answer("agree", True, "chosen" if agreed else "primary"))


def question(ui: Ui) -> Panel | None:
    sight, candidate = ui.sight, ui.sight.candidate
    if candidate is None or not (sight.actor.host or sight.is_voter):
        return None
    if sight.me in (candidate.seat, *candidate.seconds):
        return None
    title = ui.t("note.host_sought", who=ui.name(candidate.seat))
    return Panel(title, [kit.text(_progress(ui, candidate), theme.LABEL)], footer=[_answers(ui, candidate)])
