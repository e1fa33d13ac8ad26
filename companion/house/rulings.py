"""Writing house rulings. A game's rulings are told apart by their titles."""

from companion.house.model import House, HouseRuling
from companion.packs.boxes import game_names
from companion.packs.names import folded, match, quoted
from rules.core.model import Refusal
from rules.core.typed import typed

MAX_RULINGS = 100
MAX_TITLE = 60
MAX_TEXT = 1000


def _checked(others: tuple[HouseRuling, ...], game: str, title: str, text: str) -> HouseRuling:
    ruling = HouseRuling(
        game=match(game, game_names(), "house.game"),
        title=typed(title, "house.title", MAX_TITLE),
        text=typed(text, "house.text", MAX_TEXT, lines=True),
    )
    if any((each.game, folded(each.title)) == (ruling.game, folded(ruling.title)) for each in others):
        raise Refusal("house.repeated", name=quoted(ruling.title))
    return ruling


def add_ruling(house: House, game: str, title: str, text: str) -> House:
    if len(house.rulings) >= MAX_RULINGS:
        raise Refusal("house.too_many", what="house.rulings", limit=MAX_RULINGS)
    return house.but(rulings=(*house.rulings, _checked(house.rulings, game, title, text)))


def change_ruling(house: House, ruling: HouseRuling, title: str, text: str) -> House:
    changed = _checked(remove_ruling(house, ruling).rulings, ruling.game, title, text)
    return house.but(rulings=tuple(changed if each == ruling else each for each in house.rulings))


def remove_ruling(house: House, ruling: HouseRuling) -> House:
    return house.but(rulings=tuple(each for each in house.rulings if each != ruling))
