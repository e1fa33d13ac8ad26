"""From a tap on a control to its action, or to a question if it is in doubt (see doubts.py)."""

import functools
import time
from collections.abc import Callable

import flet as ft

from companion.flet_bridge import tree
from companion.ui import doubts, stage
from companion.ui.doubts import Doubt, Kind, Tap, Touch
from companion.ui.events import FLAT, Handler, LongPress, Swipe, run
from companion.ui.shell.gestures import Gesture, Gestures
from companion.ui.stage import log
from companion.ui.ui import Ui

LABELS = ("label", "semantics_label", "value")


def _label(button: tree.Node) -> str:
    said = (node.fields.get(name) for node in tree.walk(button) for name in LABELS)
    return next((" ".join(each.split()) for each in said if isinstance(each, str)), "")


def _is_covered(path: list[tree.Node]) -> bool:
    """What lies under a sheet is hidden from screen readers, and from taps."""
    return any(
        isinstance(node.control, ft.Semantics) and node.control.exclude_semantics and not node.control.label
        for node in path
    )


class Tapping:
    """One screen's taps. `find` gives the path to a control, and `redraw` shows what a tap has done."""

    def __init__(
        self, find: Callable[[Callable[[tree.Node], bool]], list[tree.Node]], redraw: Callable[[], None]
    ) -> None:
        self.touch: Touch | None = None  # the latest, until a tap takes it
        self._find, self._redraw = find, redraw
        self._last: Tap | None = None
        self._in_run = False
        self._slots: dict[object, str] = {}  # of the controls tapped in the present run
        self._gestures = Gestures()

    def take(self, ui: Ui, target: object, event: str, data: object = None) -> None:
        if event == "flat":
            run(ui, lambda: ui.memory.update({FLAT: bool(data)}))
        elif event == "still_down":
            # `touch` is set if another finger has come down since the hold began.
            goes_on = data and self.touch is None
            self._land(ui, self._gestures.count(ui) if goes_on else self._gestures.release(ui))
        else:
            self._take_press(ui, target, event, data)

    def _take_press(self, ui: Ui, target: object, event: str, data: object) -> None:
        path = self._find(lambda node: node.id == target)
        if not Tap(time.monotonic(), self.touch, target).is_soon_after(self._last):
            self._slots.clear()
        if not path and isinstance(target, int) and target in self._slots:
            # On a slow link a run outruns its own frames, and all of it lands on the button as it first was.
            path = self._in_slot(self._slots[target])
        handler = getattr(path[-1].control, f"on_{event}", None) if path else None
        if isinstance(handler, Handler):
            self._tap(ui, path, handler)
        elif isinstance(handler, LongPress):
            self.touch = None
            self._land(ui, self._gestures.release(ui))
            self._land(ui, self._gestures.press(ui, target, handler))
        elif isinstance(handler, Swipe):
            self._land(ui, self._gestures.drag(target, handler, data, ends=event.endswith("end")))
        else:
            (handler or functools.partial(self._missed, ui, event))()

    def _land(self, ui: Ui, gesture: Gesture | None) -> None:
        if gesture is None:
            return
        if path := self._find(lambda node: node.id == gesture.control):
            self._last = None  # it took too long to be the second half of a double tap
            self._tap(ui, path, gesture.handler)
        else:
            self._missed(ui, "click")

    def _tap(self, ui: Ui, path: list[tree.Node], handler: Handler) -> None:
        button, touch, earlier, self.touch = path[-1], self.touch, self._last, None
        tap = self._last = Tap(time.monotonic(), touch, button.id, button.slot, _label(button))
        self._slots[button.id] = button.slot
        self._in_run = self._in_run and tap.repeats(earlier)
        doubt = ui.doubts[-1] if ui.doubts and tap.repeats(earlier) else None
        if doubt and doubt.run_slot:
            self._go_on_with_run(ui, doubt, tap)
        elif not _is_covered(path):
            self._judge(ui, tap, earlier, path, handler)

    def _in_slot(self, slot: str) -> list[tree.Node]:
        return self._find(lambda node: node.slot == slot and bool(node.fields.get("on_click")))

    def _missed(self, ui: Ui, event: str) -> None:
        """Its button has gone. After this phone's own tap, that is only a bounce."""
        if event == "click" and ui.at_table and not self._slots:
            run(ui, lambda: ui.say(ui.t("doubt.missed", what=log.told(ui, ui.latest_line))))

    def _go_on_with_run(self, ui: Ui, doubt: Doubt, tap: Tap) -> None:
        """Nobody taps three times by mistake, so the second tap lands after all, and then this one."""
        self._in_run = True
        run(ui, functools.partial(ui.answer, doubt, True))
        self._redraw()
        path = self._in_slot(doubt.run_slot or "")
        if path and not _is_covered(path):
            self._last = tap._replace(control=path[-1].id, slot=path[-1].slot)
            path[-1].control.on_click()  # type: ignore[attr-defined]

    def _judge(self, ui: Ui, tap: Tap, earlier: Tap | None, path: list[tree.Node], handler: Handler) -> None:
        """The one way from a tap to its action."""
        moves = [node.moved for node in path if node.moved]
        same_slot = earlier is not None and tap.slot == earlier.slot
        late = doubts.late_for(tap, moves)
        misplaced = doubts.is_misplaced(tap, earlier, moves) and not (self._in_run and same_slot)
        if misplaced and (ui.doubts or not path[-1].fields.get("on_click")):
            return  # the same finger can neither answer its own question nor close what it has just opened
        same_button = earlier is not None and tap.control == earlier.control
        again = same_button and tap.repeats(earlier) and not (self._in_run or handler.rapid)
        waiting = next((each for each in ui.doubts if each.lasting and each.control == tap.control), None)
        passed_over = [each for each in ui.doubts if not each.lasting]
        if misplaced or ((late or again or waiting) and not doubts.is_harmless(handler.action)):
            runs = same_slot and not late and not any(node.slot == stage.ANSWERS for node in path)
            doubt = waiting or _doubt(ui, tap, late, lasting=handler.rapid, runs=runs)
            ui.ask_if_meant(doubt, handler.action)
            ui.refresh()
        else:
            run(ui, handler.action)
            # Whoever uses this part of the screen has seen it.
            for node in path[:-1]:
                node.moved = None
        ui.doubts = [each for each in ui.doubts if each not in passed_over]


def _doubt(ui: Ui, tap: Tap, late: tree.ButtonsMoved | None, *, lasting: bool, runs: bool) -> Doubt:
    kind: Kind = "late" if late else "second"
    reason = log.told(ui, late.cause) if late else ui.t("doubt.landed", what=tap.label)
    return Doubt(kind, tap.control, tap.label, reason, lasting, tap.slot if runs else None)
