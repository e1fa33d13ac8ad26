"""Between games: the ring fills, and the host arranges it and picks what to play."""

import functools

import flet as ft

from companion import seating
from companion.access.sight import Chair
from companion.packs.boxes import one_of_each
from companion.packs.pack import PACKS
from companion.tables.club.names import is_numbered
from companion.tables.table import Table
from companion.ui import kit, people, ring, stage, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.learning import open_lesson
from companion.ui.lobby import settings
from companion.ui.people import invite, names, new_host
from companion.ui.screens import screens_of
from companion.ui.stage.layout import SIDE_WIDTH
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId

CHAIR_WIDTH = 92
SHORTEST_WITH_NAMES = 450  # a phone on its side has no room for them


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    return stage.draw(ui, width, height, functools.partial(_ring, ui), _dock(ui), aside=_own_phone(ui))


def _own_phone(ui: Ui) -> ft.Control | None:
    """The host usually plays too, so a table screen offers to share its rights until a phone has them."""
    sight = ui.sight
    phones = {
        f"host-{chair.seat}": chair for chair in sight.chairs if chair.has_phone and not chair.sitting_out
    }
    if not sight.actor.host or sight.me or not phones or any(chair.host for chair in sight.chairs):
        return None
    if not ui.is_wide or ui.height < SHORTEST_WITH_NAMES:
        return None
    names = kit.choice(
        [(key, chair.name) for key, chair in phones.items()],
        None,
        lambda key: ui.act(seating.set_seat_host, phones[key].seat, True),
        across=3,
        height=40,
        size=13,
        room=5.6,
    )
    return kit.keyed("own-phone", kit.column(kit.text(ui.t("lobby.own_phone"), 13, theme.GOLD), names, gap=4))


def _ring(ui: Ui, width: float, height: float) -> ft.Control:
    t, sight = ui.t, ui.sight
    playing = {chair.seat: chair for chair in sight.chairs if not chair.sitting_out}
    if not sight.actor.host or ui.memory.get("moving") not in playing:
        ui.memory.pop("moving", None)
    moving = ui.memory.get("moving")
    shape = ring.Ring(width, height, CHAIR_WIDTH, 58)
    seats = [
        _chair(ui, playing[seat], seat == sight.me, seat == sight.first, moving)
        for seat in ring.from_my_chair(list(playing), sight.me)
    ]
    middle: ft.Control
    if moving:
        middle = kit.column(
            kit.text(t("lobby.swap_with", name=ui.name(moving)), centre=True),
            kit.button(t("cancel"), lambda: ui.memory.pop("moving", None)),
            centre=True,
        )
    elif ui.addresses.one_device:
        middle = _names(ui, len(playing))
    else:
        size = min(shape.middle[0], shape.middle[1] - 52, 230)
        link = invite.join_link(ui)
        middle = kit.column(
            kit.pressable(
                invite.qr(link, size, t("invite.qr")), harmless(lambda: ui.open(invite.page)), "qr"
            ),
            kit.text(t("lobby.scan", count=len(playing)), 14, centre=True),
            kit.text(link.partition("://")[2], 11, theme.FADED, centre=True, max_lines=2),
            gap=2,
            centre=True,
        )
    return ring.draw(shape, seats, middle)


def _names(ui: Ui, count: int) -> ft.Control:
    t = ui.t
    return kit.column(
        kit.title(t("lobby.players", count=count) if count else t("lobby.no_players"), 22, centre=True),
        kit.button(
            t("names.edit" if count else "names.type"),
            harmless(lambda: names.edit(ui)),
            tone="plain" if count or screens_of(ui).names_optional else "paper",
            key="names",
            width=140,
        ),
        centre=True,
    )


@part
def _chair(ui: Ui, chair: Chair, mine: bool, first: bool, moving: SeatId | None) -> ft.Control:
    def tapped() -> None:
        if moving is None:
            ui.open(functools.partial(people.sheet, chair.seat))
        elif moving != chair.seat:
            ui.act(seating.swap, moving, chair.seat)
        ui.memory.pop("moving", None)

    chosen = moving == chair.seat
    ink, faded = (theme.PAPER_INK, theme.PAPER_FADED) if mine or chosen else (theme.TEXT, theme.FADED)
    marks = people.marks(ui, chair, mine=mine, first=first)
    face = kit.column(
        kit.fitted(chair.name, 15, ink, CHAIR_WIDTH - 8, lines=1.8),
        kit.fitted(marks, 11, faded, CHAIR_WIDTH - 8, lines=1.5) if marks else None,
        gap=0,
        centre=True,
    )
    # A tap that was meant to swap must not open a sheet, nor the other way round.
    key = f"{chair.seat}#swap-{moving}" if moving else chair.seat
    return kit.pressable(
        face,
        tapped if moving else harmless(tapped),
        key,
        tone="chosen" if chosen else "paper" if mine else "plain",
        padding=4,
    )


def _dock(ui: Ui) -> list[ft.Control]:
    t, sight = ui.t, ui.sight
    mine = sight.chair(sight.me) if sight.me else None
    small = functools.partial(kit.button, expand=True, size=14)
    own = None
    if mine is None and not ui.addresses.one_device:
        own = small(t("lobby.sit"), lambda: ui.go(f"/j/{sight.code}"))
    elif mine and mine.sitting_out:
        own = small(t("people.come_back"), lambda: ui.act(seating.sit_out, mine.seat, False), tone="chosen")
    row = kit.row(
        small(t("lobby.settings"), harmless(lambda: ui.open(settings.page))),
        small(t("people.title"), harmless(lambda: ui.open(people.page))),
        small(t("lobby.how"), harmless(lambda: open_lesson(ui)), key="how"),
        own,
        gap=6,
    )
    if not sight.actor.host:
        return [row, new_host.notice(ui, t("lobby.waiting"))]
    start = kit.button(t("lobby.start"), lambda: _start(ui), tone="primary", size=17, key="start")
    # Keyed, so that the rows that stay aren't taken for new ones when a short cut goes.
    return [*kit.present([_sitting_out_button(ui)]), *_short_cuts(ui), kit.keyed("pages", row), start]


def _sitting_out(ui: Ui) -> list[Chair]:
    return [chair for chair in ui.sight.chairs if chair.sitting_out and not is_numbered(chair.name)]


def _sitting_out_button(ui: Ui) -> ft.Control | None:
    """They aren't in the ring, and the host must see that before starting."""
    if not (names := [chair.name for chair in _sitting_out(ui)]):
        return None
    label = ui.t("lobby.sitting_out", names=ui.t.listing(names))
    return kit.button(
        label, harmless(lambda: ui.open(_sitting_out_sheet)), tone="dim", size=14, key="sitting-out"
    )


def _sitting_out_sheet(ui: Ui) -> Panel | None:
    if not (seats := [chair.seat for chair in _sitting_out(ui)]):
        return None

    def bring_back(*seats: SeatId) -> None:
        for seat in seats:
            ui.act(seating.sit_out, seat, False)

    everyone = kit.button(ui.t("lobby.all_back"), lambda: bring_back(*seats), tone="primary", key="all-back")
    names = kit.choice([(seat, ui.name(seat)) for seat in seats], None, bring_back, across=3)
    return Panel(ui.t("lobby.who_is_back"), [names], footer=[everyone] if len(seats) > 1 else [])


def _short_cuts(ui: Ui) -> list[ft.Control]:
    """For a host whose screen may be the only one: the game, and a number in place of names."""
    t, sight = ui.t, ui.sight
    if any(chair.has_phone and chair.seat != sight.me for chair in sight.chairs):
        return []
    games = {f"game-{game}": game for game in one_of_each(sight.game, *sight.archive.last_played())}
    counts = {f"count-{count}": count for count in PACKS[sight.game].rules.seats}

    def seat(key: str) -> None:
        ui.act(seating.set_player_count, counts[key], lambda number: t("lobby.numbered", number=number))

    game = kit.choice(
        [(key, t.term(game)) for key, game in games.items()],
        f"game-{sight.game}",
        lambda key: ui.act(seating.pick_game, games[key]),
        room=(SIDE_WIDTH if ui.is_wide else theme.PAGE_WIDTH) / len(games) / 18,
    )
    count = kit.choice(
        [(key, t("lobby.players", count=count)) for key, count in counts.items()],
        f"count-{sum(not chair.sitting_out for chair in sight.chairs)}",
        seat,
    )
    return kit.present(
        [
            screens_of(ui).names_optional and kit.keyed("counts", count),
            not ui.addresses.one_device and kit.keyed("games", game),
        ]
    )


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

    sight = ui.sight
    question, players = screens_of(ui).before_first_game, sum(not c.sitting_out for c in sight.chairs)
    if not players and ui.addresses.one_device:
        names.edit(ui)
    elif question and sight.asks_before_start and players in PACKS[sight.game].rules.seats:
        ui.open(functools.partial(settings.first_question, sight.game, lambda ui: question(ui, go_on)))
    else:
        start()
