"""The table's own rulings and card edits."""

from companion.ui.ui import Panel, Ui


def page(ui: Ui) -> Panel:
    return Panel(ui.t("house.title"), [], page=True)
