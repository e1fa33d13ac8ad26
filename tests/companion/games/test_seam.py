"""A third game needs no edit to tables, storage, lookup or house rules."""

import re
from pathlib import Path

import pytest

import companion
from companion.access.sight import sight
from companion.games.registry import PACKS
from companion.house.model import House
from companion.lookup.library import library_for
from companion.packs.entry import Entry
from companion.packs.pack import Pack
from companion.storage.store import Store
from companion.tables import evening
from companion.tables.hall import Hall
from companion.text import catalogue
from rules.core.game import Command, Result, Step
from rules.core.model import Actor, Frozen, Refusal, Words, note
from tests.support.parlour import scoreboard
from tests.support.rounds import HOST, begin, last_god, seat_people


class Box(Frozen):
    most: int = 3


class Options(Frozen):
    stones: int = 7


class State(Frozen):
    box: Box
    seats: tuple[str, ...]
    stones: int
    last: str | None = None


class Take(Command):
    stones: int


class Nim:
    """Whoever takes the last stone wins."""

    id, seats = "nim", range(2, 3)
    box_type, options_type, state_type = Box, Options, State

    def start(self, box, options, seats, first, draws):
        return Step(State(box=box, seats=seats, stones=options.stones), (note("nim.started"),))

    def apply(self, state, command, actor):
        if actor.seat == state.last or command.stones > min(state.box.most, state.stones):
            raise Refusal("nim.cannot_take")
        after = state.but(stones=state.stones - command.stones, last=actor.seat)
        return Step(after, (note("nim.took", who=actor.seat),))

    def view(self, state, viewer):
        return state.stones

    def rebox(self, state, box):
        return state

    def reseat(self, state, order):
        return state.but(seats=tuple(sorted(state.seats, key=order.index)))

    def result(self, state):
        return None if state.stones else Result(winners=(state.last,))

    def recap(self, states):
        return [state.stones for state in states]


def entries(box):
    title, text = Words("石子", "Stones"), Words(f"最多 {box.most} 颗", f"Take up to {box.most}")
    return [Entry(id="stones", game="nim", title=title, text=text, source="rules", section="box")]


@pytest.fixture
def nim(monkeypatch):
    monkeypatch.setitem(PACKS, "nim", Pack(Nim(), Box, entries))
    library_for.cache_clear()
    yield
    library_for.cache_clear()


def test_a_third_game_is_played_undone_restored_and_scored(nim, tmp_path):
    store = Store(tmp_path / "companion.sqlite3")
    table = seat_people(Hall(store).open(None), "AB")
    last_god(table, "s1")
    round_id = begin(table, "nim", stones=5)
    table.play(Actor(seat="s1"), Take(stones=1))
    table.undo_or_redo(HOST, table.history.undo)
    table.play(Actor(seat="s1"), Take(stones=2))
    with pytest.raises(Refusal, match="cannot_take"):
        table.play(Actor(seat="s1"), Take(stones=3))
    store.close()

    store = Store(tmp_path / "companion.sqlite3")
    table = Hall(store).find(table.roster.code)
    assert sight(table, None, HOST, "laptop", None).view == 3
    table.play(Actor(seat="s2"), Take(stones=3))
    assert evening.recap(table, round_id)[1] == [5, 3, 0]
    assert scoreboard(table) == (2, (("A", 1, 2), ("B", 1, 2)), ())
    store.close()


def test_a_third_games_box_is_in_the_lookup(nim):
    assert library_for(House()).entry("nim", "stones").text.en == "Take up to 3"


def test_tables_lookup_and_house_rules_name_no_game():
    names = [name for game in PACKS for name in (game, *catalogue()[f"term.{game}"])]
    naming = re.compile("|".join(map(re.escape, names)))
    root = Path(companion.__file__).parent
    sources = [
        path
        for package in ("tables", "storage", "seating", "access", "lookup", "house", "packs")
        for path in (root / package).rglob("*.py")
    ]
    assert len(sources) > 20
    assert [path.name for path in sources if naming.search(path.read_text(encoding="utf-8"))] == []
