"""From formats 1 and 2: the saved copy, kills on the way, and what is deleted afterwards."""

import dataclasses
import itertools
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.packs.pack import PACKS, Upgrade
from companion.storage import database, packing
from companion.storage.database import FORMAT, StoreError, saved_copies
from companion.storage.store import Store
from companion.tables import evening
from companion.tables.history import History
from tests.support.kills import copied, kill_while_opening
from tests.support.parlour import HOST, playing

DATA = Path(__file__).parents[2] / "data"
BOTH_FORMATS = pytest.mark.parametrize("version", [1, 2])


@pytest.fixture
def version():
    return 1


@pytest.fixture
def path(tmp_path, version):
    return Path(shutil.copy(DATA / f"format-{version}.sqlite3", tmp_path / "companion.sqlite3"))


def saved_copy(path):
    [copy] = saved_copies(path)
    return copy


def contents(path):
    with copied(path) as copy, closing(sqlite3.connect(copy)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def change(path, *statements):
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)


def schema(db):
    names = db.execute("SELECT type, name FROM sqlite_master ORDER BY name").fetchall()
    facts = ("table_info", "foreign_key_list", "index_info")
    return {each: [db.execute(f"PRAGMA {fact}({each[1]})").fetchall() for fact in facts] for each in names}


@BOTH_FORMATS
def test_a_migrated_file_has_a_new_files_schema_and_its_copy_is_saved_once(path, tmp_path, version):
    before, new_path = contents(path), tmp_path / "new.sqlite3"
    for _ in range(2):
        with closing(Store(path)) as migrated, closing(Store(new_path)) as new:
            assert schema(migrated.db) == schema(new.db) and migrated.damage.found == {}
            with migrated.saving():
                migrated.put_draft(migrated.rosters()[0][0].code, "phone", "text")
    assert contents(path)[0] == FORMAT and contents(saved_copy(path)) == before
    names = {"companion.sqlite3", f"companion.format-{version}.sqlite3", "new.sqlite3"}
    assert {each.name for each in tmp_path.iterdir()} == names


def test_an_earlier_copy_is_kept_beside_the_new_one(path):
    Store(path).close()
    earlier = saved_copy(path).read_bytes()
    shutil.copy(DATA / "format-1.sqlite3", path)
    change(path, "INSERT INTO past_hosts VALUES ('since then', 'main')")
    before = contents(path)
    Store(path).close()
    assert path.with_name("companion.format-1.sqlite3").read_bytes() == earlier
    assert contents(path.with_name("companion.format-1-2.sqlite3")) == before


@BOTH_FORMATS
def test_each_box_and_state_of_a_game_passes_through_its_upgrade_once(path, monkeypatch):
    counting = Upgrade(*[lambda old: old | {"seen": old.get("seen", 0) + 1}] * 3)
    monkeypatch.setitem(PACKS, "fengsheng", dataclasses.replace(PACKS["fengsheng"], upgrade=counting))
    with closing(database.connect(path)) as db:
        games = db.execute("SELECT id, game, box FROM rounds").fetchall()
        for round_id, game, box in games:
            stored = [packing.box(db, box), *(row[1] for row in packing.steps(db, round_id, 0, 999))]
            assert {json.loads(each).get("seen") for each in stored} == {1 if game == "fengsheng" else None}
        assert set(db.execute("SELECT digest FROM boxes")) == {(box,) for _, _, box in games}


def test_results_are_worked_out_again_and_an_unreadable_game_keeps_its_own(path):
    stale = json.dumps({"winners": []})
    change(
        path,
        f"UPDATE rounds SET result = '{stale}' WHERE result IS NOT NULL",
        "UPDATE rounds SET box = CAST(x'ff' AS TEXT) WHERE game = 'shenling'",
    )
    with closing(Store(path)) as store:
        [game] = store.past_games("main")
        history = History.load(store, game.id)
        assert game.result == history.rules.result(history.state) and len(game.result.winners) == 2
        query = "SELECT result FROM rounds WHERE game = 'shenling' ORDER BY id"
        assert store.db.execute(query).fetchall() == [(stale,), (None,)]


@pytest.mark.slow
@BOTH_FORMATS
def test_a_kill_at_any_point_leaves_one_format_or_the_other_and_the_next_start_ends(path, tmp_path, version):
    def as_a_killed_server_left_it(name):
        (tmp_path / name).mkdir()
        for suffix in ("", "-wal"):
            shutil.copy(f"{path}{suffix}", tmp_path / name)
        return tmp_path / name / path.name

    with closing(sqlite3.connect(path)) as old_server:
        with old_server:
            old_server.execute("INSERT INTO past_hosts VALUES ('only in the log', 'main')")
        unharmed = as_a_killed_server_left_it("unharmed")
        before = contents(unharmed)
        Store(unharmed).close()
        after, outcomes = contents(unharmed), []
        assert "only in the log" in str(after)
        for point in itertools.count(step=1 if version == 1 else 3):
            killed = as_a_killed_server_left_it(str(point))
            if not kill_while_opening(killed, point):
                break
            left, has_copy = contents(killed), bool(saved_copies(killed))
            assert left in (before, after)
            assert not has_copy or contents(saved_copy(killed)) == before
            outcomes.append((left[0], has_copy))
            Store(killed).close()
            assert (contents(killed), contents(saved_copy(killed))) == (after, before)
            assert not list(killed.parent.glob("*.new*"))
            shutil.rmtree(killed.parent)
    assert len(outcomes) > 30 and set(outcomes) == {(version, False), (version, True), (FORMAT, True)}


@pytest.mark.parametrize("full_from", ["checking", "packing"])
def test_a_migration_that_runs_out_of_disk_changes_nothing(path, full_from):
    resource = pytest.importorskip("resource")
    before, limits = contents(path), resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill(stage, share):
        if stage == full_from:
            resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limits[1]))

    try:
        with pytest.raises(StoreError, match="the disk is full"):
            database.connect(path, fill)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(path) == before and not list(path.parent.glob("*.new*"))


def test_a_game_that_is_abandoned_or_deleted_leaves_the_saved_copy_too(hall, path):
    def copy_holds(query):
        with closing(sqlite3.connect(saved_copy(path))) as db:
            return db.execute(query).fetchall()

    table = hall.find(hall.resume()[0].code)
    table.to_lobby(HOST, table.roster.round)
    assert copy_holds("SELECT id FROM rounds ORDER BY id") == [(1,), (3,), (4,)]
    assert copy_holds("SELECT json_extract(room, '$.round') FROM rooms ORDER BY 1") == [(None,), (4,)]
    evening.delete(hall, table, HOST, 1)
    assert not [each for each in path.parent.iterdir() if b'"identity":"' in each.read_bytes()]
    assert copy_holds("SELECT id FROM rounds ORDER BY id") == [(3,), (4,)]


def test_a_fresh_start_beside_an_old_copy_leaves_it_alone(path, restart):
    Store(path).close()
    path.unlink()
    before, table = contents(saved_copy(path)), playing(restart())
    table.to_lobby(HOST, table.roster.round)
    assert contents(saved_copy(path)) == before
