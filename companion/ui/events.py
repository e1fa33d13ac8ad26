"""Turns a screen's plain functions into Flet handlers and memoised parts that never freeze or leak."""

import functools
import logging
import traceback
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import flet as ft

from companion.access import repeats
from companion.flet_bridge.limits import Unsupported
from companion.flet_bridge.shapes import LazyControl
from companion.tables.recent_commands import AlreadyEntered
from companion.ui.ui import CURRENT, Action, Ui
from rules.core.model import Refusal

P = ParamSpec("P")
T = TypeVar("T")
SHARED_DRAWINGS = 32
# In `ui.memory`: how far each `LongPress` under a finger has counted, and whether the phone lies flat.
HOLD, FLAT = "hold", "flat"
log = logging.getLogger("companion")


def report(error: Exception) -> None:
    """Where it happened but not its message, which could quote a secret."""
    what = repr(error) if isinstance(error, Unsupported) else type(error).__name__
    log.error("%s\n%s", what, "".join(traceback.format_tb(error.__traceback__)))


def run(ui: Ui, action: Action) -> None:
    if ui.toast and ui.toast.is_refusal:
        ui.toast = None  # its cause may be mended by now
    try:
        action()
    except AlreadyEntered as entered:
        ui.close_all()
        ui.act(repeats.ask, entered)
        ui.signal(asked="repeat" if entered.is_own else "echo")
    except Refusal as refusal:
        ui.say(ui.sentence(refusal.note), refusal.note.entry, is_refusal=True)
    except Exception as error:
        report(error)
        ui.say(ui.t("fault"))
    ui.refresh()


class Handler:
    """What a control does when it is tapped. A `rapid` one is a counter, which counts every tap of a run."""

    def __init__(self, action: Action, rapid: bool = False) -> None:
        self.action, self.rapid = action, rapid

    def __call__(self) -> None:
        run(CURRENT.get(), self.action)


class LongPress:
    """For a button's `on_long_press`. It counts up to `most` while it is held, and then lands that many."""

    def __init__(self, name: str, land: Callable[[int], object], most: Callable[[], int]) -> None:
        self.name, self.land, self.most = name, land, most


class Swipe:
    """For `kit.swipeable`. It lands 1 for up and -1 for down."""

    def __init__(self, land: Callable[[int], object]) -> None:
        self.land = land


def part(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """Redrawn only when its arguments change, so it must read nothing else but `ui.t`."""

    def safely(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        try:
            return draw(*args, **kwargs)
        except Exception as error:
            report(error)
            return ft.Text(CURRENT.get().t("fault"))

    @functools.wraps(draw)
    def later(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        return LazyControl(safely, args, kwargs)

    return later


def shared(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """A part drawn once for all the phones that show it. It takes `t`, never `ui`, and no secret.

    Its taps find their own phone in `CURRENT`.
    """
    return part(functools.lru_cache(SHARED_DRAWINGS)(draw))


def once_for_all(work: Callable[P, T]) -> Callable[P, T]:
    """As `shared`, for any result and for arguments with no hash. It keeps only the last call.

    That is enough because a table's phones are drawn one after another.
    """
    last: tuple[Any, T] | None = None

    @functools.wraps(work)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        nonlocal last
        if last is None or last[0] != (args, kwargs):
            last = (args, kwargs), work(*args, **kwargs)
        return last[1]

    return remembered
