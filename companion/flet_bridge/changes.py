"""What differs between two drawings of a screen.

Flet's own reconciler visits every field of every control, which costs a table of nine over 100 ms a tap.
Screens here have no hooks or lifecycle, so this one compares only the fields that were set. It knows nothing
of any one phone, so a part that a table's phones share is compared once for all of them.
"""

from typing import Any, Literal, NamedTuple

import flet as ft

from companion.flet_bridge.shapes import Identified, LazyControl, Shape, drawn, has_button, shape_of

Path = tuple[str | int, ...]


class Change(NamedTuple):
    """`set` gives a field a plain value, and `put` gives it controls. `swap` is one control for another.

    `stir` sends nothing. It says that buttons have moved inside the control at `path`.
    """

    op: Literal["set", "put", "swap", "add", "remove", "move", "stir"]
    path: Path
    value: Any = None  # for `move`, the place that it comes from
    had_button: bool = False  # of what a `swap` takes away


def compare(old: ft.BaseControl, new: ft.BaseControl, path: Path, found: list[Change]) -> None:
    """Adds to `found`. A new key makes a new control, which old taps miss."""
    if type(new) is LazyControl:
        if new.control is None and type(old) is LazyControl and old.call == new.call:
            new.control = old.control
        new = drawn(new)
    if (old := drawn(old)) is new:
        return
    was, now = shape_of(old), shape_of(new)
    if now.compared and now.compared[0] is was.token:
        _, depth, known = now.compared
        found += [Change(op, path + at[depth:], value, had) for op, at, value, had in known]
        return
    start = len(found)
    if type(old) is not type(new) or was.fields.get("key") != now.fields.get("key"):
        found.append(Change("swap", path, new, has_button(old)))
    else:
        _compare_inside(was, now, type(new) is ft.Stack, path, found)
    now.compared = was.token, len(path), found[start:]


def _compare_inside(was: Shape, now: Shape, is_stack: bool, path: Path, found: list[Change]) -> None:
    if was.fields != now.fields:
        for name, value in (dict.fromkeys(was.fields) | now.fields).items():
            if was.fields.get(name) != value:
                found.append(Change("set", (*path, name), value))
    for name, new in now.inner.items():
        old = was.inner.get(name)
        if isinstance(old, dict) and isinstance(new, dict):
            compare_lists(old, new, is_stack, (*path, name), found)
        elif old is None or isinstance(old, dict) or isinstance(new, dict):
            found += [Change("stir", path)] * (old is not None and has_button(old))
            found.append(Change("put", (*path, name), new))
        else:
            compare(old, new, (*path, name), found)
    for name, old in was.inner.items():
        if name not in now.inner:
            found += [Change("stir", path)] * has_button(old)
            if name not in now.fields:
                found.append(Change("set", (*path, name)))


def compare_lists(old: Identified, new: Identified, is_stack: bool, path: Path, found: list[Change]) -> None:
    if list(old) == list(new):
        for index, (was, now) in enumerate(zip(old.values(), new.values(), strict=True)):
            if was is not now:
                compare(was, now, (*path, index), found)
        return
    pairs = [(index, was, now) for index, (was, now) in enumerate(zip(old, new, strict=False)) if was != now]
    if len(old) == len(new) and not any(was in new or now in old for _, was, now in pairs):
        found += [Change("swap", (*path, at), new[now], has_button(old[was])) for at, was, now in pairs]
    else:
        _rearrange(old, new, path, found)
        # In a stack, what comes and goes moves nothing else, but it may cover or uncover.
        if not is_stack or any(has_button((old | new)[each]) for each in old.keys() ^ new.keys()):
            found.append(Change("stir", path[:-1]))
    for index, (identity, control) in enumerate(new.items()):
        if identity in old:
            compare(old[identity], control, (*path, index), found)


def _rearrange(old: Identified, new: Identified, path: Path, found: list[Change]) -> None:
    order = list(old)
    for index in reversed(range(len(order))):
        if order[index] not in new:
            found.append(Change("remove", (*path, index)))
            del order[index]
    for index, (identity, control) in enumerate(new.items()):
        if identity not in old:
            found.append(Change("add", (*path, index), control))
            order.insert(index, identity)
        elif order[index] != identity:
            was = order.index(identity)
            found.append(Change("move", (*path, index), was))
            order.insert(index, order.pop(was))
