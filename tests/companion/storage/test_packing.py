"""Packed games are small, and lose nothing."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.club_stock import STEPS, full_table, long_game
from companion.storage import database, packing
from companion.storage.store import Store
from companion.tables import evening
from companion.tables.history import History
from tests.support.parlour import HOST, playing, random_step, seated, seen
from tests.support.rounds import last_god

FORMAT_1 = Path(__file__).parents[2] / "data" / "format-1.sqlite3"


def size(store, path):
    database.empty_write_ahead_log(store.db)
    return path.stat().st_size


@pytest.mark.slow
def test_a_long_game_is_small_whole_and_gives_its_space_back(hall, path):
    table, rng, states, lines = full_table(hall, "fengsheng"), random.Random(1), {}, []
    long_game(table, "fengsheng", rng)
    table.to_lobby(HOST, table.roster.round)
    before = size(hall.store, path)

    def watch():
        if table.history:
            states[table.history.position] = table.history.state
            lines.extend(table.recent[:1] if table.recent[0] not in lines else ())

    table.listeners.add(watch)
    long_game(table, "fengsheng", rng)
    table.listeners.clear()
    round_id = table.roster.round
    assert size(hall.store, path) - before <= 40_000
    assert History.load(hall.store, round_id).states() == [states[each] for each in range(STEPS + 1)]
    assert hall.store.lines_of_round(table.roster.code, round_id) == lines
    evening.delete(hall, table, HOST, round_id)
    assert size(hall.store, path) - before <= 4096


@pytest.mark.parametrize("game", ["fengsheng", "shenling"])
def test_undo_redo_and_new_steps_cross_packed_runs(hall, restart, monkeypatch, game):
    monkeypatch.setattr(packing, "RUN", 3)
    monkeypatch.setattr("companion.tables.recent_commands.RUN_SECONDS", -1)
    rng, table = random.Random(2), playing(hall, 5, game)
    states = [table.history.state]
    for _ in range(60):
        mark = rng.choice([table.history.undo, table.history.undo, table.history.redo, None, None, None])
        if table.history.finished or mark:
            table.undo_or_redo(HOST, mark or table.history.undo)
        else:
            random_step(rng, table)
            states[table.history.position :] = [table.history.state]
        assert table.history.states() == states[: table.history.position + 1]
        assert bool(table.history.redo) == (len(states) > table.history.position + 1)
    assert hall.store.db.execute("SELECT count(*) FROM packed_steps").fetchone()[0] > 1
    assert seen(restart().find(table.roster.code)) == seen(table)


def test_a_migration_shrinks_the_file_keeps_every_row_and_says_how_far_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "companion.storage.upgrades.upgrade_states", lambda *_: None
    )  # so rows can be compared
    path, reports = Path(shutil.copy(FORMAT_1, tmp_path)), []
    with closing(sqlite3.connect(path)) as old, old:
        for copy in range(5, 45):
            query = "INSERT INTO rounds SELECT ?, code, club, game, box, started, position, names, result"
            old.execute(f"{query} FROM rounds WHERE id = 1", (copy,))
            query = (
                "INSERT INTO steps SELECT ?, number, state, label, tells, final FROM steps WHERE round = 1"
            )
            old.execute(query, (copy,))
        steps = old.execute("SELECT * FROM steps ORDER BY round, number").fetchall()
        lines = [line for (line,) in old.execute("SELECT line FROM log ORDER BY id")]
    before = path.stat().st_size
    with closing(Store(path, lambda path: database.connect(path, lambda *each: reports.append(each)))) as new:
        assert path.stat().st_size < before / 5
        assert [(each, *row) for each in range(45) for row in packing.steps(new.db, each, 0, 999)] == steps
        stored = new.db.execute("SELECT line FROM log ORDER BY id")
        assert [line for (row,) in stored for line in packing.lines(row)] == lines
        assert len(new.past_games("main")) == 41 and list(new.clubs.last_setups("main")) == ["fengsheng"]
    assert list(dict(reports)) == ["checking", "copying", "packing", "writing", "done"]
    shares = [share for stage, share in reports if stage == "packing"]
    assert shares == pytest.approx([each / 88 for each in range(1, 89)])


def test_a_start_reads_no_old_game(hall, restart, monkeypatch):
    last_god(table := seated(hall), "s1")
    table.to_lobby(HOST, table.roster.round)
    monkeypatch.setattr(packing, "steps", lambda *_: pytest.fail("an old game was read"))
    again = restart()
    again.close_forgotten()
    assert again.resume() == [table.roster]
