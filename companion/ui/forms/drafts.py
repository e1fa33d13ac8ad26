"""Unfinished work that a browser finds again: after a sleep, a reload, Back or a restart of the server."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import ClassVar, Self, TypeVar

from pydantic import BaseModel, JsonValue, ValidationError

from companion.access.drafts import Kept
from companion.ui.ui import Panel, Ui
from rules.core.model import Refusal

D = TypeVar("D", bound="Draft")
KINDS: dict[str, type["Draft"]] = {}
VISIT = "visit"  # in `ui.memory`, until all that is open has been closed


class Draft(ABC):
    """A layer that takes work to fill in, and that can be built again from plain data."""

    kind: ClassVar[str]  # stored, so it must not change
    is_typed: ClassVar[bool] = True  # it changes with every keystroke
    is_about_the_game: ClassVar[bool] = False
    subject = ""  # tells apart drafts of one kind
    was_resumed = False

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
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
    if not ui.layers:
        ui.memory.pop(VISIT, None)
    if not ui.at_table:
        _leave_with_tab(ui)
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


def _leave_with_tab(ui: Ui) -> None:
    """With no table to keep it, the page does, and gives it to `resume_from_tab` when it next connects."""
    draft = next((each for each in reversed([ui.base, *ui.layers]) if isinstance(each, Draft)), None)
    kept = draft and _kept(ui, draft)
    if kept != ui.memory.get("left"):
        ui.memory["left"] = kept
        ui.signal(draft=kept.model_dump_json() if kept else "")


def resume_from_tab(ui: Ui, text: str) -> None:
    if ui.at_table or ui.layers:
        return
    with suppress(ValidationError):
        kept = Kept.model_validate_json(text)
        if kept.kind in KINDS and (draft := _rebuilt(ui, KINDS[kept.kind], kept)):
            if type(ui.base) is type(draft):
                ui.base = draft
            else:
                draft.reopen(ui)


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
