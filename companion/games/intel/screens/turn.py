"""Whose turn and which phase, in the middle of the ring."""

import functools

import flet as ft

from companion.games.intel.screens.shared.pieces import explain, public_of
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import shared
from companion.ui.ui import CURRENT, Panel, Ui
from rules.intel.box import Phase
from rules.intel.commands import SetPhase, SetTurn
from rules.intel.view import Public


def whose(ui: Ui, public: Public, *, phased: bool) -> ft.Control:
    t, me = ui.t, ui.sight.me
    heading = t("fs.your_turn") if public.turn == me else t("fs.turn_of", name=ui.name(public.turn))
    if phased:
        return _turn(t, heading, public.box.phases, public.phase)
    # Nobody has to end a turn, so once its intel has landed the next may have begun.
    if public.ending and (following := public.next_turn):
        heading = t("fs.you_are_next") if following == me else t("fs.is_next", name=ui.name(following))
    return _progress(t, heading, public.turn_shown, _last_send(ui, public))


def _last_send(ui: Ui, public: Public) -> str:
    for each in reversed(public.deliveries or ()):
        if each.how == "sent" and each.sender:
            names = {"sender": ui.name(each.sender), "name": ui.name(each.to)}
            return ui.t("fs.last_send", intel=ui.t.term(each.intel), **names)
    return "" if any(seat.intel for seat in public.seats) or not ui.sight.acts else ui.t("fs.how_to_record")


@shared
def _progress(t: Text, heading: str, number: int, last: str) -> ft.Control:
    words = kit.column(
        kit.title(t("fs.turn_title", number=number), 22, centre=True),
        last and kit.fitted(last, 12.5, theme.FADED, 140, 3),
        kit.fitted(heading, 17, theme.GOLD, 140),
        gap=4,
    )
    return kit.pressable(words, harmless(lambda: CURRENT.get().open(_phases)), "turn", padding=2)


@shared
def _turn(t: Text, heading: str, phases: tuple[Phase, ...], now: str) -> ft.Control:
    words = kit.column(kit.fitted(heading, 17, theme.GOLD, 140), _phase(t, phases, now), gap=4)
    return kit.pressable(words, harmless(lambda: CURRENT.get().open(_phases)), "turn", padding=2)


@shared
def _phase(t: Text, phases: tuple[Phase, ...], now: str) -> ft.Control:
    at, phase = next((at, each) for at, each in enumerate(phases) if each.id == now)
    colours = [*[theme.PAPER_FADED] * at, theme.GOLD, *[theme.RAISED] * (len(phases) - at - 1)]
    steps = [ft.Container(width=16, height=4, border_radius=2, bgcolor=colour) for colour in colours]
    return kit.column(
        kit.title(t.of(phase.name), 26, centre=True),
        kit.row(*steps, gap=3, centre=True),
        kit.text(t.of(phase.prompt), 12.5, theme.FADED, centre=True),
        gap=4,
    )


def next_phase(ui: Ui, public: Public) -> ft.Control | None:
    phases = public.box.phases
    following = phases[phases.index(public.box.phase(public.phase)) + 1 :]
    if not following or not ui.sight.acts:
        return None
    aim = ui.aim("phase", (following[0].id, public.turn_number))
    return _step_to(ui.t, following[0], public.turn_number, bool(public.known_phase), aim)


@shared
def _step_to(t: Text, phase: Phase, turn_number: int, stepping: bool, key: str) -> ft.Control:
    command = SetPhase(phase=phase.id, turn_number=turn_number)
    label = t("fs.next_phase" if stepping else "fs.step_phases", name=phase.name)
    return kit.button(label, lambda: CURRENT.get().send(command), tone="quiet", size=13, key=key)


def _phases(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    if public.stage != "playing":
        return None
    body: list[ft.Control] = [kit.heading(t("fs.whose_turn"))]
    turns = [(each, ui.name(each)) for each in public.living]
    body += [
        kit.choice(turns, public.turn, lambda each: ui.finish(SetTurn(seat=each)), across=3),
        kit.heading(t("fs.phases")),
    ]
    for phase in public.box.phases:
        command = SetPhase(phase=phase.id, turn_number=public.turn_number)
        tone: kit.Tone = "chosen" if phase.id == public.phase else "plain"
        step = kit.item(
            t.of(phase.name),
            functools.partial(ui.finish, command),
            detail=t.of(phase.prompt),
            tone=tone,
            expand=True,
        )
        about = kit.icon_button(
            ft.Icons.HELP_OUTLINE, t("fs.about", name=phase.name), explain(ui, f"phase-{phase.id}")
        )
        body.append(kit.row(step, about, gap=0))
    return Panel(t("fs.turn_title", number=public.turn_shown), body)
