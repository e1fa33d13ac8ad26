"""The picture with identities open, and what each player did to their own side."""

from collections.abc import Sequence

import flet as ft

from companion.games.intel.screens.history import correcting, layout, picture, words
from companion.games.intel.screens.history.page import History
from companion.games.intel.screens.history.words import Names
from companion.games.intel.screens.shared.pieces import EDGE, IDENTITY_FILL
from companion.games.intel.screens.shared.room import room_of
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, spread, theme
from companion.ui.player_colours import player_colours
from companion.ui.ui import Ui
from rules.intel.box import FACTION_COLOUR
from rules.intel.recap import Deeds, Recap

WIDEST = 480
SIDE_WIDTH, KEY_HEIGHT = 240, 24  # on the table screen
NOT_NAMES = 135  # of a card's width: its margins, the arrow and the turn


def _deeds(t: Text, deeds: Deeds, names: Names, room: float) -> ft.Control:
    colours = player_colours(names)
    lines = [
        kit.row(
            correcting.flight(each),
            kit.name(names[each.to], theme.BODY, colours[each.to].bright, room, 2, centre=False, expand=True),
            kit.text(t("fs.history.short_turn", number=each.turn or "?"), theme.SMALL, theme.FADED),
            gap=6,
        )
        for each in deeds.deliveries
    ]
    who = kit.row(
        kit.text(names[deeds.seat], theme.BODY, colours[deeds.seat].bright),
        kit.text(t.term(deeds.side), theme.SMALL, EDGE[FACTION_COLOUR[deeds.side]]),
        wrap=True,
    )
    row = ft.Container(
        kit.column(who, *lines, gap=2),
        border=ft.Border(left=ft.BorderSide(3, IDENTITY_FILL[deeds.side])),
        padding=ft.Padding.only(left=8),
    )
    told = [t.term(deeds.side), *(words.sentence(t, each, names) for each in deeds.deliveries)]
    return kit.spoken(" / ".join(told), row)


def _card(t: Text, kind: str, deeds: Sequence[Deeds], names: Names, room: float) -> ft.Control:
    return kit.card(
        kit.title(t(f"fs.history.{kind}"), theme.BODY, theme.GOLD),
        kit.text(t(f"fs.history.{kind}_detail" if deeds else "fs.history.nobody"), theme.SMALL, theme.FADED),
        *(_deeds(t, each, names, room) for each in deeds),
    )


def _cautions(t: Text, recap: Recap, names: Names) -> list[str]:
    sides = recap.sides
    changed = t.listing([names[seat] for seat in sides.changed])
    return [
        *([t("fs.history.left_out", count=sides.unjudged)] if sides.unjudged else []),
        *([t("fs.history.changed", names=changed)] if changed else []),
    ]


def has_senders(recap: Recap) -> bool:
    return any(each.sender for each in recap.end.deliveries or ())


def _picture(ui: Ui, game: PastGame, recap: Recap, oval: layout.Oval) -> list[ft.Control]:
    # A seat's id means something only at its own table.
    story = picture.Story.of(recap.end, game.names, ui.sight.me if game.code == ui.sight.code else None)
    drawn = picture.draw(ui.t, story, None, lambda seat: ui.open(History(seat, story)), oval)
    return [drawn, picture.key(ui.t, story)]


def _sides(t: Text, recap: Recap, names: Names, width: float) -> list[ft.Control]:
    room = width - NOT_NAMES
    return [
        _card(t, "fed", recap.sides.fed, names, room),
        _card(t, "poisoned", recap.sides.poisoned, names, room),
        *map(kit.hint, _cautions(t, recap, names)),
    ]


def section(ui: Ui, game: PastGame, recap: Recap) -> list[ft.Control]:
    t, width = ui.t, room_of(ui).column
    if not any(beat.gained for beat in recap.beats) and not recap.end.deliveries:
        return []
    heading = kit.heading(t("fs.history.title"))
    if not has_senders(recap):
        return [heading, kit.hint(t("fs.history.not_kept"))]
    oval = layout.UPRIGHT._replace(width=min(WIDEST, width))
    return [heading, *_picture(ui, game, recap, oval), *_sides(t, recap, game.names, width)]


def on_stage(ui: Ui, game: PastGame, recap: Recap, width: float, height: float) -> ft.Control:
    oval = layout.Oval(width - SIDE_WIDTH - theme.MARGIN, height - KEY_HEIGHT)
    return spread.side_by_side(
        spread.scrolling(*_picture(ui, game, recap, oval), gap=0, width=oval.width),
        spread.scrolling(*_sides(ui.t, recap, game.names, SIDE_WIDTH), expand=True),
    )
