"""What a long game costs, counted in states and lines read. The benchmark has the times."""

import re

import pytest

from companion.jobs import finished
from companion.storage import packing
from companion.storage.store import Store
from companion.tables import evening, notebooks
from companion.tables.history import History
from rules.intel.commands import EndTurn
from rules.intel.notebook.cards import cards_of
from rules.intel.notebook.model import Mark
from tests.support import long_games
from tests.support.parlour import HOST, B, access, refused, seated
from tests.support.rounds import give, seat_people


@pytest.fixture
def calls(monkeypatch):
    def watch(owner, name):
        made, real = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: made.append(args) or real(*args))
        return made

    return watch


@pytest.fixture
def table(hall):
    return long_games.deal(seated(hall, 6))


def cards(hall, table, device="phone2"):
    sight = access(hall, table, device).sight()
    return cards_of(sight.view, sight.notebook.witness)


def test_open_notebooks_look_back_once_for_an_inherited_identity_and_never_again(hall, table, calls):
    long_games.play_until(long_games.inherit(table, "s6"), 200)
    decoded = calls(History, "_decoded")
    assert cards(hall, table).held["s1"] == "s6" and len(decoded) <= 10
    table.play(HOST, EndTurn())
    table.undo_or_redo(HOST, table.history.undo)
    decoded.clear()
    table.play(HOST, EndTurn())
    assert [cards(hall, table, f"phone{each}").held["s1"] for each in range(1, 7)] == ["s6"] * 6
    assert not decoded


def test_an_inheritance_that_is_undone_is_forgotten(hall, table):
    before = table.history.position
    assert cards(hall, long_games.inherit(table, "s6")).held["s1"] == "s6"
    while table.history.position > before:
        table.undo_or_redo(HOST, table.history.undo)
    assert cards(hall, table).held["s1"] == "s1"
    found = cards(hall, long_games.inherit(table, "s5"))
    assert found.is_traced and (found.held["s1"], found.held["s6"]) == ("s5", "s6")


def test_a_mark_reads_only_the_lines_that_showed_an_identity(table, calls):
    long_games.play_until(table, 100)
    parsed = calls(Store, "_line")
    notebooks.write(table, B, table.roster.round, Mark(seat="s3", identity="bureau"))
    assert not parsed


def test_a_recap_is_read_a_state_at_a_time_and_makes_each_delivery_once(table, calls):
    round_id = long_games.finish_at(table, 200)
    history = table.history
    states = history.states()
    assert states == [history.at(number).state for number in range(201)]
    made = {id(each) for state in states for each in state.deliveries}
    assert 50 < len(made) <= 2 * len(history.state.deliveries)  # again once it is burnt
    decoded, fetched, most = calls(History, "_decoded"), calls(packing, "steps"), 0
    for _ in evening.recapping(table, round_id):
        most = max(most, len(decoded))
        decoded.clear()
    assert most <= 2 and max(last - first for _, _, first, last in fetched) < packing.RUN


def test_a_game_that_is_deleted_while_its_recap_is_read_is_not_called_damaged(hall, table):
    job = evening.recapping(table, round_id := long_games.finish_at(table, 70))
    next(job)
    evening.delete(hall, table, HOST, round_id)
    with refused("moved_on"):
        finished(job)
    assert not hall.store.damage.found


def test_a_long_timeline_is_drawn_a_page_at_a_time_and_loses_no_move(local, monkeypatch):
    def moves():
        return re.findall(r"^第 \d+ 回合：.*", host.text, re.M)

    table = long_games.deal(seat_people(local.table, "ABCDE"))
    give(table, "s1", "black", "black", "black")
    long_games.finish_at(table, 40)
    host = local.host(size=(360, 640)).tap("recap")
    whole = moves()
    monkeypatch.setattr("companion.games.intel.screens.timeline.PAGE_BEATS", 10)
    host.tap("back", "recap")
    assert len(whole) > 20 and moves() == whole[-10:]
    paged = host.tap("from-the-start") and moves()
    while host.find("next"):
        paged += host.tap("next") and moves()
    assert paged == whole
    local.run(table.undo_or_redo, HOST, table.history.undo)
    assert not moves()
