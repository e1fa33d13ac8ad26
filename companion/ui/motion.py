"""Things seen to happen. A screen is sent a few cues, and assets/web/motion.js draws them over its frame.

The frame always shows the final state at once, so nothing waits for a cue. Cues hold only public facts.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import flet as ft

from companion.ui import kit
from companion.ui.doubts import harmless
from companion.ui.ui import Ui
from rules.core.model import Note

SOUND = "sound"  # in `ui.memory`, and as a signal either way
PLAYING = "playing"  # in `ui.memory`: the frame that last sent cues, until they are stopped

Cue = dict[str, object]


class Motion(NamedTuple):
    """What a game plays."""

    step: Callable[[Ui, Any, Sequence[Note]], list[Cue]]  # from the view shown before, and the log since
    shown: Callable[[Ui, Any], list[Cue]]  # for what has been put on the table screen
    palette: Mapping[str, str]  # CSS variables


def play(ui: Ui, cues: Sequence[Cue]) -> None:
    """In place of whatever is playing. A page that has just connected only shows how things stand."""
    if cues and ui.frame:
        ui.memory[PLAYING] = ui.frame
        ui.signal(cues=cues)


def sound_switch(ui: Ui, **more: Any) -> ft.Control:
    """It shows whether the page would be heard, which no page is until it has been touched."""
    is_on = bool(ui.memory.get(SOUND))
    return kit.icon_button(
        ft.Icons.VOLUME_UP if is_on else ft.Icons.VOLUME_OFF,
        ui.t("sound.on" if is_on else "sound.off"),
        harmless(functools.partial(ui.signal, sound=not is_on)),
        key=SOUND,
        **more,
    )
