"""What the club's measures start from: long games, a year of them, and the largest house rules."""

import json
import random
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import tomli_w

from companion import seating
from companion.games.fengsheng.pack import PACK
from companion.games.registry import PACKS
from companion.house import rulings
from companion.house.file import MAX_BYTES
from companion.storage.store import Store
from companion.tables.codes import random_code
from companion.tables.hall import Hall
from companion.tables.table import Table
from companion.text import catalogue
from companion.web.server import DATABASE
from rules.core.model import Actor, Refusal
from rules.intel import commands as intel
from rules.shenling import commands as shenling
from tests.support.local import NAMES
from tests.support.rounds import HOST, begin, seat_people

STEPS = 150
GAMES, GAMES_A_TABLE, PEOPLE = 5000, 5, 400
YEAR = 365 * 24 * 3600
PROSE = "".join(c for words in catalogue().values() for c in words.zh if "一" <= c <= "鿿")


def _choose_characters(table: Table, rng: random.Random) -> None:
    assert table.history
    seats = table.roster.players
    for seat, card in zip(seats, rng.sample(table.history.state.box.characters, len(seats)), strict=True):
        with suppress(Refusal):  # a card of an expansion that is not in use
            table.play(Actor(seat=seat), intel.Choose(seat=seat, character=card.id))
    table.play(HOST, intel.Deal())


def _move(table: Table, rng: random.Random) -> Any:
    """Nobody dies or wins: a seat that holds two cards burns one."""
    assert table.history
    seat, sender = rng.sample(table.roster.players, 2)
    if table.roster.game == "shenling":
        change = shenling.ChangeEnergy(seat=seat, counter="god", by=rng.choice([-1, 1, 2]))
        return change if table.history.position % 2 else shenling.EndTurn()
    if len(held := table.history.state.player(seat).intel) > 1:
        return intel.Burn(seat=seat, intel=rng.choice(held))
    record = intel.RecordIntel(seat=seat, intel=rng.choice(["red", "blue", "black"]), sender=sender)
    return record if rng.random() < 0.6 else intel.EndTurn()


def long_game(table: Table, game: str, rng: random.Random) -> None:
    """A finished game of `STEPS` steps."""
    begin(table, game)
    if game != "shenling":
        _choose_characters(table, rng)
    for _ in range(10 * STEPS):
        assert table.history
        if table.history.position == STEPS - 1:
            break
        with suppress(Refusal):
            table.play(HOST, _move(table, rng), insist=True)
    winners = tuple(rng.sample(table.roster.players, 1 if game == "shenling" else 3))
    table.play(HOST, (shenling if game == "shenling" else intel).EndByHand(winners=winners))
    assert table.history and table.history.finished and table.history.position == STEPS


def full_table(hall: Hall, game: str) -> Table:
    table = hall.open(None, game)
    seating.enter_as_host(table, "laptop")
    seat_people(table, NAMES[: PACKS[game].rules.seats[-1]])
    return table


def _copy_game(store: Store, source: int, code: str, names: list[str], ended: float) -> None:
    seats = json.loads(store.db.execute("SELECT names FROM rounds WHERE id = ?", (source,)).fetchone()[0])
    copy = store.db.execute(
        "INSERT INTO rounds SELECT NULL, ?, club, game, box, ?, position, ?, result, ?, NULL"
        " FROM rounds WHERE id = ?",
        (code, ended - 1800, json.dumps(dict(zip(seats, names, strict=False))), ended, source),
    ).lastrowid
    query = "INSERT INTO packed_steps SELECT ?, first, last, steps FROM packed_steps WHERE round = ?"
    store.db.execute(query, (copy, source))
    store.db.execute("INSERT INTO log SELECT NULL, ?, ?, line FROM log WHERE round = ?", (code, copy, source))


def stock_a_year(folder: Path) -> None:
    """Two games of each kind are played, and then copied whole to other tables, dates and people."""
    rng, sources = random.Random(14), []
    people = [_prose(rng, 3) for _ in range(PEOPLE)]
    (folder / "data").mkdir(parents=True)
    with closing(Store(folder / "data" / DATABASE)) as store:
        store.db.execute("PRAGMA synchronous = OFF")
        for game in reversed([*PACKS] * 2):
            long_game(table := full_table(Hall(store), game), game, rng)
            sources.append(table.roster.round or 0)
        with store.saving():
            store.db.execute("UPDATE rooms SET touched = touched - ?", (YEAR,))
            store.db.execute(
                "DELETE FROM last_setups"
            )  # so that a new table is dealt as in the other measures
            for number in range(GAMES - len(sources)):
                ended = time.time() - YEAR * (1 - number / GAMES)
                if number % GAMES_A_TABLE == 0:
                    roster, names = table.roster.but(code=random_code(), round=None), rng.sample(people, 9)
                    store.put_roster(roster)
                    store.db.execute("UPDATE rooms SET touched = ? WHERE code = ?", (ended, roster.code))
                _copy_game(store, rng.choice(sources), roster.code, rng.sample(names, 9), ended)


def _prose(rng: random.Random, length: int) -> str:
    return "".join(rng.choices(PROSE, k=length))


def largest_house() -> bytes:
    """As many rulings and added characters as are allowed, and reworded skills up to the file's limit."""
    rng = random.Random(14)

    def text() -> str:
        return _prose(rng, PACK.editing.MAX_TEXT)

    def character(game: str) -> dict[str, Any]:
        skills = [{"name": _prose(rng, 4), "text": text()} for _ in range(PACK.editing.MAX_SKILLS)]
        gender = {} if game == "zailin" else {"gender": "man"}
        mission = {} if game == "diezhan" else {"mission": text()}
        return {"name": _prose(rng, 6), "skills": skills, **gender, **mission}

    boxes = [game for game, pack in PACKS.items() if pack.editor]
    house: dict[str, Any] = {
        game: {"added": [character(game) for _ in range(PACK.editing.MAX_ADDED)], "skills": []}
        for game in boxes
    }
    house["rulings"] = [
        {"game": "fengsheng", "title": f"{number}{_prose(rng, 20)}", "text": _prose(rng, rulings.MAX_TEXT)}
        for number in range(rulings.MAX_RULINGS)
    ]
    room = MAX_BYTES - len(tomli_w.dumps(house).encode())
    for game in boxes:
        for card in PACKS[game].printed_box().characters:
            for skill in card.skills:
                if (room := room - 1100) > 0:
                    house[game]["skills"].append({"character": card.id, "name": skill.id, "text": text()})
    return tomli_w.dumps(house).encode()
