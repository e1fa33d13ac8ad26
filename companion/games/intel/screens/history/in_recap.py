"""The picture with identities open, and what each player did to their own side."""

from collections.abc import Sequence

import flet as ft

from companion.games.intel.screens.history import correcting, layout, picture, words
from companion.games.intel.screens.history.page import History
from companion.games.intel.screens.history.words import Names
from companion.games.intel.screens.shared.pieces import IDENTITY_FILL
from companion.games.intel.screens.shared.room import room_of
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.ui import Ui
from rules.intel.recap import Deeds, Recap

WIDEST = 480
NOT_NAMES = 150  # of a card's width: its margins, the arrow and the turn


def _deeds(t: Text, deeds: Deeds, names: Names, room: float) -> ft.Control:
    lines = [
        kit.row(
            correcting.flight(each),
            kit.fitted(names[each.to], 14, theme.TEXT, room, centre=False, expand=True),
            kit.text(t("fs.history.short_turn", number=each.turn or "?"), 12, theme.FADED),
            gap=6,
        )
        for each in deeds.deliveries
    ]
    who = kit.column(
        kit.fitted(names[deeds.seat], 14, theme.TEXT, room, centre=False),
        kit.text(t.term(deeds.side), 10.5, picture.NAME_INKS[deeds.side]),
        gap=1,
        width=room,
    )
    row = ft.Container(
        kit.row(who, kit.column(*lines, gap=2, expand=True), gap=4),
        border=ft.Border(left=ft.BorderSide(3, IDENTITY_FILL[deeds.side])),
        padding=ft.Padding.only(left=8),
    )
    told = [t.term(deeds.side), *(words.sentence(t, each, names) for each in deeds.deliveries)]
    return kit.spoken(" / ".join(told), row)


def _card(t: Text, kind: str, deeds: Sequence[Deeds], names: Names, room: float) -> ft.Control:
    return kit.card(
        kit.title(t(f"fs.history.{kind}"), 16, theme.GOLD),
        kit.text(t(f"fs.history.{kind}_detail" if deeds else "fs.history.nobody"), 12, theme.FADED),
        *(_deeds(t, each, names, room) for each in deeds),
    )


def _cautions(t: Text, recap: Recap, names: Names) -> list[str]:
    sides = recap.sides
    changed = t.listing([names[seat] for seat in sides.changed])
    return [
        *([t("fs.history.left_out", count=sides.unjudged)] if sides.unjudged else []),
        *([t("fs.history.changed", names=changed)] if changed else []),
    ]


def section(ui: Ui, game: PastGame, recap: Recap) -> list[ft.Control]:
    t, sight, names = ui.t, ui.sight, game.names
    if not any(beat.gained for beat in recap.beats) and not recap.end.deliveries:
        return []
    heading = kit.heading(t("fs.history.title"))
    if not any(each.sender for each in recap.end.deliveries or ()):
        return [heading, kit.hint(t("fs.history.not_kept"))]
    # A seat's id means something only at its own table.
    story = picture.Story.of(recap.end, names, sight.me if game.code == sight.code else None)
    oval = layout.UPRIGHT._replace(width=min(WIDEST, room_of(ui).column))
    room = (room_of(ui).column - NOT_NAMES) / 2
    return [
        heading,
        picture.draw(t, story, None, lambda seat: ui.open(History(seat, story)), oval),
        picture.key(t, story),
        _card(t, "fed", recap.sides.fed, names, room),
        _card(t, "poisoned", recap.sides.poisoned, names, room),
        *map(kit.hint, _cautions(t, recap, names)),
    ]
