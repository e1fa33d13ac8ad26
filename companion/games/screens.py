"""Finding a game's screens. They load on demand, so that the terminal commands never import Flet."""

import functools
import importlib
from pathlib import Path

from companion.flet_bridge import limits
from companion.ui.screens import Screens


@functools.cache
def screens_of(game: str) -> Screens:
    module = importlib.import_module(f"companion.games.{game}.screens")
    for folder in getattr(module, "__path__", ()):
        limits.check_sources(Path(folder))
    screens: Screens = module.SCREENS
    return screens
