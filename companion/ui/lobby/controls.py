"""The lobby's buttons, which a phone and the table screen each lay out in their own way."""

import functools
import re
from typing import Any

import flet as ft

from companion import seating
from companion.access.sight import Chair
from companion.packs.boxes import boxes_of, one_of_each
from companion.packs.pack import PACKS
from companion.tables.club.names import is_numbered
from companion.tables.table import Table
from companion.text import catalogue
from companion.ui import demo, kit, people, theme
from companion.ui.doubts import harmless
from companion.ui.learning import open_lesson
from companion.ui.lobby import chairs, settings
from companion.ui.people import invite, names, new_host
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId

BOX_HEIGHT = 68


def code_to_scan(ui: Ui, size: float) -> ft.Control:
    picture = invite.qr(invite.join_link(ui), size, ui.t("invite.qr"))
    return kit.pressable(picture, harmless(lambda: ui.open(invite.page)), "qr")


def names_button(ui: Ui, **more: Any) -> ft.Control:
    is_whole = ui.addresses.one_device
    label = ("names.edit" if chairs.playing(ui) else "names.type") if is_whole else "names.without_phones"
    action = harmless(lambda: (names.edit if is_whole else names.add)(ui))
    return kit.button(ui.t(label), action, key="names", size=theme.LABEL, **more)


def welcome(ui: Ui, size: float) -> ft.Control:
    """For an empty table: what the app does, and the two things that can be done alone."""
    ways_on = kit.row(
        demo.button(ui, size=theme.LABEL, expand=True), ui.sight.actor.host and names_button(ui, expand=True)
    )
    return kit.column(demo.pitch(ui, size, centre=True), ways_on, gap=size * 0.7)


def boxes(ui: Ui, *, in_full: bool = False) -> ft.Control:
    """Every box of every game. In full, each says how it is told from the others."""
    t = ui.t

    def box(game: str) -> ft.Control:
        is_chosen, is_one_of_several = game == ui.sight.game, f"boxes.telltale.{game}" in catalogue()
        pick = functools.partial(ui.act, seating.pick_game, game)
        tone: kit.Tone = "chosen" if is_chosen else "quiet"
        label = t(f"boxes.short.{game}") if is_one_of_several else t.term(game)
        if not in_full:
            return kit.button(label, pick, tone=tone, key=f"game-{game}", size=theme.SMALL, expand=True)
        ink, faded = (theme.INK, theme.PAPER_INK) if is_chosen else (theme.TEXT, theme.FADED)
        telltale = re.sub(" ?· ", "\n", t(f"boxes.telltale.{game}")) if is_one_of_several else ""
        face = kit.column(
            kit.close_set(label.splitlines()[0], theme.LABEL, ink, centre=True, weight=ft.FontWeight.BOLD),
            telltale and kit.close_set(telltale, theme.SMALL, faded, centre=True),
            gap=3,
            centre=True,
        )
        said = kit.spoken(t("chosen", what=t.term(game)) if is_chosen else t.term(game), face)
        return kit.pressable(said, pick, f"game-{game}", tone=tone, padding=2, height=BOX_HEIGHT, expand=True)

    row = kit.row(*(box(each) for game in one_of_each() for each in boxes_of(game)), gap=0)
    edge = ft.Border.all(1, theme.RULE)
    framed = ft.BoxDecoration(border=edge, border_radius=8)  # drawn over the row, so that it adds no height
    return kit.keyed("games", row, bgcolor=theme.INK, border_radius=8, foreground_decoration=framed)


def counts(ui: Ui) -> ft.Control | None:
    """A number in place of names, for a host whose screen may be the only one."""
    t, sight = ui.t, ui.sight
    has_guests = any(chair.has_phone and chair.seat != sight.me for chair in sight.chairs)
    if has_guests or not (sight.actor.host and screens_of(ui).names_optional):
        return None
    numbers = {f"count-{count}": count for count in PACKS[sight.game].rules.seats}

    def seat(key: str) -> None:
        ui.act(seating.set_player_count, numbers[key], lambda number: t("lobby.numbered", number=number))

    labels = [(key, t("lobby.players", count=count)) for key, count in numbers.items()]
    return kit.keyed("counts", kit.choice(labels, f"count-{len(chairs.playing(ui))}", seat))


def pages(ui: Ui) -> list[ft.Control]:
    t, sight = ui.t, ui.sight
    mine = sight.chair(sight.me) if sight.me else None
    may_sit = mine is None and not ui.addresses.one_device
    is_crowded = (may_sit or (mine and mine.sitting_out)) and not ui.is_stage
    button = functools.partial(kit.button, expand=True, size=theme.SMALL if is_crowded else theme.LABEL)
    return kit.present(
        [
            button(t("lobby.settings"), harmless(lambda: ui.open(settings.page))),
            button(t("people.title"), harmless(lambda: ui.open(people.page))),
            button(t("lobby.how"), harmless(lambda: open_lesson(ui)), key="how"),
            may_sit and button(t("lobby.sit"), lambda: ui.go(f"/j/{sight.code}")),
            mine
            and mine.sitting_out
            and button(
                t("people.come_back"), lambda: ui.act(seating.sit_out, mine.seat, False), tone="chosen"
            ),
        ]
    )


def start_or_wait(ui: Ui) -> ft.Control:
    if not ui.sight.actor.host:
        return new_host.notice(ui, ui.t("lobby.waiting"))
    size = theme.TITLE if ui.is_stage else theme.BODY
    return kit.button(ui.t("lobby.start"), lambda: _start(ui), tone="primary", size=size, key="start")


def _sitting_out(ui: Ui) -> list[Chair]:
    return [chair for chair in ui.sight.chairs if chair.sitting_out and not is_numbered(chair.name)]


def sitting_out_button(ui: Ui) -> ft.Control | None:
    """They aren't in the ring, and the host must see that before starting."""
    if not (ui.sight.actor.host and (resting := _sitting_out(ui))):
        return None
    label = ui.t("lobby.sitting_out", names=ui.t.listing([chair.name for chair in resting]))
    return kit.button(
        label, harmless(lambda: ui.open(_sitting_out_sheet)), tone="dim", size=theme.LABEL, key="sitting-out"
    )


def _sitting_out_sheet(ui: Ui) -> Panel | None:
    if not (seats := [chair.seat for chair in _sitting_out(ui)]):
        return None

    def bring_back(*seats: SeatId) -> None:
        for seat in seats:
            ui.act(seating.sit_out, seat, False)

    everyone = kit.button(ui.t("lobby.all_back"), lambda: bring_back(*seats), tone="primary", key="all-back")
    each = kit.choice([(seat, ui.name(seat)) for seat in seats], None, bring_back, across=3)
    return Panel(ui.t("lobby.who_is_back"), [each], footer=[everyone] if len(seats) > 1 else [])


def _start(ui: Ui) -> None:
    def start() -> None:
        ui.act(Table.start, None)
        ui.memory.pop("moving", None)
        ui.close_all()
        ui.look()
        screens_of(ui).after_start(ui)

    def go_on() -> None:
        settings.answer_options(ui)
        start()

    ui.look()
    sight, question, players = ui.sight, screens_of(ui).before_first_game, len(chairs.playing(ui))
    if not players:
        (names.edit if ui.addresses.one_device else names.add)(ui, then=lambda: _start(ui))
    elif question and sight.asks_before_start and players in PACKS[sight.game].rules.seats:
        ui.open(functools.partial(settings.first_question, sight.game, lambda ui: question(ui, go_on)))
    else:
        start()
