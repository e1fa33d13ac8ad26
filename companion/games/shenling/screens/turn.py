"""Whose turn, the phase with its prompt or reminders, and the sheet that sets either."""

import functools
from typing import Any

import flet as ft

from companion.games.shenling.screens.common import ACCENT, DUSK, GLOW, NIGHT, about, view_of
from companion.ui import kit, measure, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.ui import Panel, Ui
from rules.shenling.box import PHASES
from rules.shenling.commands import SetPhase, SetTurn
from rules.shenling.view import PhaseView, View

INSET, NEXT_WIDTH, STEPS_WIDTH = 10, 60, 84
ROOMY = 90  # a banner this tall gives the phase a line of its own


def reminders(ui: Ui, view: View) -> tuple[str, ...]:
    return tuple(ui.t(f"note.{each.code}", text=each.text) for each in view.reminders)


def banner(ui: Ui, view: View, width: float, height: float) -> ft.Control:
    t, at = ui.t, PHASES.index(view.phase)
    is_mine = view.turn == ui.sight.me and not ui.is_stage
    whose = t("sl.your_turn") if is_mine else t("sl.turn_of", name=ui.short_name(view.turn))
    prompts = reminders(ui, view) or ((t("sl.gestures"),) if view.setting_up and ui.sight.acts else ())
    steps_on = view.next_phase is not None and ui.sight.acts
    room = width - 2 * INSET - NEXT_WIDTH * steps_on
    both = kit.row(
        ft.Container(_now(ui, whose, view.phases[at], prompts, room, height), expand=True),
        steps_on and _next_phase(ui, view.phases[at + 1], view.turn_number),
        gap=0,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    return ft.Container(both, bgcolor=NIGHT, border_radius=10)


def _heads(ui: Ui, whose: str, phase: PhaseView, width: float, is_roomy: bool) -> list[ft.Control]:
    at, name = PHASES.index(phase.id), ui.t.of(phase.name)
    steps = [
        ft.Container(width=7, height=7, rotate=0.785, bgcolor=GLOW if i == at else ACCENT if i < at else DUSK)
        for i in range(len(PHASES))
    ]
    now = kit.title(name, theme.BODY, GLOW, style=kit.CLOSE_SET)
    if is_roomy:
        return [kit.name(whose, theme.TITLE, theme.TEXT, width, centre=False), kit.row(now, *steps, gap=5)]
    shown = steps if kit.fits(f"{whose} {name} ", theme.BODY, width - STEPS_WIDTH) else []
    left = width - measure.ems(name) * theme.BODY * theme.LARGE_TEXT * measure.SERIF_WIDER - 5
    who = kit.name(whose, theme.BODY, theme.TEXT, left, centre=False, expand=True)
    return [kit.row(who, now, *shown, gap=5)]


@part
def _now(
    ui: Ui, whose: str, phase: PhaseView, reminded: tuple[str, ...], width: float, height: float
) -> ft.Control:
    """A reminder is always shown, and the phase's own prompt where it fits. A tap shows both whole."""
    is_roomy, line = height >= ROOMY + 20 * bool(reminded), kit.text_scale(ui) * kit.CLOSE_LINES
    heads = (theme.BODY + theme.TITLE * is_roomy) * line + 6
    most = int((height - heads) / (theme.SMALL * line))
    prompt = ui.t.of(phase.prompt)
    said = [" ".join(each.split()) for each in reminded]
    cut: dict[str, Any] = {
        "max_lines": max(1, most // max(1, len(said))),
        "overflow": ft.TextOverflow.ELLIPSIS,
    }
    prompts = [kit.close_set(each, theme.SMALL, theme.GOLD, **cut) for each in said]
    if not said and kit.fits(prompt, theme.SMALL, width, most):
        prompts = [kit.close_set(prompt, theme.SMALL, theme.FADED)]
    words = ft.Container(
        kit.column(*_heads(ui, whose, phase, width, is_roomy), *prompts, gap=2),
        padding=ft.Padding.symmetric(horizontal=INSET),
        alignment=ft.Alignment.CENTER_LEFT,
    )
    return kit.pressable(words, harmless(lambda: ui.open(sheet)), "turn")


@part
def _next_phase(ui: Ui, following: PhaseView, turn_number: int) -> ft.Control:
    command = SetPhase(phase=following.id, turn_number=turn_number)
    face = kit.column(
        ft.Icon(ft.Icons.ARROW_FORWARD, size=20, color=GLOW),
        kit.close_set(ui.t.of(following.name), theme.SMALL, GLOW),
        gap=0,
        centre=True,
    )
    says = ui.t("sl.next_phase", name=following.name)
    return kit.pressable(
        kit.spoken(says, face), lambda: ui.send(command), ui.aim("phase", command), width=NEXT_WIDTH
    )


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
        *(kit.text(each, theme.BODY, theme.GOLD) for each in reminders(ui, view)),
        kit.heading(t("sl.whose_turn")),
        kit.choice(living, view.turn, lambda seat: ui.finish(SetTurn(seat=seat)), across=3),
        kit.heading(t("sl.phases")),
        *map(step, view.phases),
    ]
    return Panel(t("sl.turn_title", number=view.turn_shown), body, page=True)
