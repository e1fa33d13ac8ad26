"""A ruling on the table screen: the verdict across the top, and its plays as cards."""

from collections.abc import Mapping, Sequence

import flet as ft

from companion.games.intel.screens.cues.ruling import stacks
from companion.games.intel.screens.guide.picture import STRUCK
from companion.games.intel.sentences.verdict import remarks, verdict
from companion.text import Text
from companion.ui import kit, panels, spread, theme
from companion.ui.player_colours import PlayerColour, player_colours
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.ask.question import SharedRuling
from rules.intel.play import Play, play_name

CARD_WIDTH, CARD_HEIGHT, LEAST_SIDE, BUTTONS_WIDTH = 112, 156, 230, 320
HUGE = 60


def _verdict(t: Text, shared: SharedRuling, width: float) -> ft.Control:
    said = verdict(t, shared.question, shared.analysis, shared.names)
    needed = kit.ems(said.headline) * theme.LARGE_TEXT
    size = next((each for each in (HUGE, theme.DISPLAY) if each * needed < width), theme.HEADLINE)
    why_size = theme.TITLE if kit.ems(said.why) * theme.TITLE < width else theme.BODY
    source = said.source != "rules" and kit.tag(t.term(said.source), theme.PAPER_FADED, theme.LABEL)
    headline = kit.close_set(
        said.headline,
        size,
        theme.PAPER_INK,
        centre=True,
        weight=ft.FontWeight.BOLD,
        expand=True,
        expand_loose=True,
    )
    return kit.card(
        kit.row(headline, source, centre=True),
        bool(said.why) and kit.close_set(said.why, why_size, theme.PAPER_INK, centre=True),
        colour=theme.PAPER,
        key="verdict",
    )


def _card(
    t: Text, shared: SharedRuling, play: Play, outcome: str, colours: Mapping[SeatId, PlayerColour]
) -> ft.Control:
    names, is_void, room = shared.names, outcome != "done", CARD_WIDTH - 10
    name, colour = t.of(play_name(shared.question.scene.box, play)), colours[play.by]
    needed = max(kit.longest_word(name), kit.ems(name) / 1.7) * theme.LARGE_TEXT
    size = max((each for each in theme.SIZES[:-1] if each * needed <= room), default=theme.SMALL)
    title = kit.text(
        name, size, theme.FADED if is_void else theme.TEXT, centre=True, style=STRUCK if is_void else None
    )
    face = ft.Column(
        kit.present(
            [
                kit.name(names[play.by], theme.TITLE, colour.bright, room),
                title,
                play.target
                and kit.name(f"→ {names[play.target]}", theme.BODY, colours[play.target].bright, room),
                kit.stamp(t(f"fs.outcome.{outcome}"), theme.LABEL, theme.ALERT if is_void else theme.GREEN),
            ]
        ),
        spacing=0,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return ft.Container(
        face,
        width=CARD_WIDTH,
        height=CARD_HEIGHT,
        padding=ft.Padding.symmetric(horizontal=3, vertical=9),
        bgcolor=theme.DESK if is_void else colour.deep,
        border=ft.Border.all(2, theme.RULE if is_void else colour.bright),
        border_radius=10,
    )


def page(ui: Ui, shared: SharedRuling, reasons: Sequence[kit.Maybe], buttons: kit.Maybe) -> Panel:
    """The reasons stand beside a few cards, and under many."""
    t, width = ui.t.at(shared.question.scene.edition.id), panels.room(ui)[0] - 2 * theme.MARGIN
    colours = player_colours(shared.question.scene.order)
    cards = [_card(t, shared, *each, colours) for stack in stacks(shared) for each in stack]
    row = kit.row(*cards, wrap=True, centre=True, key="plays")
    needed = len(cards) * (CARD_WIDTH + theme.GAP)
    if needed <= width - LEAST_SIDE:
        below = spread.side_by_side(
            bool(cards) and spread.scrolling(row, width=needed),
            spread.scrolling(*reasons, gap=0, expand=True),
            expand=True,
        )
    else:
        below = spread.scrolling(row, *reasons, gap=0, expand=True)
    assumed = " ".join(remarks(t, shared.question, shared.analysis, shared.names))
    foot = kit.row(
        kit.close_set(assumed, theme.LABEL, theme.FADED, expand=True),
        buttons and kit.column(buttons, width=BUTTONS_WIDTH, key="footer"),
    )
    whole = ft.Column(
        [_verdict(t, shared, width - 2 * theme.MARGIN - 70), below, foot],
        spacing=theme.GAP,
        horizontal_alignment=panels.STRETCH,
    )
    return panels.WholePage(t("fs.ask.ruling"), [ft.Container(whole, padding=ft.Padding(12, 10, 12, 6))])
