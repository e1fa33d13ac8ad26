"""House rules as one TOML file. An import goes through the same edits as the screens, with their limits."""

from collections import Counter
from typing import Any

from companion.house import syntax
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.jobs import Job, finished
from companion.packs.boxes import game_names
from companion.packs.pack import PACKS
from companion.packs.section import Section
from companion.text import catalogue
from rules.core.model import Note, Refusal, note

FORMAT = 1
MAX_BYTES = 1_000_000  # read one byte more than this, and `from_toml` refuses the rest unseen


def to_toml(house: House) -> str:
    table: dict[str, Any] = {"format": FORMAT}
    for game, pack in PACKS.items():
        if pack.editor and game in house.cards:
            table[game] = pack.editor.write(house.edits(game))
    table["rulings"] = [ruling.model_dump() for ruling in house.rulings if ruling.game in PACKS]
    heading = "".join(f"# {line}\n" for line in catalogue()["house_file.heading"])
    return heading + syntax.written(table)


def _check_format(top: Section) -> None:
    version = top.number("format")
    with top.at("format"):
        if version is not None and version > FORMAT:
            raise Refusal("house.newer", found=version, known=FORMAT)
        if version not in (None, FORMAT):
            raise Refusal("house.wrong_format", known=FORMAT)


def from_toml(data: bytes) -> House:
    """The whole house that a file describes, or `Refusal` raised for its first fault."""
    return finished(reading(data))


def reading(data: bytes) -> Job[House]:
    if len(data) > MAX_BYTES:
        raise Refusal("house.too_large")
    table = yield from syntax.parsing(data)
    if not table:  # importing it would wipe every edit
        raise Refusal("house.empty_file")
    top = Section(table)
    _check_format(top)  # first, as a newer file may have keys that are unknown here
    games = game_names()
    editors = {game: pack.editor for game, pack in PACKS.items() if pack.editor}
    top.allow("format", "rulings", **{game: games[game] for game in editors})
    house = House()
    for game, editor in editors.items():
        house = house.with_edits(game, editor.read(top.section(game)))
        yield
    for each in top.sections("rulings", named_by="title"):
        each.allow("game", "title", "text")
        with each.at():
            game = each.choice("game", games, "house.game")
            house = add_ruling(house, game, each.text("title"), each.text("text"))
        yield
    return house


def summary(house: House) -> dict[str, list[Note]]:
    """What differs from the printed games, for each game in which anything does."""
    rulings = Counter(ruling.game for ruling in house.rulings)
    found = {}
    for game, pack in PACKS.items():
        notes = list(pack.editor.summary(house.edits(game))) if pack.editor else []
        notes += [note("house.rulings", count=rulings[game])] if rulings[game] else []
        if notes:
            found[game] = notes
    return found
