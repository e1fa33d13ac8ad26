"""Whose turn it is, in the middle of the ring, and a sheet for putting that right."""

import flet as ft

from companion.games.intel.screens import phases
from companion.games.intel.screens.guide.sheets import attempt
from companion.games.intel.screens.shared.pieces import public_of
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import shared
from companion.ui.ui import CROWDED_NAME, CURRENT, Panel, Ui
from rules.intel.commands import EndTurn, ResumeTurn, SetSeveralSends, SetTurn
from rules.intel.play import play_name
from rules.intel.view import Public

WIDTH = 140
LARGEST = 64


def _is_mine(ui: Ui, public: Public) -> bool:
    """A stage speaks to the whole table, even if it has a seat."""
    return public.turn == ui.sight.me and not ui.is_stage


def _title(ui: Ui, public: Public) -> str:
    return (
        ui.t("fs.your_turn") if _is_mine(ui, public) else ui.t("fs.turn_of", name=ui.short_name(public.turn))
    )


def hint(ui: Ui, public: Public) -> str:
    t = ui.t
    if (play := public.death_skill) and (public.ending or (public.sends and not public.flight)):
        key = "fs.waits_in_guide" if public.guided else "fs.waits"
        return t(key, name=ui.short_name(play.by), skill=play_name(public.box, play))
    if public.known_phase:
        return t.of(public.box.phase(public.known_phase).prompt)
    is_first = public.turn_shown == 1 and not any(seat.intel for seat in public.seats)
    return t("fs.slot.how" if ui.is_stage else "fs.how_to_record") if is_first and ui.sight.acts else ""


@harmless
def _open_sheet() -> None:
    CURRENT.get().open(_sheet)


def _first_steps(ui: Ui, public: Public, is_roomy: bool) -> str:
    """What to do, on a player's own phone, the first time round the table."""
    is_under_way = public.known_phase or public.sends or public.ending
    if is_under_way or not _is_mine(ui, public) or public.turn_shown > len(public.seats):
        return ""
    steps = ui.t("fs.own_turn.steps")
    return f"{steps}\n{ui.t('fs.own_turn.then')}" if is_roomy else steps


def whose(ui: Ui, public: Public, width: float, is_roomy: bool, has_notice: bool) -> ft.Control:
    size = theme.HEADLINE if is_roomy else theme.TITLE
    steps = _first_steps(ui, public, is_roomy) if is_roomy or not has_notice else ""
    title, advice = _title(ui, public), steps or hint(ui, public)
    if has_notice and _lines(title, width) > 1 and not kit.fits(advice, theme.SMALL, width, 2):
        advice = ""  # or the notice would be pushed under a seat
    return _heading(ui.t, title, public.turn_shown, advice, size, width)


def _lines(heading: str, width: float) -> int:
    return 1 if kit.ems(heading) * theme.BODY * theme.LARGE_TEXT <= width else 2


@shared
def _heading(t: Text, heading: str, number: int, advice: str, size: float, width: float) -> ft.Control:
    lines = _lines(heading, width)
    words = kit.column(
        kit.close_set(t("fs.turn_title", number=number), theme.SMALL, theme.FADED, centre=True),
        kit.name(heading, size if lines == 1 else theme.BODY, theme.GOLD, width - 4, lines),
        kit.close_set(advice, theme.SMALL, theme.FADED, centre=True, visible=bool(advice)),
        gap=4,
    )
    return kit.pressable(words, _open_sheet, "turn", padding=2)


def on_stage(ui: Ui, public: Public, width: float, height: float) -> ft.Control:
    return _large_heading(ui.t, _title(ui, public), public.turn_shown, width, height)


@shared
def _large_heading(t: Text, heading: str, number: int, width: float, height: float) -> ft.Control:
    """The largest words on the stage. In a low room the turn's number stands beside them."""
    count = kit.close_set(t("fs.turn_title", number=number), theme.BODY, theme.FADED, centre=True)
    is_low, lines = height < 80, 2 if width < 400 and height > 120 else 1
    room = width - 110 * is_low
    tallest = (height - 24 * (not is_low)) / lines / kit.CLOSE_LINES
    if lines > 1 and kit.ems(heading) * theme.DISPLAY * theme.LARGE_TEXT > room:
        heading = heading.replace(" ", "\n", 1)
    widest = room / max(map(kit.ems, heading.splitlines()))
    size = int(min(LARGEST, tallest / theme.LARGE_TEXT, widest / theme.LARGE_TEXT))
    if size > theme.DISPLAY:
        title = kit.close_set(heading, size, theme.GOLD, centre=True, weight=ft.FontWeight.BOLD)
    else:
        title = kit.name(
            heading, max(size, theme.BODY), theme.GOLD, room, lines + (lines > 1), weight=ft.FontWeight.BOLD
        )
    words = (
        kit.row(count, title, gap=14, centre=True) if is_low else kit.column(count, title, gap=4, centre=True)
    )
    return kit.pressable(words, _open_sheet, "turn", width=width, height=height)


def other_turn(ui: Ui, public: Public) -> ft.Control | None:
    """Back to the last turn, or on from one whose intel has landed and which is still going."""
    if not ui.sight.acts or public.pending or public.flight:
        return None
    has_sent = public.sends or public.ending or public.turn not in public.living
    command: EndTurn | ResumeTurn
    if public.next_turn and (has_sent or public.phase == public.box.phases[-1].id):
        slot, command = "end", EndTurn(turn_number=public.turn_number)
        label = ui.t("fs.turn_next", name=ui.short_name(public.next_turn))
    elif public.last_turn and not public.known_phase:
        slot, command = "resume", ResumeTurn(turn_number=public.turn_number)
        label = ui.t("fs.turn_still", name=ui.short_name(public.last_turn.seat, CROWDED_NAME))
    else:
        return None
    return _pill(label, command, ui.aim(slot, command), ui.is_stage)


@shared
def _pill(label: str, command: EndTurn | ResumeTurn, key: str, on_stage: bool) -> ft.Control:
    def send() -> None:
        CURRENT.get().send(command)

    if on_stage:
        return kit.button(label, send, tone="dim", key=key, expand=True)
    words = ft.Text(label, size=theme.SMALL, text_align=ft.TextAlign.CENTER)
    return kit.pressable(words, send, key, tone="dim", radius=None, width=WIDTH, height=44)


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
