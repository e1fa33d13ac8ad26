"""Kills, full and read-only disks, and damaged files."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from companion import seating
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.storage.database import StoreError, uri
from companion.storage.store import Store
from companion.tables.hall import Hall
from rules.intel.commands import EndByHand, RecordIntel, SetTurn
from tests.support.kills import survive_kills
from tests.support.parlour import HOST, A, intel, playing, refused, seen

RED = RecordIntel(seat="s2", intel="red")
HOUSE = add_ruling(House(), "fengsheng", "迟到", "罚" * 1000)
NOBODY = 65534


@pytest.mark.slow
def test_kills_at_random_moments_lose_no_shown_step_and_leave_no_half_step(tmp_path):
    count = 200 if hasattr(os, "fork") else 10
    tally = survive_kills(tmp_path, count)
    assert tally.kills == count and tally.shown > count


def test_a_full_disk_refuses_the_step_and_play_goes_on_once_there_is_room(hall, restart):
    table, db = playing(hall), hall.store.db
    db.execute("PRAGMA max_page_count = 1")  # no more pages than it has
    with refused("disk_full"):
        for number in range(1, 100):
            before = seen(table)
            table.play(A, command := SetTurn(seat=f"s{number % 2 + 1}"), tap := str(number))
    assert seen(table) == before == seen(restart().find(table.roster.code))
    db.execute("PRAGMA max_page_count = 100000")
    table.play(A, command, tap)
    assert table.history.state.turn == command.seat
    assert seen(table) == seen(restart().find(table.roster.code))


@contextmanager
def files_cannot_grow(path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (Path(f"{path}-wal").stat().st_size + 100, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def writes_are_forbidden(path, db):
    db.execute("PRAGMA query_only = ON")
    yield
    db.execute("PRAGMA query_only = OFF")


@contextmanager
def another_program_holds(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        (lambda path, db: files_cannot_grow(path), "save_failed"),
        (writes_are_forbidden, "disk_read_only"),
        (lambda path, db: another_program_holds(path), "save_failed"),
    ],
)
def test_every_kind_of_change_is_refused_whole_when_it_cannot_be_saved(hall, path, restart, fault, code):
    table = playing(hall)
    table.play(A, RED)
    before, heard = seen(table), []
    table.listeners.add(lambda: heard.append(True))
    changes = [
        lambda: table.play(A, RED),
        lambda: table.undo_or_redo(A, table.history.undo),
        lambda: seating.rename(table, A, "s1", "Bo"),
        lambda: hall.set_house(table, HOST, HOUSE),
        lambda: table.to_lobby(HOST, table.roster.round),
        lambda: hall.close(table, HOST),
        lambda: hall.open("guest"),
    ]
    with fault(path, hall.store.db):
        for change in changes:
            with refused(code):
                change()
    assert not heard and list(hall.tables.values()) == [table]
    assert seen(table) == before == seen(restart().find(table.roster.code))
    table.play(A, RED)
    assert intel(restart().find(table.roster.code), "s2") == ("red", "red")


@contextmanager
def as_nobody():
    """Root may write anywhere."""
    os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(0)


@pytest.mark.skipif(os.name == "nt", reason="Windows ignores a folder's read-only bit")
def test_a_read_only_folder_is_refused_with_the_cause(saved):
    with tempfile.TemporaryDirectory() as name:
        path = Path(shutil.copy(saved, name))
        path.chmod(0o444)
        path.parent.chmod(0o555)
        with (
            as_nobody() if os.geteuid() == 0 else nullcontext(),
            pytest.raises(StoreError, match="read-only"),
        ):
            Store(path)
        path.parent.chmod(0o700)
        assert path.read_bytes() == saved.read_bytes()


@pytest.fixture
def saved(tmp_path):
    """A closed file, in a folder whose name needs quoting in a URI."""
    path = tmp_path / "牌桌 #1 50%" / "companion.sqlite3"
    path.parent.mkdir()
    with closing(Store(path)) as store:
        hall = Hall(store)
        table = playing(hall)
        hall.set_house(table, HOST, HOUSE)
        table.play(HOST, EndByHand(winners=()))
        table.start(HOST, table.roster.round)
        for _ in range(2):
            table.play(A, RED)
    return path


def assert_named_and_untouched(path, why):
    def contents():
        return [each.read_bytes() if each.exists() else b"" for each in (path, Path(f"{path}-wal"))]

    before = contents()
    with pytest.raises(StoreError) as caught:
        Store(path)
    assert str(caught.value) == why and contents() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database\n" * 500,
        lambda data: b"",
        lambda data: data[:50],
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(4096) + data[8192:],
    ],
    ids=["garbage", "emptied", "header cut", "truncated", "page zeroed"],
)
def test_a_damaged_file_is_named_and_never_changed(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    assert_named_and_untouched(saved, "it is damaged")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("PRAGMA user_version = 4", "it was written by a newer version (format 4; this one reads 3)"),
        ("PRAGMA application_id = 7", "it belongs to another program"),
        ("DROP TABLE log", "it is damaged"),
    ],
)
def test_a_valid_file_that_cannot_be_used_is_left_alone_with_its_write_ahead_log(
    saved, tmp_path, change, why
):
    with closing(sqlite3.connect(saved, isolation_level=None)) as db:
        db.execute(change)
        # Copied while open, as a kill would leave it.
        for suffix in ("", "-wal"):
            shutil.copy(f"{saved}{suffix}", tmp_path / f"killed{suffix}")
    assert_named_and_untouched(tmp_path / "killed", why)


def test_damage_found_in_play_refuses_that_step_only(hall):
    table = playing(hall)
    table.play(A, RED)
    with hall.store.db as db:
        db.execute("UPDATE steps SET state = '{}' WHERE number = 0")
    with refused("record_damaged"):
        table.undo_or_redo(A, table.history.undo)
    table.play(A, RED)
    assert intel(table, "s2") == ("red", "red")


@pytest.mark.parametrize("name", [r"\\nas\牌桌 #1\50%.sqlite3", r"C:\Users\Bo\a?.sqlite3"])
def test_a_windows_path_reaches_sqlite_whole_and_names_no_host(name):
    parts = urlsplit(uri(PureWindowsPath(name), "ro"))
    assert (parts.netloc, unquote(parts.path), parts.query) == ("", name, "mode=ro")


def test_a_cleanly_closed_file_opens_where_sqlite_is_as_strict_as_apples(saved, monkeypatch):
    connect = sqlite3.connect

    def as_apples(name, **options):
        if str(name).endswith("mode=ro") and not Path(f"{saved}-wal").exists():
            raise sqlite3.OperationalError("unable to open database file")
        return connect(name, **options)

    monkeypatch.setattr(sqlite3, "connect", as_apples)
    with closing(Store(saved)) as store:
        assert len(store.rosters()) == 1 and store.db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_new_file_ignores_what_the_old_one_left_beside_it(saved, path):
    with closing(Store(saved)) as store:
        playing(Hall(store))
        shutil.copy(f"{saved}-wal", f"{path}-wal")
    Path(f"{path}.new").write_bytes(b"half made")
    with closing(Store(path)) as store:
        assert store.rosters() == []
