"""Decides when a screen is sent cues, and when those that are playing must stop."""

import itertools
from typing import NamedTuple

from companion.access.sight import Sight
from companion.storage.records import Line
from companion.ui import motion, theme
from companion.ui.events import report
from companion.ui.motion import PLAYING, Cue, Motion
from companion.ui.screens import screens_of
from companion.ui.ui import Layer, Ui

SHOWN, STAGE = "shown", "stage"  # in `ui.memory`
PALETTE = {
    "ink": theme.INK,
    "paper": theme.PAPER,
    "paper-ink": theme.PAPER_INK,
    "text": theme.TEXT,
    "gold": theme.GOLD,
    "alert": theme.ALERT,
}


class Shown(NamedTuple):
    """A frame, as far as cues care. They were made for its `setting`, and end with it."""

    sight: Sight
    layer: Layer | None
    setting: tuple[object, ...]


def follow(ui: Ui) -> None:
    """After each frame is drawn and before it is sent, so that a cue can cover what it is about to show."""
    if not ui.at_table:
        return
    sight, question, game = ui.sight, ui.answers.question, screens_of(ui).motion
    layer = ui.layers[-1] if ui.layers else None
    setting = layer, question and question.title, ui.width, ui.height, sight.round, sight.me
    before, now = ui.memory.get(SHOWN), Shown(sight, layer, setting)
    ui.memory[SHOWN] = now
    if game and ui.is_stage and not ui.memory.get(STAGE):
        ui.memory[STAGE] = True
        ui.signal(stage={**PALETTE, **game.palette})
    if before is None:
        return
    lines = _lines_since(before.sight, sight)
    is_undone = any(line.kind in ("undo", "redo") for line in lines)
    if game and not (is_undone or ui.secret_shown or sight.borrowed):
        try:
            motion.play(ui, _cues(ui, game, before, now, lines))
        except Exception as error:
            report(error)  # the frame is whole without them
    if (is_undone or setting != before.setting) and ui.memory.get(PLAYING) != ui.frame:
        _stop(ui)


def leave(ui: Ui) -> None:
    """Another screen takes the page. What this one misses meanwhile is never played."""
    ui.memory.pop(SHOWN, None)
    _stop(ui)


def _stop(ui: Ui) -> None:
    """A phone's glow is left to fade, which spares a message."""
    if ui.memory.pop(PLAYING, None) and ui.is_stage:
        ui.signal(cues=[])


def _lines_since(before: Sight, now: Sight) -> list[Line]:
    """Oldest first. A screen that lags sees several steps at once."""
    seen = before.recent[0] if before.recent else None
    return [*itertools.takewhile(lambda line: line is not seen, now.recent)][::-1]


def _cues(ui: Ui, game: Motion, before: Shown, now: Shown, lines: list[Line]) -> list[Cue]:
    was, sight = before.sight, now.sight
    if now.layer:
        is_put_up = sight.spotlight is not was.spotlight and now.layer is not before.layer
        return (
            game.shown(ui, sight.spotlight.subject) if sight.spotlight and is_put_up and ui.is_stage else []
        )
    # A step with no line in the log is private, and so must send nothing.
    if not lines or was.view is None or was.round != sight.round:
        return []
    return game.step(ui, was.view, [note for line in lines for note in line.notes if not note.pending])
