"""What a group has changed about the games."""

import functools
import json
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, Self

from pydantic import JsonValue

from companion.house.stored import Stored
from companion.packs.pack import PACKS, Editor, EditsT
from rules.core.model import Refusal

P = ParamSpec("P")


class HouseRuling(Stored):
    game: str
    title: str
    text: str


class House(Stored):
    format: int = 1
    rulings: tuple[HouseRuling, ...] = ()
    cards: dict[str, dict[str, JsonValue]] = {}  # by game, in the shape of that game's `Editor`

    def __hash__(self) -> int:
        return hash((self.rulings, json.dumps(self.cards, sort_keys=True)))

    @classmethod
    def from_stored(cls, text: str) -> Self:
        """The edits are tried too, so that a fault in one shows now and not at the deal."""
        house = cls.model_validate_json(text)
        for game in house.cards.keys() & PACKS.keys():
            house.box(game)
        return house

    def box(self, game: str) -> Any:
        """The game's box with this group's edits. Equal edits give the same object."""
        if game in self.cards and PACKS[game].editor:
            return _edited_box(game, json.dumps(self.cards[game], sort_keys=True))
        return PACKS[game].printed_box()

    def rulings_of(self, game: str) -> list[HouseRuling]:
        return [each for each in self.rulings if each.game == game]

    def edits(self, game: str) -> Any:
        return _editor(game).edits_type.model_validate(self.cards.get(game, {}))

    def with_edits(self, game: str, edits: Any) -> Self:
        others = {key: value for key, value in self.cards.items() if key != game}
        if edits == _editor(game).edits_type():
            return self.but(cards=others)
        return self.but(cards={**others, game: edits.model_dump(mode="json")})

    def edit(
        self,
        game: str,
        change: Callable[Concatenate[EditsT, P], EditsT],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Self:
        """This house after one of the game's edit functions, or `Refusal` raised."""
        return self.with_edits(game, change(self.edits(game), *args, **kwargs))


def _editor(game: str) -> Editor[Any]:
    editor = PACKS[game].editor
    if editor is None:
        raise Refusal("house.no_cards", game=game)
    return editor


@functools.lru_cache(maxsize=256)
def _edited_box(game: str, edits: str) -> Any:
    editor = _editor(game)
    return editor.box(editor.edits_type.model_validate_json(edits))
