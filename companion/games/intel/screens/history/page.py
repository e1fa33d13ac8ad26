"""The picture on a page of its own, with every delivery listed beneath it."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

import flet as ft

from companion.games.intel.screens.history import correcting, layout, picture, words
from companion.games.intel.screens.history.layout import Oval
from companion.games.intel.screens.history.picture import Story
from companion.games.intel.screens.history.words import Names
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.screens.shared.room import room_of
from companion.ui import kit, panels, spread, theme
from companion.ui.events import part
from companion.ui.player_colours import PlayerColour, player_colours
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.state import Delivery

LIST_WIDTH = 260
KEY_HEIGHT, LEAST_OVAL = 36, 300
LINE_EDGE = ft.Border.all(1, theme.RAISED)


@part
def _line(
    ui: Ui,
    delivery: Delivery,
    names: Names,
    colours: Mapping[SeatId, PlayerColour],
    can_correct: bool,
    width: float,
    size: float,
) -> ft.Control:
    t, room, remarks = ui.t, (width - 102) / 2, " · ".join(words.remarks(ui.t, delivery))
    sender_ink = colours[delivery.sender].bright if delivery.sender else theme.FADED
    sender = kit.name(words.sender(t, delivery, names), size, sender_ink, room, 2)
    row = kit.row(
        kit.text(str(delivery.turn or "?"), theme.SMALL, theme.FADED, centre=True, width=28),
        kit.column(
            sender,
            remarks and kit.close_set(remarks, theme.SMALL, theme.GOLD, centre=True),
            gap=2,
            expand=True,
        ),
        correcting.flight(delivery),
        ft.Container(kit.name(names[delivery.to], size, colours[delivery.to].bright, room, 2), expand=True),
        ft.Container(height=theme.TOUCH),
        gap=4,
    )
    line, key = kit.spoken(words.sentence(t, delivery, names), row), f"delivery-{delivery.id}"
    if can_correct:
        line = kit.pressable(line, functools.partial(correcting.start, ui, delivery, stays=True), key)
    return ft.Container(line, bgcolor=theme.DESK, border=LINE_EDGE, border_radius=8)


@dataclass(eq=False)
class History:
    chosen: SeatId | None = None  # whose arrows are singled out
    finished: Story | None = None  # in place of the game at this table

    def _pick(self, seat: SeatId) -> None:
        self.chosen = None if seat == self.chosen else seat

    def _list(self, ui: Ui, story: Story, width: float) -> list[ft.Control]:
        t, newest_first = ui.t, story.deliveries[::-1]
        if not newest_first:
            return [kit.hint(t("fs.history.nothing"))]
        can_correct = self.finished is None and correcting.is_allowed(ui)
        groups = {t("fs.history.all", count=len(newest_first)): list(newest_first)}
        if self.chosen:
            sent = [each for each in newest_first if each.sender == self.chosen]
            got = [each for each in newest_first if each.to == self.chosen]
            name = story.names[self.chosen]
            groups = {
                t("fs.history.sent_by", name=name, count=len(sent)): sent,
                t("fs.history.got_by", name=name, count=len(got)): got,
            }
        colours = player_colours(each.seat for each in story.seats)
        size = theme.TITLE if spread.fits(ui) else theme.LABEL
        lines: list[ft.Control] = []
        for heading, group in groups.items():
            drawn = (
                kit.keyed(str(each.id), _line(ui, each, story.names, colours, can_correct, width, size))
                for each in group
            )
            lines += [kit.heading(heading), kit.column(*drawn, gap=3)]
        return kit.present([*lines, can_correct and kit.hint(t("fs.history.tap_to_correct"))])

    def _side_by_side(self, ui: Ui, story: Story) -> Panel:
        t, room = ui.t, room_of(ui)
        oval = Oval(room.width - LIST_WIDTH - 3 * theme.MARGIN, max(LEAST_OVAL, room.height - KEY_HEIGHT))
        drawn = picture.draw(t, story, self.chosen, self._pick, oval), picture.key(t, story)
        halves = spread.side_by_side(
            spread.scrolling(*drawn, gap=0, width=oval.width),
            spread.scrolling(*self._list(ui, story, LIST_WIDTH), expand=True),
        )
        whole = ft.Container(halves, padding=ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=4))
        return panels.WholePage(t("fs.history.title"), [whole], lasting=bool(self.finished))

    def __call__(self, ui: Ui) -> Panel | None:
        t, story = ui.t, self.finished
        if story is None:
            if ui.sight.view is None or public_of(ui).deliveries is None:
                return None
            story = Story.of(public_of(ui), ui.sight.names, ui.sight.me)
        room = room_of(ui)
        if ui.is_wide and room.width > panels.PAGE_WIDTH:
            return self._side_by_side(ui, story)
        drawn = picture.draw(t, story, self.chosen, self._pick, layout.UPRIGHT._replace(width=room.column))
        body = [drawn, picture.key(t, story), *self._list(ui, story, room.column)]
        return Panel(t("fs.history.title"), body, page=True, lasting=bool(self.finished))
