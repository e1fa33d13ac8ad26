"""Every other seat on one page, where one tap marks it."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens.notebook import seat_page
from companion.games.intel.screens.notebook.reading import (
    Reading,
    percent,
    probe_card,
    quiet_choice,
    read,
    write,
)
from companion.games.intel.screens.shared.pieces import public_of, split_label
from companion.games.intel.screens.shared.room import room_of
from companion.tables import notebooks
from companion.ui import kit, ring, theme
from companion.ui.events import part
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import SeatId
from rules.intel.box import IDENTITIES, Identity
from rules.intel.notebook.model import Mark

NAME_WIDTH = 96


class Suspect(NamedTuple):
    """All that a seat's row shows of the game, which few steps change."""

    seat: SeatId
    name: str
    revealed: bool
    identity: Identity | None


def button(ui: Ui, show: Callable[[Layer], None]) -> ft.Control | None:
    if ui.sight.notebook is None:
        return None
    return kit.button(ui.t("notebook.open"), lambda: show(page), key="notebook", expand=True)


def _mark(ui: Ui, reading: Reading, seat: SeatId, name: str, identity: Identity) -> ft.Control:
    t, chance = ui.t, reading.chance(seat, identity)
    return quiet_choice(
        ui,
        t.term(identity),
        reading.notebook.marks.get(seat) == identity,
        lambda: write(ui, Mark(seat=seat, identity=identity)),
        key=f"mark-{seat}-{identity}",
        says=t("notebook.mark", name=name, identity=t.term(identity)),
        figure="" if chance is None else percent(chance),
    )


def _row(ui: Ui, reading: Reading, shown: Suspect, is_stacked: bool) -> ft.Control:
    t, notebook, seat = ui.t, reading.notebook, shown.seat
    probes = sum(each.seat == seat for each in notebook.probes)
    noted = [t("notebook.probes", count=probes) if probes else "", notebook.words.get(seat, "")]
    summary = " ".join(filter(None, noted)) or t("notebook.add")
    face = kit.column(
        kit.name(shown.name, theme.LABEL, theme.TEXT, NAME_WIDTH - 6),
        kit.line(summary, theme.SMALL, theme.FADED, style=kit.CLOSE_SET, key="preview"),
        gap=0,
        centre=True,
    )
    name = kit.pressable(
        kit.spoken(t("notebook.about", name=shown.name, summary=summary), face),
        lambda: ui.open(functools.partial(seat_page.page, seat)),
        f"about-{seat}",
        tone="dim",
        padding=3,
        width=NAME_WIDTH,
        height=theme.TOUCH,
    )
    if not shown.revealed:
        marks = [_mark(ui, reading, seat, shown.name, each) for each in IDENTITIES]
        if is_stacked:
            return kit.column(kit.row(name), kit.row(*marks, gap=4), gap=4, key=seat)
        return kit.row(name, *marks, gap=4, key=seat)
    fact = t("notebook.revealed", identity=t.term(shown.identity)) if shown.identity else t("notebook.taken")
    return kit.row(name, kit.hint(fact, centre=True, expand=True), gap=4, key=seat)


@part
def _rows(ui: Ui, reading: Reading, suspects: list[Suspect], width: float) -> ft.Control:
    """Where the identities don't fit beside a name, they go under it."""
    each = (width - NAME_WIDTH) / len(IDENTITIES) - 4
    is_stacked = not all(kit.fits(ui.t.term(identity), theme.SMALL, each) for identity in IDENTITIES)
    return kit.column(
        *(_row(ui, reading, each, is_stacked) for each in suspects), gap=12 if is_stacked else 6
    )


def _status(ui: Ui, reading: Reading) -> ft.Control:
    """Always as tall, so that the seats stay where they are."""
    if reading.conflict:
        key = "conflict"
    elif public_of(ui).stage != "playing":
        key = "frozen"
    elif reading.odds is None:
        key = "how_without_odds"
    else:
        key = "how" if reading.odds.deals else "untraced"
    words = kit.close_set(
        ui.t(f"notebook.{key}"), theme.SMALL, theme.TEXT if reading.conflict else theme.FADED, centre=True
    )
    return ft.Container(words, height=round(40 * kit.text_scale(ui)), alignment=kit.CENTRE)


def page(ui: Ui) -> Panel | None:
    if (reading := read(ui)) is None:
        return None
    t, me, public = ui.t, ui.sight.me, public_of(ui)
    seats = map(public.seat, ring.from_my_chair([each.seat for each in public.seats], me))
    suspects = [
        Suspect(each.seat, ui.name(each.seat), each.revealed, each.identity)
        for each in seats
        if each.seat != me
    ]
    body = kit.column(_status(ui, reading), _rows(ui, reading, suspects, room_of(ui).column), gap=6)
    label = "notebook.see_conflict" if reading.conflict else "notebook.more"
    footer = kit.row(
        kit.button(t(label), lambda: ui.open(_explanation), key="notebook-more", expand=True),
        kit.button(t("fs.cover"), ui.close, tone="primary", key="cover", expand=True),
    )
    return Panel(t("notebook.title"), [body], footer=[footer], page=True, secret=True)


def _explanation(ui: Ui) -> Panel | None:
    if (reading := read(ui)) is None:
        return None
    t = ui.t
    body: list[kit.Maybe] = []
    if conflict := reading.conflict:
        body += [
            kit.text(t("notebook.conflict_many" if conflict[1:] else "notebook.conflict_one"), theme.LABEL),
            *(probe_card(ui, reading, each) for each in conflict),
        ]
    if reading.odds:
        body += [
            kit.heading(t("notebook.assumed")),
            kit.text(t("notebook.assumes", split=split_label(t, public_of(ui).split)), theme.LABEL),
            kit.text(t("notebook.ignores"), theme.LABEL),
            kit.text(t("notebook.caveats"), theme.LABEL),
        ]
    passing = kit.tick(
        t("notebook.pass_on"),
        reading.passes_on,
        functools.partial(ui.access.pass_notebook_on, ui.sight.round),
        key="pass-on",
    )
    showing = kit.tick(
        t("notebook.show_later"),
        reading.shown,
        lambda shown: ui.act(notebooks.show, ui.sight.round or 0, shown),
        detail=t("notebook.show_later_detail"),
        key="show-later",
    )
    body += [
        kit.heading(t("notebook.who_sees")),
        kit.text(t("notebook.private"), theme.LABEL),
        passing,
        showing,
    ]
    return Panel(t("notebook.title"), kit.present(body), page=True, secret=True, slow=True)
