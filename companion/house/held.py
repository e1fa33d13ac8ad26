"""Card edits that wait for a game to end: which card a host corrects would give away what they hold."""

from collections.abc import Iterable
from typing import Any

from pydantic import JsonValue

from companion.house.model import House
from companion.house.stored import Stored
from rules.core.model import Frozen


class HeldEdits(Stored):
    """What one host has made of a game's cards. Only the difference counts, so others' edits are kept."""

    author: str
    game: str
    before: dict[str, JsonValue]
    after: dict[str, JsonValue]


def applied(house: House, held: Iterable[HeldEdits]) -> House:
    for each in held:
        now = house.edits(each.game)
        before, after = now.model_validate(each.before), now.model_validate(each.after)
        fields = {name: _merged(getattr(before, name), getattr(after, name), value) for name, value in now}
        house = house.with_edits(each.game, now.but(**fields))
    return house


def _merged(before: Any, after: Any, now: Any) -> Any:
    """`now`, changed as `before` was changed into `after`."""
    if isinstance(now, tuple):
        return tuple(_merged(_by_id(before), _by_id(after), _by_id(now)).values())
    if isinstance(now, dict):
        kept = {key: value for key, value in now.items() if key in after or key not in before}
        return kept | {key: value for key, value in after.items() if before.get(key) != value}
    return now if after == before else after


def _by_id(items: tuple[Frozen | str, ...]) -> dict[object, Frozen | str]:
    return {getattr(each, "id", each): each for each in items}
