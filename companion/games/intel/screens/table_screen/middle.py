"""The middle of the stage: whose turn it is, or a question, over a strip that is kept for answers."""

import flet as ft

from companion.games.intel.screens import notices, phases, turn
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import split_label
from companion.games.intel.screens.sheets import choosing, ending
from companion.ui import kit, stage, theme
from companion.ui.stage import log
from companion.ui.ui import Panel, Ui
from rules.intel.view import Public

STRIP, NARROW_STRIP = 58, 100
NARROW = 400  # on an upright tablet
INSET = 12
LOWEST_HEADING = 30
ENLARGED, GUIDE_ENLARGED = 1.25, 1.2  # for what was laid out for a phone


def draw(ui: Ui, public: Public, width: float, height: float) -> ft.Control:
    """The strip has no button of its own, so an answer never appears under a finger that meant another."""
    question, strip = ui.answers.question, NARROW_STRIP if width < NARROW else STRIP
    above = height - strip
    # One that is only a title and its answers leaves the turn in sight.
    asked = question if question and (question.header or question.body or question.footer[1:]) else None
    if asked:
        upper = kit.keyed("question", _words(asked, width, above), width=width, height=above)
    else:
        standing = _standing(ui, public, width, above, question.title if question else "")
        upper = kit.keyed("standing", standing, width=width, height=above)
    answers = question.footer[-1] if question and question.footer else None
    place = kit.keyed(
        stage.ANSWERS,
        answers or _latest(ui, public, width),
        top=above,
        width=width,
        height=strip,
        padding=ft.Padding(INSET, 0, INSET, 8) if answers else None,
        alignment=ft.Alignment.BOTTOM_CENTER if answers else kit.CENTRE,
    )
    card = ft.Container(
        width=width,
        height=height,
        bgcolor=theme.DESK if asked else None,
        border=ft.Border.all(2, theme.GOLD) if asked else None,
        border_radius=14,
    )
    # A stack of its own, so that a question which takes the turn's place casts no doubt on its own answers.
    tab = asked and _has_tab(asked, width) and _tab(asked.title)
    layers = kit.present([card, tab, ft.Stack([upper], width=width, height=above), place])
    return ft.Stack(layers, clip_behavior=ft.ClipBehavior.NONE)


def _enlarged(control: ft.Control, most: float, width: float, height: float, needs: float) -> ft.Control:
    """Centred, and as much larger as leaves it the height that it `needs`. In less than that it scrolls."""
    factor = round(max(1, min(most, height / needs, width / 300)), 2)
    return ft.Stack(
        [ft.Container(stage.scrolling(control), **kit.zoomed(factor, width, height))],
        width=width,
        height=height,
    )


def _has_tab(question: Panel, width: float) -> bool:
    """A short title stands on the card's edge, which leaves the card to the words."""
    return kit.ems(question.title) * theme.BODY * theme.LARGE_TEXT < width - 6 * INSET


def _tab(title: str) -> ft.Control:
    words = kit.close_set(title, theme.BODY, theme.INK, weight=ft.FontWeight.BOLD)
    inset = ft.Padding.symmetric(horizontal=10, vertical=2)
    return ft.Container(words, left=INSET, top=-11, padding=inset, bgcolor=theme.GOLD, border_radius=5)


def _words(question: Panel, width: float, height: float) -> ft.Control:
    title = not _has_tab(question, width) and kit.close_set(question.title, theme.TITLE)
    lines = title, *question.header, *question.body, *question.footer[:-1]
    words = kit.column(*lines, gap=4 if question.keys else 10)
    enlarged = _enlarged(words, 1.4, width - 2 * INSET, height - 14, 180 if question.keys else 130)
    return ft.Container(enlarged, padding=ft.Padding(INSET, 12, INSET, 2))


def _latest(ui: Ui, public: Public, width: float) -> ft.Control:
    what, answered = log.in_a_line(ui), ui.answers.answered
    split = kit.close_set(
        split_label(ui.t, public.split),
        theme.LABEL if width < NARROW else theme.BODY,
        theme.FADED,
        centre=True,
        key="subtitle",
    )
    return kit.column(
        kit.name(what, theme.TITLE, theme.TEXT, width, 2 if width < NARROW else 1),
        kit.close_set(answered[0], theme.BODY, theme.GOLD, centre=True) if answered else split,
        gap=6,
    )


def _standing(ui: Ui, public: Public, width: float, height: float, prompt: str) -> ft.Control:
    if public.stage == "choosing":
        return _enlarged(choosing.middle(ui, public), 1.6, width, height, 110)
    if public.stage != "playing":
        return _enlarged(ending.on_stage(ui, public, height), ENLARGED, width, height, 190)
    parts, is_narrow = parts_of(ui), width < NARROW
    strip = phases.in_rows(ui, public) if is_narrow else phases.strip(ui, public, is_large=True)
    height -= phases.HEIGHT * (1 + is_narrow)
    line = (2 if is_narrow else 1) * theme.TOUCH
    notice = (
        kit.close_set(prompt, theme.BODY, theme.GOLD, centre=True) if prompt else notices.draw(ui, public)
    )
    room = height - line * bool(notice)
    if own := parts.middle(ui, width / GUIDE_ENLARGED, room / GUIDE_ENLARGED):
        most = GUIDE_ENLARGED if public.stack or public.resolved else 1.6
        below = notice and _line(None, notice, width, line)
        return kit.column(_enlarged(own, most, width, room, 85), below, strip, gap=0)
    hint = turn.hint(ui, public)
    advice = parts.under_turn(ui) or (
        kit.close_set(hint, theme.BODY, theme.FADED, centre=True) if hint else None
    )
    if height - line < LOWEST_HEADING:  # in a low window, only one row fits under it
        under = _line(None, notice, width, line) if notice else strip
        return kit.column(turn.on_stage(ui, public, width, height), under, gap=0)
    heading = turn.on_stage(ui, public, width, height - line)
    return kit.column(heading, strip, _line(advice, notice, width, line), gap=0)


def _line(advice: ft.Control | None, notice: ft.Control | None, width: float, height: float) -> ft.Control:
    """A row of its own, so that a tap is doubted when one button takes another's place."""
    if width < NARROW:
        return ft.Container(stage.scrolling(kit.column(notice, advice, key="below")), height=height)
    across = (0.45 if advice else 0.75) * width
    small = ft.Container(notice, scale=ENLARGED, width=across / ENLARGED, height=(height - 4) / ENLARGED)
    large = notice and ft.Container(small, width=across, alignment=kit.CENTRE)
    beside = advice and ft.Container(stage.scrolling(advice), expand=True)
    return kit.row(beside, large, centre=True, height=height, key="below")
