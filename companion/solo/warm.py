"""The work that needs no stored data. The worker does it once, and keeps the memory that it leaves.

The site has no bytecode, since the Python that builds it isn't the browser's. Whatever is not imported
by now would be compiled during a tap.
"""

import gc
import re
from pathlib import Path

import flet as ft

import companion
from companion.games.registry import PACKS
from companion.games.screens import screens_of
from companion.house.model import House
from companion.lookup.library import library_for
from companion.text import Text


def _load_controls() -> None:
    """Flet imports each control when it is first named."""
    for path in Path(companion.__path__[0]).rglob("*.py"):
        for name in re.findall(r"\bft\.([A-Z]\w+)", path.read_text(encoding="utf-8")):
            getattr(ft, name, None)
    _ = ft.Icons.ADD


def warm() -> None:
    for game in PACKS:
        screens_of(game)
    _load_controls()
    Text("zh-Hant")("app")
    library_for(House()).warm()
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    gc.enable()  # the worker turns it off while all this is imported
