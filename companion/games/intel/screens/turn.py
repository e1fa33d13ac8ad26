"""Whose turn it is, in the middle of the ring, and a sheet for putting that right."""

import flet as ft

from companion.games.intel.screens import phases
from companion.games.intel.screens.guide.sheets import attempt
from companion.games.intel.screens.shared.pieces import public_of
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import shared
from companion.ui.ui import CURRENT, Panel, Ui
from rules.intel.commands import EndTurn, ResumeTurn, SetSeveralSends, SetTurn
from rules.intel.play import play_name
from rules.intel.view import Public

WIDTH = 140


def whose(ui: Ui, public: Public) -> ft.Control:
    t = ui.t
    heading = t("fs.your_turn") if public.turn == ui.sight.me else t("fs.turn_of", name=ui.name(public.turn))
    if (play := public.death_skill) and (public.ending or (public.sends and not public.flight)):
        key = "fs.waits_in_guide" if public.guided else "fs.waits"
        hint = t(key, name=ui.name(play.by), skill=play_name(public.box, play))
    elif public.known_phase:
        hint = t.of(public.box.phase(public.known_phase).prompt)
    else:
        is_first = public.turn_shown == 1 and not any(seat.intel for seat in public.seats)
        hint = t("fs.how_to_record") if is_first and ui.sight.acts else ""
    return _heading(t, heading, public.turn_shown, hint)


@shared
def _heading(t: Text, heading: str, number: int, hint: str) -> ft.Control:
    words = kit.column(
        kit.text(t("fs.turn_title", number=number), 13, theme.FADED, centre=True),
        kit.fitted(heading, 24, theme.GOLD, WIDTH, 1.6),
        kit.text(hint, 12.5, theme.FADED, centre=True, max_lines=3, visible=bool(hint)),
        gap=3,
    )
    return kit.pressable(words, harmless(lambda: CURRENT.get().open(_sheet)), "turn", padding=2)


def other_turn(ui: Ui, public: Public) -> ft.Control | None:
    """Back to the last turn, or on from one whose intel has landed and which is still going."""
    if not ui.sight.acts or public.pending or public.flight:
        return None
    has_sent = public.sends or public.ending or public.turn not in public.living
    command: EndTurn | ResumeTurn
    if public.next_turn and (has_sent or public.phase == public.box.phases[-1].id):
        slot, command = "end", EndTurn(turn_number=public.turn_number)
        label = ui.t("fs.turn_next", name=ui.name(public.next_turn))
    elif public.last_turn and not public.known_phase:
        slot, command = "resume", ResumeTurn(turn_number=public.turn_number)
        label = ui.t("fs.turn_still", name=ui.name(public.last_turn.seat))
    else:
        return None
    return _pill(label, command, ui.aim(slot, command))


@shared
def _pill(label: str, command: EndTurn | ResumeTurn, key: str) -> ft.Control:
    words = ft.Text(label, size=13, text_align=ft.TextAlign.CENTER)
    return kit.pressable(
        words, lambda: CURRENT.get().send(command), key, tone="dim", radius=None, width=WIDTH, height=44
    )


def _sheet(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    if public.stage != "playing":
        return None
    seats = [(each, ui.name(each)) for each in public.living]
    ending = EndTurn(turn_number=public.turn_number)
    body = [
        kit.heading(t("fs.whose_turn")),
        kit.choice(seats, public.turn, lambda each: ui.finish(SetTurn(seat=each)), across=3),
        kit.button(
            t("fs.end_turn_of", name=ui.name(public.turn)),
            lambda: attempt(ui, ending),
            key=ui.aim("end-unsent", ending),
        ),
        kit.tick(
            t("fs.options.several_sends"),
            public.options.several_sends,
            lambda on: ui.finish(SetSeveralSends(on=on)),
            detail=t("fs.options.several_sends_detail"),
            key="several-sends",
        ),
        kit.heading(t("fs.phases")),
        *phases.explained(ui, public),
    ]
    return Panel(t("fs.turn_title", number=public.turn_shown), body)
