"""The one list of what this app replaces in Flet, and what a screen may therefore not use.

Check each of these when Flet's pinned version changes:

| Flet's own | Ours | Why |
| --- | --- | --- |
| Server and sessions | protocol.py | It resumes a session unchecked, and sends tracebacks to phones |
| Reconciler | changes.py, tree.py | It takes over 100 ms a tap, and numbers controls across phones |
| Constructors | sparse.py | They set every field, given or not |
| Static files | client_files.py | They come from a CDN, uncompressed |
| Start-up script | assets/web/loader.js | The door page must fetch just the files that will be used |
| Reconnection | assets/web/socket.js | It backs off without limit, and in English |

With no server or reconciler of Flet's, nothing runs hooks, services or a control's own methods.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import flet as ft

PRESSES = ("click", "tap", "pan_down", "long_press", "vertical_drag_start", "vertical_drag_end")
SIGNALS = ("still_down", "flat")  # from assets/web/counting.js
TAPS = (*PRESSES, *SIGNALS)  # what ui/shell/tapping.py takes
EVENTS = (*PRESSES, "change", "submit", "pan_end", "pan_cancel")
REDRAWN = "a screen is called again after every tap and change"
# Names under `ft.`, and what to do without them.
UNAVAILABLE = {
    r"use_\w+|component|memo|observable|create_context|on_(un)?mounted|on_updated": (
        f"there are no hooks; {REDRAWN}, so keep state in a layer or `ui.memory`, and use `@part`"
    ),
    r"context|Ref|run|run_async": f"there is no live page; {REDRAWN}, with `ui` as its way to act",
    r"AlertDialog|BottomSheet|SnackBar|Banner": "there are no dialogs; use `ui.open` or `ui.say`",
    r"FilePicker|Clipboard|SharedPreferences|UrlLauncher|HapticFeedback|Wakelock": (
        "there are no services; use `ui.signal`, and a script in assets/web/"
    ),
}


class Unsupported(Exception):
    """Its message holds no game data, so it is printed."""


def _fault_in_field(name: str) -> str | None:
    if name == "data":
        return "`data=` is where shapes.py keeps a control's fields; bind the value into the action"
    if name.startswith("on_") and name[3:] not in EVENTS:
        return f"`{name}` never fires; the events are {', '.join(EVENTS)}"
    return None


def check_control(control: ft.BaseControl, fields: dict[str, object]) -> None:
    """As it is first drawn, for what `check_sources` can't see."""
    used = control._event_fields.intersection(fields)  # type: ignore[attr-defined]
    for name in used if control.data is None else ["data"]:
        if fault := _fault_in_field(name):
            raise Unsupported(f"{type(control).__name__}: {fault}")


def _is_flets(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in ("ft", "flet")


def _faults(node: ast.AST) -> Iterator[str | None]:
    if isinstance(node, ast.Attribute) and _is_flets(node):
        yield from (
            f"ft.{node.attr}: {why}" for names, why in UNAVAILABLE.items() if re.fullmatch(names, node.attr)
        )
    elif (
        isinstance(node, ast.Call) and _is_flets(node.func) and not ast.unparse(node.func).endswith("Scheme")
    ):
        yield from (_fault_in_field(each.arg or "") for each in node.keywords)


def check_sources(folder: Path) -> None:
    """When a game's screens load, which is as the server starts."""
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if fault := next(filter(None, _faults(node)), None):
                raise Unsupported(f"{path}, line {getattr(node, 'lineno', 0)}: {fault}")
