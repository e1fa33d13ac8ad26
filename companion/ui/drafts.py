"""Unfinished work that a phone finds again."""

from abc import ABC, abstractmethod

from companion.ui.ui import Panel, Ui


class Draft(ABC):
    """A layer that took many taps to fill in, and reopens after a sleep. It must not hold on to its `Ui`."""

    @abstractmethod
    def __call__(self, ui: Ui) -> Panel | None: ...

    @abstractmethod
    def is_current(self, ui: Ui) -> bool: ...


def follow(ui: Ui) -> None:
    if ui.sight.borrowed or not ui.sight.acts:
        return
    if "draft" not in ui.memory:
        ui.memory["draft"] = None
        if isinstance(kept := ui.at.take_draft(), Draft) and kept.is_current(ui):
            ui.open(kept)
    draft = next((layer for layer in ui.layers if isinstance(layer, Draft)), None)
    # Only on a change, since a dead socket's screen goes on drawing what was open on it.
    if draft is not ui.memory["draft"]:
        ui.memory["draft"] = draft
        ui.at.keep_draft(draft)
