"""Whose turn, the phase with its prompt or reminders, and the sheet that sets either."""

import functools

import flet as ft

from companion.games.shenling.screens.common import ACCENT, DUSK, GLOW, NIGHT, about, text_scale, view_of
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.ui import Panel, Ui
from rules.shenling.box import PHASES
from rules.shenling.commands import SetPhase, SetTurn
from rules.shenling.view import PhaseView, View

CLOSE_SET = ft.TextStyle(height=1.2, letter_spacing=0)


def reminders(ui: Ui, view: View) -> tuple[str, ...]:
    return tuple(ui.t(f"note.{each.code}", text=each.text) for each in view.reminders)


def banner(ui: Ui, view: View, roomy: bool) -> ft.Control:
    t, at = ui.t, PHASES.index(view.phase)
    whose = t("sl.your_turn") if view.turn == ui.sight.me else t("sl.turn_of", name=ui.name(view.turn))
    prompts = reminders(ui, view) or ((t("sl.gestures"),) if view.setting_up and ui.sight.acts else ())
    steps_on = view.next_phase is not None and ui.sight.acts
    both = kit.row(
        ft.Container(_now(ui, whose, view.phases[at], prompts, roomy), expand=True),
        steps_on and _next_phase(ui, view.phases[at + 1], view.turn_number),
        gap=0,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    return ft.Container(both, bgcolor=NIGHT, border_radius=10)


@part
def _now(ui: Ui, whose: str, phase: PhaseView, reminded: tuple[str, ...], roomy: bool) -> ft.Control:
    t, at = ui.t, PHASES.index(phase.id)
    steps = (
        ft.Container(width=7, height=7, rotate=0.785, bgcolor=GLOW if i == at else ACCENT if i < at else DUSK)
        for i in range(len(PHASES))
    )
    lines = [" ".join(each.split()) for each in reminded] or [t.of(phase.prompt)]
    most = (4 if roomy and ui.is_wide else 3 if roomy else 2) // len(lines)
    scale = text_scale(ui)
    most = max(1, int(most / scale))
    prompts = (
        kit.text(
            each,
            (13.5 if roomy else 12) * scale,
            theme.GOLD if reminded else theme.FADED,
            max_lines=most,
            overflow=ft.TextOverflow.ELLIPSIS,
            style=CLOSE_SET,
        )
        for each in lines
    )
    who = functools.partial(
        kit.fitted, whose, (19 if roomy else 15) * scale, theme.TEXT, 180 if roomy else 150, 1.4, centre=False
    )
    progress = kit.row(
        kit.title(t.of(phase.name), 17 if roomy else 15, GLOW, style=CLOSE_SET), *steps, gap=5, tight=True
    )
    heads = [who(), progress] if roomy else [kit.row(who(expand=True), progress)]
    words = ft.Container(
        kit.column(*heads, *prompts, gap=2 if roomy else 1),
        padding=ft.Padding.symmetric(horizontal=10),
        alignment=ft.Alignment.CENTER_LEFT,
    )
    return kit.pressable(words, harmless(lambda: ui.open(sheet)), "turn")


@part
def _next_phase(ui: Ui, following: PhaseView, turn_number: int) -> ft.Control:
    command = SetPhase(phase=following.id, turn_number=turn_number)
    face = kit.column(
        ft.Icon(ft.Icons.ARROW_FORWARD, size=20, color=GLOW),
        kit.line(ui.t.of(following.name), 12, GLOW),
        gap=0,
        centre=True,
    )
    says = ui.t("sl.next_phase", name=following.name)
    return kit.pressable(kit.spoken(says, face), lambda: ui.send(command), ui.aim("phase", command), width=54)


def sheet(ui: Ui) -> Panel | None:
    t, view = ui.t, view_of(ui)
    if view.ending:
        return None

    def step(phase: PhaseView) -> ft.Control:
        name, is_now = t.of(phase.name), phase.id == view.phase
        command = SetPhase(phase=phase.id, turn_number=view.turn_number)
        pick = ui.close if is_now else functools.partial(ui.finish, command)
        line = kit.item(
            name, pick, detail=t.of(phase.prompt), tone="chosen" if is_now else "plain", expand=True
        )
        return kit.row(line, about(ui, name, f"phase-{phase.id}"), gap=0)

    living = [(each.seat, ui.name(each.seat)) for each in view.seats if each.status == "alive"]
    body = [
        *(kit.text(each, 15, theme.GOLD) for each in reminders(ui, view)),
        kit.heading(t("sl.whose_turn")),
        kit.choice(living, view.turn, lambda seat: ui.finish(SetTurn(seat=seat)), across=3),
        kit.heading(t("sl.phases")),
        *map(step, view.phases),
    ]
    return Panel(t("sl.turn_title", number=view.turn_shown), body, page=True)
