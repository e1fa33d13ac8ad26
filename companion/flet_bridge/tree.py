"""One phone's copy of the control tree, and the Flet patch that brings it up to date.

Flet's own reconciler visits every field of every control, which costs a table of nine over 100 ms a tap.
Screens here have no hooks or lifecycle, so this one compares only the fields that were set.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, is_dataclass
from enum import Enum
from typing import Any, NamedTuple

import flet as ft
from flet.controls.object_patch import ObjectPatch

from companion.flet_bridge import limits, sparse

Path = tuple[str | int, ...]
Call = tuple[Any, ...]  # a part's function and arguments
PLAIN = frozenset((str, int, float, bool, dict))
FIXED_IDS = (1, 2)  # the page and its window


class LazyControl(ft.Control):
    """Stands for the control that `draw` would make, which is needed only if the arguments have changed."""

    key = None

    def __init__(
        self, draw: Callable[..., ft.Control], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self.call = (draw, args, kwargs)

    def __eq__(self, other: object) -> bool:
        """So that a part can be another's argument."""
        return isinstance(other, LazyControl) and self.call == other.call

    def drawn(self) -> ft.Control:
        draw, args, kwargs = self.call
        control = draw(*args, **kwargs)
        return control.drawn() if isinstance(control, LazyControl) else control


class ButtonsMoved(NamedTuple):
    """A frame in which buttons were replaced, moved or uncovered, so that a finger on its way could miss."""

    at: float
    own: bool  # it followed this phone's own tap, and not something done on another
    cause: object = None  # for explaining it


@dataclass(slots=True, eq=False)
class Node:
    """A control as the phone has it."""

    id: int
    control: ft.BaseControl
    fields: dict[str, Any]  # its shape's, which other phones may share
    inner: dict[str, "Node | Children"]
    call: Call | None
    moved: ButtonsMoved | None = None  # the latest, which holds for all that is inside

    @property
    def slot(self) -> str:
        """Its key, less the part that `Ui.aim` changes."""
        return str(self.fields.get("key", "")).partition("#")[0]


class Children(dict[Hashable, Node]):
    """In order, each under what identifies it among its siblings."""


Identified = dict[Hashable, ft.BaseControl]


class Shape(NamedTuple):
    """A control's fields, with those that hold controls apart, so that the rest compare at once."""

    fields: dict[str, Any]
    inner: dict[str, ft.BaseControl | Identified]


def _as_sent(inner: Node | Children) -> Node | list[Node]:
    return inner if isinstance(inner, Node) else list(inner.values())


def encode(value: Any) -> object:
    """For msgpack."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Node):
        return {
            "_i": value.id,
            **value.fields,
            **{name: _as_sent(each) for name, each in value.inner.items()},
        }
    if not is_dataclass(value):
        return sparse.stock_fields(value)
    # Kept with the value, since one style serves many buttons on many phones and never changes.
    if "_encoded" not in vars(value):
        vars(value)["_encoded"] = sparse.stock_fields(value)
    return vars(value)["_encoded"]


def _shape(control: ft.BaseControl) -> Shape:
    """Kept with the control, which other phones may share."""
    if type(control.data) is not Shape:
        control.before_update()  # type: ignore[no-untyped-call]
        fields = sparse.fields_of(control)
        limits.check_control(control, fields)
        del fields["_i"]
        inner: dict[str, ft.BaseControl | Identified] = {}
        for name, value in fields.items():
            if type(value) in PLAIN:
                continue
            if isinstance(value, ft.BaseControl):
                inner[name] = value
            elif type(value) is list and value and isinstance(value[0], ft.BaseControl):
                inner[name] = _identified(value)
        for name in inner:
            del fields[name]
        control.data = Shape(fields, inner)
    return control.data


def _identified(controls: list[ft.BaseControl]) -> Identified:
    seen: dict[Hashable, int] = {}
    found: Identified = {}
    for control in controls:
        kind: Any = control.call[0] if isinstance(control, LazyControl) else (type(control), control.key)
        seen[kind] = place = seen.get(kind, 0) + 1
        found[kind, place] = control
    return found


def _nodes(inner: Node | Children) -> Iterable[Node]:
    return (inner,) if isinstance(inner, Node) else inner.values()


def walk(inner: Node | Children) -> Iterator[Node]:
    """Every control, outermost first."""
    for node in _nodes(inner):
        yield node
        for each in node.inner.values():
            yield from walk(each)


def _has_button(inner: Node | Children) -> bool:
    return any(node.fields.get("on_click") for node in walk(inner))


def _holding_all(root: Node, paths: list[Path]) -> tuple[Node, int]:
    """The innermost control that all the paths go through, and how far along them it is."""
    found = (root, 0)
    at: Any = root
    for depth, (step, other) in enumerate(zip(min(paths), max(paths), strict=False), 1):
        if step != other:
            break
        at = at.inner[str(step)] if isinstance(at, Node) else list(at.values())[int(step)]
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
        self._moved: ButtonsMoved | None = None

    def mount(self, control: ft.BaseControl, call: Call | None = None) -> Node:
        if type(control) is LazyControl:
            call, control = control.call, control.drawn()
        fields, inner = _shape(control)
        mounted = {name: self._mounted(each) for name, each in inner.items()}
        number = control._i if control._i in FIXED_IDS else next(self._ids)
        return Node(number, control, fields, mounted, call)

    def patch(self, node: Node, control: ft.BaseControl, moved: ButtonsMoved | None = None) -> Patch | None:
        """Make `control` the only one in a node's `controls`, and mark with `moved` where buttons move."""
        self._moved = moved
        old = node.inner["controls"]
        assert isinstance(old, Children)
        node.inner["controls"] = self._children(node, old, _identified([control]), ("controls",))
        operations, self._operations = self._operations, []
        if not operations:
            return None
        target, depth = _holding_all(node, [each["path"][:-1] for each in operations])
        for each in operations:
            each["path"] = each["path"][depth:]
            if "from" in each:
                each["from"] = each["from"][depth:]
        return Patch(target.id, ObjectPatch(operations).to_message())

    def _emit(self, op: str, path: Path, **more: object) -> None:
        self._operations.append({"op": op, "path": path, **more})

    def _node(self, old: Node, control: ft.BaseControl, path: Path) -> Node:
        """The old node brought up to date, or a new one. A new key makes a new one, which old taps miss."""
        call = None
        if type(control) is LazyControl:
            if old.call == control.call:
                return old
            call, control = control.call, control.drawn()
        fields, inner = shape = _shape(control)
        is_changed = fields != old.fields
        if type(old.control) is not type(control) or (
            is_changed and old.fields.get("key") != fields.get("key")
        ):
            new = self.mount(control, call)
            new.moved = self._after(old)
            self._emit("replace", path, value=new)
            return new
        if is_changed:
            self._change_fields(old.fields, fields, path)
        mounted = old.inner
        for name, each in inner.items():
            was = mounted.get(name)
            if type(was) is Node and not isinstance(each, dict):
                mounted[name] = self._node(was, each, (*path, name))
            elif type(was) is Children and isinstance(each, dict):
                mounted[name] = self._children(old, was, each, (*path, name))
            else:
                self._put_inner(old, name, each, path)
        if len(mounted) > len(inner):
            self._clear_inner(old, shape, path)
        old.control, old.fields, old.call = control, fields, call
        return old

    def _change_fields(self, old: dict[str, Any], new: dict[str, Any], path: Path) -> None:
        for name, value in (dict.fromkeys(old) | new).items():
            was = old.get(name)
            if was is not value and was != value:
                self._emit("replace", (*path, name), value=value)

    def _put_inner(self, node: Node, name: str, new: ft.BaseControl | Identified, path: Path) -> None:
        self._drop_inner(node, name)
        node.inner[name] = self._mounted(new)
        self._emit("replace", (*path, name), value=_as_sent(node.inner[name]))

    def _clear_inner(self, node: Node, wanted: Shape, path: Path) -> None:
        for name in [name for name in node.inner if name not in wanted.inner]:
            self._drop_inner(node, name)
            if name not in wanted.fields:
                self._emit("replace", (*path, name), value=None)

    def _drop_inner(self, node: Node, name: str) -> None:
        if name in node.inner and _has_button(node.inner.pop(name)):
            node.moved = self._moved or node.moved

    def _after(self, old: Node) -> ButtonsMoved | None:
        """For whatever takes a control's place. A place with no button remembers when it last had one."""
        return self._moved if self._moved and _has_button(old) else old.moved

    def _mark(self, parent: Node, old: Children, new: Children) -> None:
        pairs = [(was, now) for was, now in zip(old, new, strict=False) if was != now]
        if len(old) == len(new) and not any(was in new or now in old for was, now in pairs):
            for was, now in pairs:
                new[now].moved = self._after(old[was])
            return
        # In a stack, what comes and goes moves nothing else, but it may cover or uncover.
        either = Children(old | new)
        is_stack = isinstance(parent.control, ft.Stack)
        if not is_stack or any(_has_button(either[each]) for each in old.keys() ^ new.keys()):
            parent.moved = self._moved or parent.moved

    def _mounted(self, inner: ft.BaseControl | Identified) -> Node | Children:
        if isinstance(inner, dict):
            return Children({identity: self.mount(each) for identity, each in inner.items()})
        return self.mount(inner)

    def _children(self, parent: Node, old: Children, new: Identified, path: Path) -> Children:
        if list(old) != list(new):
            children = self._rearranged(old, new, path)
            self._mark(parent, old, children)
            return children
        for index, (identity, control) in enumerate(new.items()):
            was = old[identity]
            if not (type(control) is LazyControl and was.call == control.call):
                old[identity] = self._node(was, control, (*path, index))
        return old

    def _rearranged(self, old: Children, new: Identified, path: Path) -> Children:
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
            children[identity] = self._node(old[identity], control, (*path, index))
        return children


def path_to(node: Node, wanted: Callable[[Node], bool]) -> list[Node]:
    """From `node` down to the first control that is wanted, or nothing."""
    if wanted(node):
        return [node]
    for inner in node.inner.values():
        for child in _nodes(inner):
            if found := path_to(child, wanted):
                return [node, *found]
    return []
