"""A control as the fields that go to a phone, and the stand-in for one that may not need drawing."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import flet as ft

from companion.flet_bridge import limits, sparse

PLAIN = frozenset((str, int, float, bool, dict))

Identified = dict[Hashable, ft.BaseControl]  # in order, each under what identifies it among its siblings
Inner = ft.BaseControl | Identified


@dataclass(slots=True, eq=False)
class Shape:
    """A control's fields, with those that hold controls apart, so that the rest compare at once."""

    fields: dict[str, Any]
    inner: dict[str, Inner]
    token: object  # stands for it without keeping it in memory
    compared: Any = None  # changes.py's last answer for it


class LazyControl(ft.Control):
    """Stands for the control that `draw` would make, which is needed only if the arguments have changed."""

    key = None
    control: ft.BaseControl | None = None  # set once, since several phones may hold this

    def __init__(
        self, draw: Callable[..., ft.Control], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self.call = (draw, args, kwargs)

    def __eq__(self, other: object) -> bool:
        """So that a part can be another's argument."""
        return isinstance(other, LazyControl) and self.call == other.call


def drawn(control: ft.BaseControl) -> ft.BaseControl:
    if type(control) is not LazyControl:
        return control
    if control.control is None:
        draw, args, kwargs = control.call
        control.control = drawn(draw(*args, **kwargs))
    return control.control


def shape_of(control: ft.BaseControl) -> Shape:
    """Kept with the control, which other phones may share."""
    if type(control.data) is not Shape:
        control.before_update()  # type: ignore[no-untyped-call]
        fields = sparse.fields_of(control)
        limits.check_control(control, fields)
        del fields["_i"]
        inner: dict[str, Inner] = {}
        for name, value in fields.items():
            if type(value) in PLAIN:
                continue
            if isinstance(value, ft.BaseControl):
                inner[name] = value
            elif type(value) is list and value and isinstance(value[0], ft.BaseControl):
                inner[name] = identified(value)
        for name in inner:
            del fields[name]
        control.data = Shape(fields, inner, object())
    return control.data


def identified(controls: list[ft.BaseControl]) -> Identified:
    seen: dict[Hashable, int] = {}
    found: Identified = {}
    for control in controls:
        kind: Any = control.call[0] if type(control) is LazyControl else (type(control), control.key)
        seen[kind] = place = seen.get(kind, 0) + 1
        found[kind, place] = control
    return found


def has_button(inner: Inner) -> bool:
    if isinstance(inner, dict):
        return any(map(has_button, inner.values()))
    shape = shape_of(drawn(inner))
    return bool(shape.fields.get("on_click")) or any(map(has_button, shape.inner.values()))
