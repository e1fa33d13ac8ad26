"""Makes and reads the commonest controls by the few fields that are given.

Flet's own constructors set each of some sixty fields through a descriptor, which was a third of a tap's time.
"""

from collections.abc import Callable
from typing import Any

import flet as ft
from flet.messaging.protocol import configure_encode_object_for_msgpack

stock_fields = configure_encode_object_for_msgpack(ft.BaseControl)  # type: ignore[no-untyped-call]
# Each with the name of its first argument.
COMMON: dict[Any, str] = {
    **dict.fromkeys((ft.Column, ft.Row, ft.Stack), "controls"),
    **dict.fromkeys((ft.Container, ft.MergeSemantics, ft.TextButton), "content"),
    ft.Semantics: "tooltip",
    ft.Text: "value",
}
UNNUMBERED = 0  # tree.py numbers each phone's controls
STOCK_INITS = {kind: kind.__init__ for kind in COMMON}


def _sparse_init(kind: Any, first: str) -> Callable[..., None]:
    blank = kind()
    defaults, name, internals, is_list = kind._prop_defaults, blank._c, blank._internals, first == "controls"

    def init(self: Any, *args: Any, **given: Any) -> None:
        is_unusual = len(args) > 1 or (args and first in given) or not given.keys() <= defaults.keys()
        if is_unusual or type(self) is not kind:  # a subclass may have an `init` of its own
            STOCK_INITS[kind](self, *args, **given)
            return
        if is_list:
            self.controls = args[0] if args else []
        elif args:
            given[first] = args[0]
        self._values = {
            field: value
            for field, value in given.items()
            if (default := defaults[field]) is not value and (default is None or value != default)
        }
        self._dirty, self._internals, self._i, self._c, self.data = {}, internals, UNNUMBERED, name, None

    return init


def fields_of(control: Any) -> dict[str, Any]:
    """Those that go to the phone."""
    kind = type(control)
    if kind not in COMMON:
        return dict(stock_fields(control))
    fields = {name: value for name, value in control._values.items() if value is not None}
    for event in kind._event_fields.intersection(fields):
        fields[event] = True
    if COMMON[kind] == "controls" and control.controls:
        fields["controls"] = list(control.controls)
    if control._internals:
        fields["_internals"] = control._internals
    fields["_c"], fields["_i"] = control._c, control._i
    return fields


for _kind, _first in COMMON.items():
    _kind.__init__ = _sparse_init(_kind, _first)
