"""The frame round every screen: the top bar, whatever is open over the table, and passing messages."""

from typing import Literal

import flet as ft

from companion.ui import drafts, invite, kit, lobby, lookup, menu, panels, questions, theme
from companion.ui.events import part, report
from companion.ui.screens import screens_of
from companion.ui.ui import SCENE, Layer, Panel, Toast, Ui


def zoom(width: float, height: float) -> float:
    """Screens are laid out for a phone, and grow with the glass, so a laptop reads across a table."""
    if width > height:
        return max(min(width / 800, height / 450), min(1, width / 700, height / 380))
    return min(width / 360, height / 600, max(1.15, height / 800))


def _zoomed(
    control: ft.Control, factor: float, width: float, height: float, top: float = 0, key: str = ""
) -> ft.Control:
    scale = ft.Scale(factor, alignment=ft.Alignment.TOP_LEFT)
    return ft.Container(
        control, left=0, top=top, width=width / factor, height=height / factor, scale=scale, key=key
    )


_zoomed_part = part(_zoomed)


def cover(ui: Ui, *, everything: bool) -> None:
    """A finger has lifted; or, for `everything`, nobody is looking any more."""
    ui.holding = False
    if everything and ui.visit:
        ui.visit.lapse()
    if everything and ui.secret_layer and ui.secret_layer in ui.layers:
        del ui.layers[ui.layers.index(ui.secret_layer) :]


def draw(ui: Ui) -> ft.Control:
    try:
        return _frame(ui)
    except Exception as error:
        report(error)
        if not ui.layers:
            raise
        ui.close_all()
        ui.say(ui.t("fault"))
        return _frame(ui)


def _panels(ui: Ui) -> list[tuple[Layer, Panel]]:
    """From the top layer down to the first whole page."""
    found: list[tuple[Layer, Panel]] = []
    for layer in reversed([*([ui.base] if ui.base else []), *ui.layers]):
        if (panel := layer(ui)) is None:
            ui.layers.remove(layer)
        elif panel.page:
            return [*found, (layer, panel)]
        elif not found:
            found.append((layer, panel))
    return found


def _frame(ui: Ui) -> ft.Control:
    if ui.visit:
        ui.accent = screens_of(ui.sight.game).accent
        drafts.follow(ui)
        _follow_spotlight(ui)
    factor = zoom(ui.width, ui.height)
    top = theme.BAR * factor
    width, height = ui.width / factor, (ui.height - top) / factor
    reading = factor * (theme.LARGE_TEXT if ui.large_text else 1)
    room = (ui.width / reading, (ui.height - top) / reading)

    def below_bar(control: ft.Control, scale: float, key: str) -> ft.Control:
        return _zoomed(control, scale, ui.width, ui.height - top, top, key)

    showing = _panels(ui)
    page = next(((layer, panel) for layer, panel in showing if panel.page), None)
    sheet = next(((layer, panel) for layer, panel in showing if not panel.page), None)
    question = None if page or sheet else questions.waiting(ui)
    loan = page is None and ui.sight.borrowed
    # Whatever is opened from a secret page, such as its character's entry, is as secret as the page.
    if ui.secret_layer not in ui.layers:
        ui.secret_layer = next((layer for layer, panel in showing if panel.secret), None)
    patience: Literal["slow", "page"] = "slow" if any(panel.slow for _, panel in showing) else "page"
    ui.veil = "hold" if ui.holding else patience if ui.secret_layer else None
    ui.lasting = [layer for layer, panel in showing if panel.lasting and layer is not ui.base]
    ui.aim(
        SCENE,
        (page and page[0], sheet and sheet[0], question and question.title, ui.visit and ui.sight.finished),
    )

    # Each layer is keyed, so that it inherits neither a scroll position nor a tap from the one before.
    if page:
        under, scale, key = panels.page(page[1], *room), reading, ui.aim("page", page[0])
    elif loan:
        under, scale, key = panels.page(menu.loan_page(ui), *room), reading, "loan"
    else:
        under, scale, key = _table(ui, width, height), factor, ui.aim("table", ui.sight.round)
    hidden = ft.Semantics(content=under, exclude_semantics=sheet is not None)
    heading = page[1].title if page else ui.t.term(ui.sight.game)
    code = ui.sight.code if ui.visit else None
    stack = [
        below_bar(hidden, scale, key),
        _zoomed_part(_top_bar(ui, heading, code, bool(page and ui.layers)), factor, ui.width, top, key="bar"),
    ]
    if sheet:
        stack.append(below_bar(panels.sheet(ui, sheet[1], *room), reading, ui.aim("sheet", sheet[0])))
    elif question:
        stack.append(below_bar(panels.question(question, *room), reading, "question"))
    if ui.holding and (secrets := screens_of(ui.sight.game).secrets):
        held = ft.Container(secrets.held(ui), alignment=ft.Alignment(0, -0.35))
        stack.append(below_bar(held, reading, "held"))
    if ui.toast:
        # Even an empty container takes taps, so this is outermost.
        slip = ft.Stack([_zoomed(_toast(ui, ui.toast), reading, ui.width, 110 * reading, top)])
        stack.append(ft.TransparentPointer(content=slip, key="toast"))
    return ft.Stack(stack, width=ui.width, height=ui.height, key=f"{ui.t.language}{ui.accent}")


def _table(ui: Ui, width: float, height: float) -> ft.Control:
    if ui.sight.view is None:
        return lobby.draw(ui, width, height)
    try:
        return screens_of(ui.sight.game).board(ui, width, height)
    except Exception as error:
        # The menu still works, and with it undo and ending the game.
        report(error)
        return kit.text(ui.t("fault"), centre=True)


def _follow_spotlight(ui: Ui) -> None:
    sight = ui.sight
    spotlight = sight.spotlight if sight.spotlight and (sight.spotlight.everywhere or not sight.me) else None
    before = ui.memory.get("spotlight")
    if spotlight is not before:
        ui.memory["spotlight"] = spotlight
        if before:
            ui.dismiss(before.subject)
        if spotlight and callable(spotlight.subject) and not sight.borrowed:
            ui.open(spotlight.subject)


@part
def _top_bar(ui: Ui, heading: str, code: str | None, can_go_back: bool) -> ft.Control:
    t = ui.t

    def show(layer: Layer) -> None:
        ui.dismiss(layer)
        ui.open(layer)

    if can_go_back:
        first = kit.icon_button(ft.Icons.ARROW_BACK, t("back"), ui.close, key="back")
    elif code:
        first = kit.icon_button(ft.Icons.MENU, t("menu.title"), lambda: show(menu.main), key="menu")
    else:
        first = kit.icon_button(ft.Icons.HOME_OUTLINED, t("menu.home"), lambda: ui.go("/"), key="home")
    bar = kit.row(
        first,
        kit.title(heading, 18, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS, expand=True),
        kit.text(code, 13, theme.FADED) if code and not can_go_back else None,
        kit.icon_button(ft.Icons.QR_CODE_2, t("invite.title"), lambda: show(invite.page), key="qr")
        if code
        else None,
        kit.icon_button(ft.Icons.SEARCH, t("lookup.title"), lambda: lookup.open_search(ui), key="lookup"),
        gap=0,
    )
    return ft.Container(bar, bgcolor=theme.INK, border=ft.Border(bottom=ft.BorderSide(1, theme.RAISED)))


def _toast(ui: Ui, toast: Toast) -> ft.Control:
    def explain() -> None:
        ui.toast = None
        lookup.open_entry(ui, ui.sight.game if ui.visit else None, toast.entry or "")

    words = ft.Semantics(
        content=kit.text(toast.text, 14, theme.PAPER_INK, max_lines=4), live_region=True, expand=True
    )
    why = bool(toast.entry) and kit.button(ui.t("why"), explain, tone="plain", size=13)
    slip = ft.Container(
        kit.row(words, why),
        width=344,
        padding=ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=theme.GAP),
        bgcolor=theme.PAPER,
        border_radius=6,
        shadow=ft.BoxShadow(blur_radius=12, color="#000000"),
    )
    return ft.Container(kit.column(slip, gap=0, centre=True), alignment=ft.Alignment.TOP_CENTER, padding=6)
