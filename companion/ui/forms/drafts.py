"""Unfinished work that a browser finds again: after a sleep, a reload, Back or a restart of the server."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self, TypeVar

from pydantic import BaseModel, JsonValue, ValidationError

from companion.access.drafts import Kept
from companion.ui.ui import Panel, Ui
from rules.core.model import Refusal

D = TypeVar("D", bound="Draft")
KINDS: dict[str, type["Draft"]] = {}


class Draft(ABC):
    """A layer that takes work to fill in, and that can be built again from plain data."""

    kind: ClassVar[str]  # stored, so it must not change
    is_typed: ClassVar[bool] = True  # it changes with every keystroke
    is_about_the_game: ClassVar[bool] = False
    subject = ""  # tells apart drafts of one kind
    was_resumed = False

    def __init_subclass__(cls) -> None:
        KINDS[cls.kind] = cls

    @abstractmethod
    def __call__(self, ui: Ui) -> Panel | None: ...

    @abstractmethod
    def work(self, ui: Ui) -> BaseModel | None:
        """What has been filled in, or None while there is nothing to lose."""

    @classmethod
    @abstractmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        """Raises `Refusal` where this screen can't go on with it."""

    def reopen(self, ui: Ui) -> None:
        """On a screen with nothing open, with any pages that belong under or over it."""
        ui.open(self)

    @property
    def key(self) -> str:
        return f"{self.kind} {self.subject}"


def _is_owners(ui: Ui) -> bool:
    """A borrower neither finds the lender's drafts nor leaves any."""
    return ui.at_table and ui.sight.acts and not ui.sight.borrowed


def _stored(ui: Ui) -> dict[str, Kept]:
    return ui.access.drafts() if _is_owners(ui) else {}


def _rebuilt(ui: Ui, kind: type[D], kept: Kept) -> D | None:
    try:
        draft = kind.rebuilt(ui, kept.data)
    except (Refusal, ValidationError):
        return None
    draft.was_resumed = True
    return draft


def earlier(ui: Ui, fresh: D) -> D | None:
    """What this browser left unfinished of the same thing."""
    kept = _stored(ui).get(fresh.key)
    return _rebuilt(ui, type(fresh), kept) if kept else None


def begin(ui: Ui, fresh: Draft) -> None:
    """Open it as it was left, or else fresh."""
    ui.open(earlier(ui, fresh) or fresh)


def end(ui: Ui, draft: Draft) -> None:
    """It has been saved or given up."""
    ui.dismiss(draft)
    forget(ui, draft)


def forget(ui: Ui, draft: Draft) -> None:
    if _is_owners(ui):
        ui.memory.get("drafts", {}).pop(draft.key, None)
        ui.access.keep_draft(draft.key, None)


def follow(ui: Ui) -> None:
    """On every frame. Only a change is kept, since a dead socket's screen goes on drawing what was open."""
    if not _is_owners(ui):
        return
    if "drafts" not in ui.memory:
        _reopen(ui)
    before: dict[str, Kept | None] = ui.memory.get("drafts", {})
    drafts = {layer.key: layer for layer in ui.layers if isinstance(layer, Draft)}
    now = ui.memory["drafts"] = {key: _kept(ui, draft) for key, draft in drafts.items()}
    for key in before.keys() - now.keys():
        if before[key] and (kept := _stored(ui).get(key)):
            ui.access.keep_draft(key, kept.but(is_open=False))
            if KINDS[kept.kind].is_typed:
                ui.say(ui.t("drafts.kept"))
    for key, draft in drafts.items():
        if now[key] != before.get(key):
            ui.access.keep_draft(key, now[key], typing=draft.is_typed)


def _kept(ui: Ui, draft: Draft) -> Kept | None:
    if (work := draft.work(ui)) is None:
        return None
    about = ui.sight.round if draft.is_about_the_game else None
    return Kept(kind=draft.kind, data=work.model_dump(mode="json"), round=about)


def _reopen(ui: Ui) -> None:
    kept = next((each for each in reversed(_stored(ui).values()) if each.is_open), None)
    if kept is None:
        return
    if kept.kind in KINDS and (draft := _rebuilt(ui, KINDS[kept.kind], kept)):
        draft.reopen(ui)
