"""The demo: a scripted game on the real screens, at a table that ends with it."""

from companion.ui.demo.offer import button, pitch
from companion.ui.demo.playing import begin, end, screen_for

__all__ = ["begin", "button", "end", "pitch", "screen_for"]
