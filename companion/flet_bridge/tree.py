"""One phone's numbers for the controls that it shows, and the Flet patch that brings it up to date."""

import functools
import operator
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from enum import Enum
from typing import Any, NamedTuple

import flet as ft
from flet.controls.object_patch import Operation

from companion.flet_bridge import sparse
from companion.flet_bridge.changes import Change, Path, compare_lists
from companion.flet_bridge.shapes import Inner, drawn, identified, shape_of

FIXED_IDS = (1, 2)  # the page and its window
REPLACE, ADD, REMOVE, MOVE = (Operation[name].value for name in ("Replace", "Add", "Remove", "Move"))


class ButtonsMoved(NamedTuple):
    """A frame in which buttons were replaced, moved or uncovered, so that a finger on its way could miss."""

    at: float
    own: bool  # it followed this phone's own tap, and not something done on another
    cause: object = None  # for explaining it


class Mounted(dict[str, Any]):
    """What is one phone's own about a control. Under each field that holds controls are theirs."""

    __slots__ = ("id", "moved")
    id: int
    moved: ButtonsMoved | None  # the latest, which holds for all that is inside


class Node(NamedTuple):
    """A control as the phone has it, until the next frame."""

    mounted: Mounted
    control: ft.BaseControl

    @property
    def id(self) -> int:
        return self.mounted.id

    @property
    def moved(self) -> ButtonsMoved | None:
        return self.mounted.moved

    @moved.setter
    def moved(self, moved: ButtonsMoved | None) -> None:
        self.mounted.moved = moved

    @property
    def fields(self) -> dict[str, Any]:
        return shape_of(self.control).fields

    @property
    def slot(self) -> str:
        """Its key, less the part that `Ui.aim` changes."""
        return str(self.fields.get("key", "")).partition("#")[0]

    def children(self) -> Iterator["Node"]:
        for name, inner in shape_of(self.control).inner.items():
            if isinstance(inner, dict):
                yield from map(Node, self.mounted[name], map(drawn, inner.values()))
            else:
                yield Node(self.mounted[name], drawn(inner))


def walk(node: Node) -> Iterator[Node]:
    """Every control, outermost first."""
    yield node
    for child in node.children():
        yield from walk(child)


def path_to(node: Node, wanted: Callable[[Node], bool]) -> list[Node]:
    """From `node` down to the first control that is wanted, or nothing."""
    if wanted(node):
        return [node]
    for child in node.children():
        if found := path_to(child, wanted):
            return [node, *found]
    return []


def encode(value: Any) -> object:
    """For msgpack."""
    if isinstance(value, Enum):
        return value.value
    if not is_dataclass(value):
        return sparse.stock_fields(value)
    # Kept with the value, since one style serves many buttons on many phones and never changes.
    if "_encoded" not in vars(value):
        vars(value)["_encoded"] = sparse.stock_fields(value)
    return vars(value)["_encoded"]


def _at(root: Mounted, path: Path) -> Any:
    return functools.reduce(operator.getitem, path, root)  # type: ignore[arg-type]


def _holding_all(root: Mounted, paths: list[Path]) -> tuple[Mounted, int]:
    """The innermost control that all the paths go through, and how far along them it is."""
    found = (root, 0)
    at: Any = root
    for depth, (step, other) in enumerate(zip(min(paths), max(paths), strict=False), 1):
        if step != other:
            break
        at = at[step]
        found = (at, depth) if isinstance(at, Mounted) else found
    return found


class Edit(NamedTuple):
    """One of Flet's operations."""

    op: int
    path: Path
    value: Any = None  # for a move, the place that it comes from


class _Places(dict[Path, list[Any]]):
    """Flet's table of paths, in which each is `[number, {step: entry}]`.

    Flet's own encoder walks every path from the root, which is slow when they are long and much alike.
    """

    def __init__(self, root: Path) -> None:
        self[root] = self.table = [0]

    def __missing__(self, path: Path) -> list[Any]:
        parent = self[path[:-1]]
        if len(parent) == 1:
            parent.append({})
        self[path] = parent[1][path[-1]] = entry = [len(self)]
        return entry

    def worded(self, edit: Edit) -> list[Any]:
        op, path, value = edit
        holder = self[path[:-1]][0]
        if op == MOVE:
            return [op, holder, value, holder, path[-1]]
        return [op, holder, path[-1]] if op == REMOVE else [op, holder, path[-1], value]


class Patch(NamedTuple):
    control: int
    changes: list[Any]


class Tree:
    def __init__(self, ids: Iterator[int]) -> None:
        """Ids count one phone's controls only, so their gaps say nothing about what others were sent."""
        self._ids = ids

    def mount(self, control: ft.BaseControl) -> tuple[Node, dict[str, Any]]:
        """And all of it as it is sent."""
        mounted, sent = self._numbered(control)
        return Node(mounted, drawn(control)), sent

    def patch(self, node: Node, control: ft.BaseControl, moved: ButtonsMoved | None = None) -> Patch | None:
        """Make `control` the only one in a node's `controls`, and mark with `moved` where buttons move."""
        inner, new = shape_of(node.control).inner, identified([control])
        old, changes = inner["controls"], list[Change]()
        assert isinstance(old, dict)
        compare_lists(old, new, False, ("controls",), changes)
        inner["controls"] = new
        edits = [done for each in changes if (done := self._carry_out(each, node.mounted, moved))]
        if not edits:
            return None
        target, depth = _holding_all(node.mounted, [path[:-1] for _, path, _ in edits])
        places = _Places(edits[0].path[:depth])
        return Patch(target.id, [places.table, *map(places.worded, edits)])

    def _numbered(self, inner: Inner) -> tuple[Any, Any]:
        """What this phone keeps of it, and what it is sent."""
        if isinstance(inner, dict):
            pairs = [self._numbered(each) for each in inner.values()]
            return [mounted for mounted, _ in pairs], [sent for _, sent in pairs]
        control, mounted = drawn(inner), Mounted()
        shape = shape_of(control)
        mounted.id, mounted.moved = control._i if control._i in FIXED_IDS else next(self._ids), None
        sent = {"_i": mounted.id, **shape.fields}
        for name, each in shape.inner.items():
            mounted[name], sent[name] = self._numbered(each)
        return mounted, sent

    def _carry_out(self, change: Change, root: Mounted, moved: ButtonsMoved | None) -> Edit | None:
        """Makes the change here, and gives Flet's operation that makes it on the phone."""
        op, path, value, had_button = change
        if op == "set":
            return Edit(REPLACE, path, value)
        if op == "stir":
            stirred = _at(root, path)
            stirred.moved = moved or stirred.moved
            return None
        holder, place = _at(root, path[:-1]), path[-1]
        if op == "remove":
            del holder[place]
            return Edit(REMOVE, path)
        if op == "move":
            holder.insert(place, holder.pop(value))
            return Edit(MOVE, path, value)
        mounted, sent = self._numbered(value)
        if op == "add":
            holder.insert(place, mounted)
            return Edit(ADD, path, sent)
        if op == "swap":
            # A place with no button remembers when it last had one.
            mounted.moved = moved if moved and had_button else holder[place].moved
        holder[place] = mounted
        return Edit(REPLACE, path, sent)
