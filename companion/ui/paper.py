"""A sheet from the dossier: how an entry, a ruling or a card is written out."""

import flet as ft

from companion.packs.entry import Entry
from companion.text import Text
from companion.ui import kit, theme

SHADOW = 4


def _beside(size: float) -> tuple[float, float]:
    """The sizes of the labels and the title that go with body text of this size."""
    small = theme.SMALL if size <= theme.BODY else theme.LABEL
    return small, min((each for each in theme.SIZES if each > size), default=size)


def sheet(label: str, stamp: str, title: str, *body: kit.Maybe, size: float = theme.BODY) -> ft.Control:
    """`label` and `stamp` share the line above the title. `size` is the body text's."""
    small, large = _beside(size)
    head = kit.row(
        kit.text(label, small, theme.PAPER_FADED, expand=True), bool(stamp) and kit.stamp(stamp, small)
    )
    rule = ft.BorderSide(1, theme.PAPER_FADED)
    return ft.Container(
        kit.column(
            head,
            ft.Container(height=3, border=ft.Border(top=rule, bottom=rule)),
            kit.text(title, large, theme.PAPER_INK, weight=ft.FontWeight.BOLD),
            *body,
            gap=6,
        ),
        bgcolor=theme.PAPER,
        padding=ft.Padding(14, 10, 14, 14),
        margin=ft.Margin(0, 0, SHADOW, SHADOW),
        border_radius=3,
        shadow=ft.BoxShadow(color=theme.RULE, offset=ft.Offset(SHADOW, SHADOW)),
    )


def entry(t: Text, shown: Entry, *below: kit.Maybe, size: float = theme.BODY) -> ft.Control:
    disputed = shown.disputed and kit.row(kit.tag(t("lookup.disputed"), theme.STAMP, _beside(size)[0]))
    text = kit.text(t.of(shown.text), size, theme.PAPER_INK)
    return sheet(
        t.term(shown.game), t.term(shown.source), t.of(shown.title), text, disputed, *below, size=size
    )
