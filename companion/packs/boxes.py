"""The printed editions of one game, and the names that people type for a game."""

from companion.packs.names import term_names
from companion.packs.pack import PACKS
from companion.text import catalogue


def family(game: str) -> str:
    """The id of the game's first box."""
    return PACKS[game].box_of or game


def boxes_of(game: str) -> list[str]:
    return [each for each in PACKS if family(each) == family(game)]


def one_of_each(*prefer: str) -> list[str]:
    """Every game once: as the first of its boxes in `prefer`, or else as its first box."""
    firsts = (game for game in PACKS if family(game) == game)
    return [next((box for box in prefer if family(box) == game), game) for game in firsts]


def game_names() -> dict[str, tuple[str, ...]]:
    """By game, with its id first."""
    return {game: (game, *term_names(game), *_other_names(game)) for game in PACKS}


def _other_names(game: str) -> list[str]:
    return [name for names in catalogue().get(f"boxes.also.{game}", ()) for name in names.split("|")]
