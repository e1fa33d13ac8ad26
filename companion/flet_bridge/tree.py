"""One phone's copy of the control tree, and the Flet patch that brings it up to date.

Flet's own reconciler visits every field of every control, which costs a table of nine over 100 ms a tap.
Screens here have no hooks or lifecycle, so this one compares only the fields that were set.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

import flet as ft
from flet.controls.object_patch import ObjectPatch
from flet.controls.value_types import Value

from companion.flet_bridge import limits, sparse

Path = tuple[str | int, ...]
PLAIN = (str, int, float, dict)
FIXED_IDS = (1, 2)  # the page and its window


class Part(ft.Control):
    """Stands for the control that `draw` would make, which is needed only if the arguments have changed."""

    key = None

    def __init__(
        self, draw: Callable[..., ft.Control], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self.call = (draw, args, kwargs)

    def __eq__(self, other: object) -> bool:
        """So that a part can be another's argument."""
        return isinstance(other, Part) and self.call == other.call

    def drawn(self) -> ft.Control:
        draw, args, kwargs = self.call
        control = draw(*args, **kwargs)
        return control.drawn() if isinstance(control, Part) else control


class Shift(NamedTuple):
    """A frame in which buttons were replaced, moved or uncovered, so that a finger on its way could miss."""

    at: float
    own: bool  # it followed this phone's own tap, and not something done on another
    cause: object = None  # for explaining it


@dataclass(slots=True, eq=False)
class Node:
    """A control as the phone has it. Among its fields, a child is a node and a list of them is `Children`."""

    id: int
    control: ft.BaseControl
    fields: dict[str, Any]
    call: tuple[Any, ...] | None
    shift: Shift | None = None  # the latest, which holds for all that is inside

    @property
    def slot(self) -> str:
        """Its key, less the part that `Ui.aim` changes."""
        return str(self.fields.get("key", "")).partition("#")[0]


class Children(dict[Hashable, Node]):
    """In order, each under what identifies it among its siblings."""


def encode(value: object) -> object:
    """For msgpack."""
    if isinstance(value, Node):
        fields = {k: list(v.values()) if isinstance(v, Children) else v for k, v in value.fields.items()}
        return {"_i": value.id, **fields}
    if isinstance(value, Value):
        return _value_fields(value)
    return value.value if isinstance(value, Enum) else sparse.stock_fields(value)


def _value_fields(value: Value) -> object:
    """Kept with the value, since one style serves many buttons on many phones and never changes."""
    if "_encoded" not in vars(value):
        vars(value)["_encoded"] = sparse.stock_fields(value)
    return vars(value)["_encoded"]


class _Fields(dict[str, Any]):
    pass


def _fields(control: ft.BaseControl) -> dict[str, Any]:
    """Kept with the control, which other phones may share."""
    if not isinstance(control.data, _Fields):
        control.before_update()  # type: ignore[no-untyped-call]
        fields = _Fields(sparse.fields_of(control))
        limits.check_control(control, fields)
        control.data = fields
    return dict(control.data)


def _are_controls(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], ft.BaseControl)


def _identified(controls: list[ft.BaseControl]) -> dict[Hashable, ft.BaseControl]:
    seen: dict[Hashable, int] = {}
    found: dict[Hashable, ft.BaseControl] = {}
    for control in controls:
        kind: Any = control.call[0] if isinstance(control, Part) else (type(control), control.key)
        seen[kind] = place = seen.get(kind, 0) + 1
        found[kind, place] = control
    return found


def _inside(value: object) -> Iterable[Node]:
    return value.values() if isinstance(value, Children) else [value] if isinstance(value, Node) else ()


def walk(value: object) -> Iterator[Node]:
    """Every control in a field's value, outermost first."""
    for node in _inside(value):
        yield node
        for field in node.fields.values():
            yield from walk(field)


def _has_button(value: object) -> bool:
    return any(node.fields.get("on_click") for node in walk(value))


def _holding_all(root: Node, paths: list[Path]) -> tuple[Node, int]:
    """The innermost control that all the paths go through, and how far along them it is."""
    found = (root, 0)
    at: Any = root
    for depth, steps in enumerate(zip(*paths, strict=False), 1):
        if len(set(steps)) > 1:
            break
        at = at.fields[str(steps[0])] if isinstance(at, Node) else list(at.values())[int(steps[0])]
        found = (at, depth) if isinstance(at, Node) else found
    return found


class Patch(NamedTuple):
    control: int
    changes: list[Any]


class Tree:
    def __init__(self, ids: Iterator[int]) -> None:
        """Ids count one phone's controls only, so their gaps say nothing about what others were sent."""
        self._ids = ids
        self._operations: list[dict[str, Any]] = []
        self._shift: Shift | None = None

    def mount(self, control: ft.BaseControl) -> Node:
        return self._node(None, control, ())

    def patch(self, node: Node, control: ft.BaseControl, shift: Shift | None = None) -> Patch | None:
        """Change a node into a control of the same type and key, and mark with `shift` where buttons move."""
        self._shift = shift
        self._node(node, control, ())
        operations, self._operations = self._operations, []
        if not operations:
            return None
        target, depth = _holding_all(node, [each["path"][:-1] for each in operations])
        for each in operations:
            each.update({name: each[name][depth:] for name in ("path", "from") if name in each})
        return Patch(target.id, ObjectPatch(operations).to_message())

    def _emit(self, op: str, path: Path, **more: object) -> None:
        self._operations.append({"op": op, "path": path, **more})

    def _node(self, old: Node | None, control: ft.BaseControl, path: Path) -> Node:
        """The old node brought up to date, or a new one. A new key makes a new one, which old taps miss."""
        call = None
        if isinstance(control, Part):
            if old and old.call == control.call:
                return old
            call, control = control.call, control.drawn()
        fields = _fields(control)
        own_id = fields.pop("_i")
        if old and type(old.control) is type(control) and old.fields.get("key") == fields.get("key"):
            earlier = old.fields
            for name in earlier.keys() - fields.keys():
                fields[name] = None
            for name, value in fields.items():
                was = earlier.get(name)
                if was is not value and not (type(value) in PLAIN and was == value):
                    fields[name] = self._field(old, was, value, (*path, name))
            old.control, old.fields, old.call = control, fields, call
            return old
        mounted = {name: self._mounted(value) for name, value in fields.items()}
        number = own_id if own_id in FIXED_IDS else next(self._ids)
        return Node(number, control, mounted, call, self._after(old) if old else None)

    def _after(self, old: Node) -> Shift | None:
        """For whatever takes a control's place. A place with no button remembers when it last had one."""
        return self._shift if self._shift and _has_button(old) else old.shift

    def _mark(self, parent: Node, old: Children, new: Children) -> None:
        if list(old) == list(new):
            return
        pairs = [(was, now) for was, now in zip(old, new, strict=False) if was != now]
        if len(old) == len(new) and not any(was in new or now in old for was, now in pairs):
            for was, now in pairs:
                new[now].shift = self._after(old[was])
            return
        # In a stack, what comes and goes moves nothing else, but it may cover or uncover.
        either = Children(old | new)
        is_stack = isinstance(parent.control, ft.Stack)
        if not is_stack or any(_has_button(either[each]) for each in old.keys() ^ new.keys()):
            parent.shift = self._shift or parent.shift

    def _mounted(self, value: Any) -> Any:
        if isinstance(value, ft.BaseControl):
            return self.mount(value)
        if _are_controls(value):
            return Children({identity: self.mount(each) for identity, each in _identified(value).items()})
        return value

    def _field(self, parent: Node, old: Any, new: Any, path: Path) -> Any:
        if isinstance(old, Children) and _are_controls(new):
            children = self._children(parent, old, _identified(new), path)
            self._mark(parent, old, children)
            return children
        new = (
            self._node(old, new, path)
            if isinstance(old, Node) and isinstance(new, ft.BaseControl)
            else self._mounted(new)
        )
        if new is not old and new != old:
            if not isinstance(new, Node) and _has_button(old):
                parent.shift = self._shift or parent.shift
            self._emit("replace", path, value=list(new.values()) if isinstance(new, Children) else new)
        return new

    def _children(
        self, parent: Node, old: Children, new: dict[Hashable, ft.BaseControl], path: Path
    ) -> Children:
        order = list(old)
        for index in reversed(range(len(order))):
            if order[index] not in new:
                self._emit("remove", (*path, index))
                del order[index]
        children = Children()
        for index, (identity, control) in enumerate(new.items()):
            if identity not in old:
                children[identity] = self.mount(control)
                self._emit("add", (*path, index), value=children[identity])
                order.insert(index, identity)
                continue
            if order[index] != identity:
                was = order.index(identity)
                self._emit("move", (*path, index), **{"from": (*path, was)})
                order.insert(index, order.pop(was))
            was_node = old[identity]
            if type(control) is Part and was_node.call == control.call:
                children[identity] = was_node
            else:
                children[identity] = self._field(parent, was_node, control, (*path, index))
        return children


def path_to(node: Node, wanted: Callable[[Node], bool]) -> list[Node]:
    """From `node` down to the first control that is wanted, or nothing."""
    if wanted(node):
        return [node]
    for value in node.fields.values():
        for child in _inside(value) if type(value) in (Node, Children) else ():
            if found := path_to(child, wanted):
                return [node, *found]
    return []
