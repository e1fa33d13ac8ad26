"""Reads the data that the app starts from."""

import tomllib
from importlib import resources
from pathlib import Path
from typing import Any

SEEDS = Path(str(resources.files("seeds")))


def read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def box_data(game: str) -> dict[str, Any]:
    """A game's box: the TOML files directly in its folder, merged."""
    return {key: value for path in sorted((SEEDS / game).glob("*.toml")) for key, value in read(path).items()}
