"""What a group has changed about the games."""

from typing import Any

from rules.core.model import Frozen


class HouseRuling(Frozen):
    game: str
    title: str
    text: str


class House(Frozen):
    rulings: tuple[HouseRuling, ...] = ()

    def box(self, game: str) -> Any:
        """The game's box with this group's edits."""
        from companion.games.registry import PACKS

        return PACKS[game].printed_box()
