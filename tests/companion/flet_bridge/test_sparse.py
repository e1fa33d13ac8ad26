"""Our constructors make what Flet's own would."""

import flet as ft
import pytest

from companion.flet_bridge import sparse


def tapped():
    pass


@pytest.mark.parametrize(
    ("kind", "args", "given"),
    [
        *((kind, [], {}) for kind in sparse.COMMON),
        (ft.Text, ["红"], {"size": 12.5, "color": None, "italic": False, "no_wrap": False, "visible": False}),
        (ft.Text, [""], {"text_align": ft.TextAlign.START, "style": ft.TextStyle(height=1)}),
        (
            ft.Container,
            [ft.Text("a")],
            {"left": 0, "expand": True, "key": "k", "opacity": 1, "on_click": None},
        ),
        (ft.Container, [None, 4], {}),
        (ft.Row, [[ft.Text("a")]], {"spacing": 10, "run_spacing": 0, "tight": True}),
        (ft.Column, [], {"controls": [ft.Text("a")], "alignment": ft.MainAxisAlignment.CENTER}),
        (ft.Stack, [[]], {"clip_behavior": ft.ClipBehavior.NONE}),
        (ft.TextButton, ["a"], {"on_click": tapped, "disabled": False, "height": 48}),
        (ft.Semantics, [], {"content": ft.Text("a"), "exclude_semantics": False, "label": ""}),
    ],
)
def test_the_same_fields_go_to_the_phone(kind, args, given):
    stock = kind.__new__(kind)
    sparse.STOCK_INITS[kind](stock, *args, **given)
    ours = kind(*args, **given)
    assert sparse.fields_of(ours) | {"_i": 0} == sparse.stock_fields(stock) | {"_i": 0}
    assert ours == stock


@pytest.mark.parametrize("given", [{"colour": "red"}, {"value": "twice"}])
def test_a_wrong_argument_is_still_an_error(given):
    with pytest.raises(TypeError):
        ft.Text("a", **given)


def test_a_subclass_runs_its_own_init_and_changes_no_other_control():
    class Card(ft.Container):
        def init(self):
            super().init()
            self.bgcolor = "red"
            self._internals["own"] = True

    assert Card().bgcolor == "red"
    assert "own" not in ft.Container()._internals
