"""Between games: the ring fills, and the host arranges it and picks what to play."""

import functools

import flet as ft

from companion.games.registry import PACKS
from companion.tables import seating
from companion.tables.sight import Chair
from companion.tables.table import Table
from companion.ui import invite, kit, lookup, people, ring, stage, theme
from companion.ui.events import part
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    return stage.draw(ui, width, height, functools.partial(_ring, ui), _dock(ui))


def _ring(ui: Ui, width: float, height: float) -> ft.Control:
    t, sight = ui.t, ui.sight
    playing = {chair.seat: chair for chair in sight.chairs if not chair.sitting_out}
    moving = ui.memory.get("moving") if sight.actor.host and ui.memory.get("moving") in playing else None
    shape = ring.Ring(width, height, 92, 58)
    seats = [
        _chair(ui, playing[seat], seat == sight.me, seat == sight.first, seat == moving)
        for seat in ring.from_my_chair(list(playing), sight.me)
    ]
    if moving:
        middle = kit.column(
            kit.text(t("lobby.swap_with", name=ui.name(moving)), centre=True),
            kit.button(t("cancel"), lambda: ui.memory.pop("moving", None)),
            centre=True,
        )
    else:
        size = min(shape.middle[0], shape.middle[1] - 52, 230)
        link = invite.join_link(ui)
        middle = kit.column(
            kit.pressable(invite.qr(link, size, t("invite.qr")), lambda: ui.open(invite.page), "qr"),
            kit.text(t("lobby.scan", count=len(playing)), 14, centre=True),
            kit.text(link.partition("://")[2], 11, theme.FADED, centre=True, max_lines=2),
            gap=2,
            centre=True,
        )
    return ring.draw(shape, seats, middle)


@part
def _chair(ui: Ui, chair: Chair, mine: bool, first: bool, moving: bool) -> ft.Control:
    def tapped() -> None:
        if (other := ui.memory.pop("moving", None)) is None:
            ui.open(functools.partial(people.sheet, chair.seat))
        elif other != chair.seat:
            ui.act(seating.swap, other, chair.seat)

    ink, faded = (theme.PAPER_INK, theme.PAPER_FADED) if mine or moving else (theme.TEXT, theme.FADED)
    marks = people.marks(ui.t, chair, mine=mine, first=first)
    face = kit.column(
        kit.line(chair.name, 15, ink), kit.line(marks, 11, faded) if marks else None, gap=0, centre=True
    )
    return kit.pressable(
        face, tapped, chair.seat, tone="chosen" if moving else "paper" if mine else "plain", padding=4
    )


def _dock(ui: Ui) -> list[ft.Control]:
    t, sight = ui.t, ui.sight
    mine = sight.chair(sight.me) if sight.me else None
    small = functools.partial(kit.button, expand=True, size=14)
    if mine is None:
        own = small(t("lobby.sit"), lambda: ui.go(f"/j/{sight.code}"))
    elif mine.sitting_out:
        own = small(t("people.come_back"), lambda: ui.act(seating.sit_out, mine.seat, False), tone="chosen")
    else:
        own = small(t("lobby.how"), lambda: lookup.open_entry(ui, sight.game, "how-to-play"))
    row = kit.row(
        small(t("lobby.settings"), lambda: ui.open(settings)),
        small(t("people.title"), lambda: ui.open(people.page)),
        own,
        gap=6,
    )
    if not sight.actor.host:
        return [row, stage.notice(t("lobby.waiting"))]
    return [row, kit.button(t("lobby.start"), lambda: _start(ui), tone="primary", size=17, key="start")]


def _start(ui: Ui) -> None:
    def start() -> None:
        ui.close_all()
        ui.act(Table.start, None)

    room = ui.at.table.room
    question = screens_of(room.game).before_first_game
    if question and room.game not in room.options and len(room.players) in PACKS[room.game].rules.seats:
        ui.open(lambda ui: question(ui, start))
    else:
        start()


def settings(ui: Ui) -> Panel | None:
    t, sight = ui.t, ui.sight
    if sight.view is not None:
        return None
    games = kit.choice(
        [(game, t.term(game)) for game in PACKS], sight.game, lambda game: ui.act(seating.pick_game, game)
    )
    firsts = [
        (None, t("lobby.draw")),
        *((chair.seat, chair.name) for chair in sight.chairs if not chair.sitting_out),
    ]
    body = [
        not sight.actor.host and kit.hint(t("lobby.host_sets")),
        kit.heading(t("lobby.game")),
        games,
        kit.keyed(sight.game, kit.column(*screens_of(sight.game).options(ui))),
        kit.heading(t("lobby.first")),
        kit.choice(firsts, sight.first, lambda seat: ui.act(seating.pick_first, seat), across=3),
    ]
    return Panel(
        t("lobby.settings"),
        kit.present(body),
        footer=[kit.button(t("done"), ui.close, tone="primary")],
        page=True,
    )


def change_options(ui: Ui, **changes: object) -> None:
    ui.act(seating.set_options, ui.at.table.options().but(**changes))
