"""The demo: a scripted game on the real screens, at a table that ends with it."""

from companion.ui.demo.offer import begin_alone, button, pitch
from companion.ui.demo.playing import end, screen_for

__all__ = ["begin_alone", "button", "end", "pitch", "screen_for"]
