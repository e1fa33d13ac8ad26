"""What a turn holds: a strip that is always in sight, and each phase in words."""

import math

import flet as ft

from companion.games.intel.screens.shared.pieces import explain
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.events import shared
from companion.ui.ui import CURRENT, Ui
from rules.core.model import Words
from rules.intel.box import Character, Phase
from rules.intel.commands import SetPhase
from rules.intel.tracking.phases import skills_in
from rules.intel.view import Public

HEIGHT = theme.TOUCH


def _own_skill(phase: Phase, character: Character | None) -> Words | None:
    return next((each.name for each in skills_in(phase.id, character, is_current=True)), None)


def strip(ui: Ui, public: Public, *, is_large: bool = False) -> ft.Control:
    """With the current player's own skills, where their character is face up."""
    character, phases = public.seat(public.turn).character, public.box.phases
    names = tuple(_own_skill(phase, character) for phase in phases)
    return _strip(ui.t, phases, public.known_phase, names, is_large)


@shared
def _strip(
    t: Text, phases: tuple[Phase, ...], now: str | None, skills: tuple[Words | None, ...], is_large: bool
) -> ft.Control:
    is_short = all(kit.ems(t.of(phase.name)) <= 3.5 for phase in phases)
    size = (theme.TITLE if is_short else theme.BODY) if is_large else theme.LABEL if is_short else theme.SMALL
    steps: list[ft.Control] = []
    for phase, skill in zip(phases, skills, strict=True):
        steps += [kit.text("›", size, theme.PAPER_FADED), _step(t, phase, phase.id == now, skill, size)]
    return kit.row(*steps[1:], gap=0, height=HEIGHT)


@shared
def _step(t: Text, phase: Phase, is_now: bool, skill: Words | None, size: float) -> ft.Control:
    name = t.of(phase.name)
    words = kit.column(
        kit.close_set(
            name,
            size,
            theme.GOLD if is_now else theme.TEXT,
            centre=True,
            semantics_label=t("chosen", what=name) if is_now else None,
        ),
        ft.Container(width=26, height=2, bgcolor=theme.GOLD if is_now else None),
        kit.line(t.of(skill) if skill else "", theme.SMALL, theme.GREEN, visible=bool(skill), key="preview"),
        gap=1,
        centre=True,
    )
    command = SetPhase(phase=phase.id)
    return kit.pressable(
        words, lambda: CURRENT.get().send(command), f"phase-{phase.id}", expand=True, height=HEIGHT
    )


def in_rows(ui: Ui, public: Public) -> ft.Control:
    """Two of them, for the narrow middle of an upright tablet."""
    phases, character = public.box.phases, public.seat(public.turn).character
    steps = [
        _step(ui.t, phase, phase.id == public.known_phase, _own_skill(phase, character), theme.BODY)
        for phase in phases
    ]
    return kit.grid(steps, math.ceil(len(steps) / 2), gap=0)


def explained(ui: Ui, public: Public) -> list[ft.Control]:
    """With every skill that the table can see and that could be used in this turn's."""
    t = ui.t

    def line(phase: Phase) -> ft.Control:
        skills = [
            t("fs.notice.owned", name=ui.name(seat), skill=skill.name)
            for seat in public.living
            for skill in skills_in(phase.id, public.seat(seat).character, is_current=seat == public.turn)
        ]
        return kit.item(
            t.of(phase.name),
            explain(ui, f"phase-{phase.id}"),
            detail="\n".join(filter(None, [t.of(phase.prompt), t.listing(skills)])),
            trailing=ft.Icon(ft.Icons.HELP_OUTLINE, size=20),
            tone="chosen" if phase.id == public.known_phase else "plain",
            key=f"about-{phase.id}",
        )

    return [line(phase) for phase in public.box.phases]
