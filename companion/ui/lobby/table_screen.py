"""Between games, on a laptop, TV or tablet: the code, who has sat down, the box, and start."""

import functools
import math

import flet as ft

from companion import seating
from companion.packs.pack import PACKS
from companion.ui import demo, kit, panels, stage, theme
from companion.ui.lobby import chairs, controls
from companion.ui.people import invite
from companion.ui.player_colours import player_colours
from companion.ui.ui import Ui
from rules.core.model import SeatId

MARGIN, GAP = 14, 8
DOOR_WIDTH, CODE_SIZE = 236, 204
UPRIGHT_DOOR_HEIGHT = 290
ACROSS, TALLEST_CHAIR, SHORTEST_CHAIR = 3, 104, 58
CAPTION_HEIGHT, MINE_WIDTH = 24, 48


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    across, down = width - 2 * MARGIN, height - 2 * MARGIN
    whole: ft.Control
    if ui.is_wide:
        door, table = _door(ui, DOOR_WIDTH, down), _table(ui, across - DOOR_WIDTH - MARGIN, down)
        whole = kit.row(door, table, gap=MARGIN)
    else:
        door, table = (
            _door(ui, across, UPRIGHT_DOOR_HEIGHT),
            _table(ui, across, down - UPRIGHT_DOOR_HEIGHT - GAP),
        )
        whole = kit.column(door, table)
    return ft.Container(whole, width=width, height=height, padding=MARGIN, key=stage.STAGE)


def _door(ui: Ui, width: float, height: float) -> ft.Control:
    """The way in. A question covers it, and is answered in the place of the log's line below."""
    question, room = ui.answers.question, height - theme.TOUCH
    way_in = _names(ui) if ui.addresses.one_device else _code(ui)
    layers = [
        ft.Container(
            way_in, width=width, height=room, alignment=ft.Alignment.TOP_CENTER if ui.is_wide else kit.CENTRE
        ),
        question
        and question.title
        and kit.keyed("question", panels.question(question), width=width, bottom=0),
    ]
    return kit.column(
        ft.Stack(kit.present(layers), width=width, height=room), stage.strip(ui), gap=0, width=width
    )


def _code(ui: Ui) -> ft.Control:
    count = len(chairs.playing(ui))
    words = kit.column(
        kit.close_set(ui.t("lobby.scan" if count else "lobby.scan_here", count=count), centre=True),
        kit.close_set(ui.sight.code, theme.DISPLAY, theme.GOLD, centre=True, weight=ft.FontWeight.BOLD),
        kit.close_set(invite.join_link(ui).partition("://")[2], theme.SMALL, theme.FADED, centre=True),
        gap=4,
        centre=True,
        width=DOOR_WIDTH,
    )
    code = controls.code_to_scan(ui, CODE_SIZE)
    return kit.column(code, words, centre=True) if ui.is_wide else kit.row(code, words, centre=True)


def _names(ui: Ui) -> ft.Control:
    t, count = ui.t, len(chairs.playing(ui))
    title = t("lobby.players", count=count) if count else t("lobby.no_players")
    buttons = [controls.names_button(ui), demo.button(ui, tone="dim")] if count else []
    return kit.column(
        ft.Container(kit.title(title, theme.HEADLINE, centre=True), height=130, alignment=kit.CENTRE),
        *buttons,
        width=DOOR_WIDTH,
    )


def _table(ui: Ui, width: float, height: float) -> ft.Control:
    extras = kit.present([controls.sitting_out_button(ui), controls.counts(ui)])
    start = ft.Container(controls.start_or_wait(ui), width=186)
    room = height - controls.BOX_HEIGHT - (len(extras) + 1) * (theme.TOUCH + GAP) - GAP
    above = ft.Column(
        [_welcome(ui, width) if chairs.is_empty(ui) else _chairs(ui, width, room)],
        height=room,
        scroll=ft.ScrollMode.AUTO,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=panels.STRETCH,
        key="chairs",
    )
    last = kit.keyed("pages", kit.row(*controls.pages(ui), start, gap=4))
    return kit.column(above, *extras, controls.boxes(ui, in_full=True), last, width=width)


def _welcome(ui: Ui, width: float) -> ft.Control:
    own = chairs.playing(ui) and chairs.in_rows(ui, width - 2 * MARGIN)
    words = kit.column(controls.welcome(ui, theme.TITLE if own else theme.HEADLINE), own)
    return ft.Container(words, padding=ft.Padding.symmetric(horizontal=MARGIN))


def _may_share_host(ui: Ui) -> list[SeatId]:
    """The host usually plays too, so this screen offers to share its rights until a phone has them."""
    sight = ui.sight
    if not sight.actor.host or sight.me or any(chair.host for chair in sight.chairs):
        return []
    return [seat for seat, chair in chairs.playing(ui).items() if chair.has_phone]


def _chairs(ui: Ui, width: float, height: float) -> ft.Control:
    """Every place that the box has, so that a name stays put while the others fill."""
    t, mover, phones = ui.t, chairs.moving(ui), _may_share_host(ui)
    colours = player_colours(chairs.playing(ui))
    places = max(*PACKS[ui.sight.game].rules.seats, len(chairs.playing(ui)))
    down = math.ceil(places / ACROSS)
    room = (height - (theme.TOUCH if mover else CAPTION_HEIGHT)) / down - GAP
    each = (width + GAP) / ACROSS - GAP - MINE_WIDTH * bool(phones)
    size = chairs.Size(each, max(SHORTEST_CHAIR, min(TALLEST_CHAIR, room)), theme.HEADLINE)

    def place(seat: SeatId) -> ft.Control:
        share = functools.partial(ui.act, seating.set_seat_host, seat, True)
        pill = kit.spoken(t("lobby.mine_spoken", name=ui.name(seat)), kit.tag(t("lobby.mine"), theme.TEXT))
        mine = seat in phones and kit.pressable(
            pill, share, f"host-{seat}", width=MINE_WIDTH, height=size.height
        )
        both = kit.row(ft.Container(chairs.drawn(ui, seat, size), expand=True), mine, gap=0)
        return kit.keyed(f"at-{seat}", both, bgcolor=colours[seat].deep, border_radius=8, expand=True)

    taken = [place(seat) for seat in chairs.playing(ui)]
    free = [
        ft.Container(
            height=size.height, border=ft.Border.all(1.5, theme.RAISED), border_radius=8, expand=True
        )
        for _ in range(places - len(taken))
    ]
    caption: ft.Control = kit.close_set(t("people.order"), theme.SMALL, theme.FADED, centre=True)
    if mover:
        caption = kit.row(*chairs.swap_prompt(ui, mover), centre=True)
    elif phones:
        caption = kit.close_set(t("lobby.own_phone"), theme.SMALL, theme.GOLD, centre=True, key="own-phone")
    return kit.column(kit.grid([*taken, *free], ACROSS, GAP), caption)
