"""Typing in the players who have no phone, several at a time."""

import functools
from dataclasses import dataclass
from typing import Self

import flet as ft
from pydantic import JsonValue

from companion import seating
from companion.seating.listing import MAX_TYPED, checked_names, joined_names, replacements, split_names
from companion.seating.names import is_same, looks_alike
from companion.seating.sign_up import SignUp, read_sign_up
from companion.tables.club.names import is_numbered
from companion.ui import kit, theme
from companion.ui.forms import drafts
from companion.ui.forms.editing import draft_notice
from companion.ui.people import renaming
from companion.ui.screens import screens_of
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import Frozen, Refusal, SeatId

MAX_LEFT_OUT = 12  # lines of a sign-up that are shown


class Typed(Frozen):
    whole: bool
    text: str
    start: str  # what the field held when the page opened
    sign_up: SignUp | None


def _playing(ui: Ui) -> dict[SeatId, str]:
    """Those whom the whole list starts with."""
    playing = {chair.seat: chair.name for chair in ui.sight.chairs if not chair.sitting_out}
    shows_numbers = screens_of(ui).names_optional
    return {seat: name for seat, name in playing.items() if shows_numbers or not is_numbered(name)}


def _start(ui: Ui, whole: bool) -> str:
    return joined_names(list(_playing(ui).values())) if whole else ""


@dataclass(eq=False)
class NamesPage(drafts.Draft):
    """With `whole`, the list is everyone who plays, in order. Otherwise it is those to add."""

    kind = "names"
    field: kit.Field
    whole: bool
    start: str
    sign_up: SignUp | None = None  # what was pasted, once its names are in the field to be checked
    then: Action | None = None  # what was waiting for the names

    def __post_init__(self) -> None:
        self.subject = "whole" if self.whole else "more"

    def work(self, ui: Ui) -> Typed | None:
        if self.field.value.strip() in ("", self.start.strip()):
            return None
        return Typed(whole=self.whole, text=self.field.value, start=self.start, sign_up=self.sign_up)

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        typed = Typed.model_validate(work)
        if typed.start != _start(ui, typed.whole):
            raise Refusal("moved_on")
        return cls(kit.Field(typed.text), typed.whole, typed.start, typed.sign_up)

    def __call__(self, ui: Ui) -> Panel | None:
        t = ui.t
        if not ui.sight.actor.host or (self.whole and ui.sight.view is not None):
            return None
        here = [chair.name for chair in ui.sight.chairs]
        regulars = [*here, *ui.sight.archive.regulars()]
        known = [*regulars, *(self.sign_up.names if self.sign_up else ())]
        offered = [] if self.sign_up else seating.names_on_offer(regulars, () if self.whole else here)
        accept = functools.partial(self._accept, ui, known)
        if self.sign_up:
            advice = kit.text(t("names.check", count=len(self.sign_up.names)), theme.BODY, theme.GOLD)
            ok = kit.button(t("names.checked"), accept, tone="primary", key="checked")
        else:
            advice = kit.hint(t("names.whole" if self.whole else "names.more"))
            ok = kit.button(t("ok"), accept, tone="primary", key="ok")
        body = [
            draft_notice(ui, self),
            advice,
            kit.text_field(self.field, t("name"), lines=3, focus=not (self.field.value or offered)),
            ok,
            *self._left_out(ui),
            bool(offered) and kit.heading(t("names.regulars")),
            bool(offered) and self._regulars(offered, known),
            not ui.addresses.one_device and kit.hint(t("people.add_detail")),
        ]
        return Panel(t("names.title" if self.whole else "names.add"), kit.present(body), page=True)

    def _accept(self, ui: Ui, known: list[str]) -> None:
        ui.toast = None
        typed = self.field.value
        # Pasted after the names that were there, a sign-up takes their place.
        pasted = typed.removeprefix(self.start.strip())
        if len(typed) <= MAX_TYPED and (sign_up := read_sign_up(pasted, known)) and sign_up.names:
            self.sign_up, self.field = sign_up, kit.Field(joined_names(sign_up.names))
        elif self.whole:
            names = checked_names(typed, known)
            replaced = replacements(_playing(ui), names)
            self._set_names(ui, functools.partial(ui.act, seating.set_names, typed, known), replaced, {})
        else:
            ui.act(seating.add_names, typed, known)
            self._end(ui)

    def _end(self, ui: Ui) -> None:
        drafts.end(ui, self)
        if self.then:
            self.then()

    def _set_names(
        self, ui: Ui, save: functools.partial[None], unsettled: dict[SeatId, str], renamed: dict[SeatId, str]
    ) -> None:
        """Each name that stands in another's place is settled first, by a question if need be."""
        if not unsettled:
            save(renamed)
            self._end(ui)
            return
        (seat, name), *rest = unsettled.items()

        def settle(is_another: bool) -> None:
            self._set_names(ui, save, dict(rest), renamed if is_another else renamed | {seat: name})

        has_own_seat = any(is_same(name, chair.name) for chair in ui.sight.chairs)
        if not has_own_seat and renaming.may_be_another(ui, seat, name):
            ui.open(renaming.who_is_it(seat, name, settle))
        else:
            old = ui.name(seat)
            settle(not is_numbered(old) and (has_own_seat or not looks_alike(old, name)))

    def _left_out(self, ui: Ui) -> list[ft.Control]:
        if not (lines := self.sign_up and self.sign_up.left_out):
            return []
        shown = (kit.line(each, theme.LABEL, theme.FADED) for each in lines[-MAX_LEFT_OUT:])
        return [kit.heading(ui.t("names.left_out")), kit.column(*shown, gap=2)]

    def _regulars(self, offered: list[str], known: list[str]) -> ft.Control:
        """They write in the field, so tapped and typed names make one list, in the order that they came."""

        def toggle(name: str) -> None:
            names = split_names(self.field.value, known)
            others = [each for each in names if not is_same(each, name)]
            self.field = kit.Field(joined_names([*names, name] if others == names else others))

        listed = split_names(self.field.value[:MAX_TYPED], known)
        across, size = kit.keypad(offered, 3)
        buttons = [
            kit.button(
                name,
                functools.partial(toggle, name),
                tone="chosen" if any(is_same(name, each) for each in listed) else "plain",
                key=f"regular-{place}",
                size=size,
                expand=True,
            )
            for place, name in enumerate(offered)
        ]
        return kit.grid(buttons, across)


def title(ui: Ui) -> str:
    return ui.t("names.add" if ui.addresses.one_device else "people.add")


def add(ui: Ui, then: Action | None = None) -> None:
    drafts.begin(ui, NamesPage(kit.Field(), whole=False, start="", then=then))


def edit(ui: Ui, then: Action | None = None) -> None:
    start = _start(ui, whole=True)
    drafts.begin(ui, NamesPage(kit.Field(start), whole=True, start=start, then=then))
