import itertools

import flet as ft
import pytest

from companion.flet_bridge import limits, tree


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("@ft.component\ndef seat(): ...", "line 1: ft.component: there are no hooks"),
        ("\ncount, change = ft.use_state(0)", "line 2: ft.use_state: there are no hooks"),
        ("ft.context.page.update()", "no live page"),
        ("ft.AlertDialog()", "no dialogs"),
        ("ft.FilePicker()", "no services"),
        ("ft.Text('a', data=1)", "`data=`"),
        ("ft.Container(on_hover=print)", "`on_hover` never fires"),
    ],
)
def test_a_source_that_uses_what_is_replaced_is_refused_by_line(tmp_path, source, says):
    (tmp_path / "screen.py").write_text(source)
    with pytest.raises(limits.Unsupported, match=says):
        limits.check_sources(tmp_path)


@pytest.mark.parametrize("field", ["data", "on_hover"])
def test_a_field_that_only_shows_when_drawn_is_refused_then(field):
    with pytest.raises(limits.Unsupported, match=field):
        tree.Tree(itertools.count(3)).mount(ft.Column([ft.TextButton("a", **{field: print})]))
