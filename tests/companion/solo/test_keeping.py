"""Nothing is shown before it is stored, and a backup is a laptop's database."""

import random
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.solo import backup
from companion.text import Text
from tests.support.server import Server
from tests.support.wire import Wire

ZH = Text("zh")
FORMAT_1 = Path(__file__).parents[2] / "data" / "format-1.sqlite3"


def gods(page):
    return [player.god for player in page.state.players]


def restore(page, data):
    return page.tap("more", "backup.restore").choose_file("companion.sqlite3", data)


def test_no_frame_is_sent_while_the_database_is_ahead_of_storage(tab, storage):
    page = tab().count()
    ahead = []
    page.on_post = lambda frame: ahead.append(page.app.shelf.image() != storage.image)
    for key in ("s1-god-up", "s2-god-down", "undo"):
        page.event(page.find(key))
    page.tap("menu", "menu.home", "fengsheng", "ok")
    assert len(ahead) > 5 and not any(ahead)


@pytest.mark.slow
def test_a_tab_killed_at_a_random_moment_loses_nothing_that_it_showed(tab, storage):
    chance, page = random.Random(12), tab().count()
    for _ in range(12):
        before, buttons = gods(page)[0], (page.find("s1-god-up"), page.find("s1-god-down"))
        shown, kills = [before], []
        page.on_post = lambda frame, page=page, shown=shown: shown.append(gods(page)[0])
        # Storage as it is at each moment when the tab could die: before a write, and after the last.
        storage.before_write = lambda shown=shown, kills=kills: kills.append((storage.image, shown[-1]))
        for index in range(chance.randint(1, 4)):
            page.tap_once(buttons[before > 15], (0, 99 * index))
        storage.before_write()
        page.kill()
        storage.before_write = lambda: None
        storage.image, last_shown = chance.choice(kills)
        page = tab()
        assert gods(page)[0] == last_shown


@pytest.mark.parametrize(
    ("fault", "told"), [("QuotaExceededError", "solo.full"), ("UnknownError", "solo.not_kept")]
)
def test_a_step_that_storage_refuses_is_never_shown_and_play_goes_on(tab, storage, fault, told):
    page = tab().count().tap("s1-god-up")
    before, stored, seen = gods(page), storage.image, []
    storage.fault, page.on_post = fault, lambda frame: seen.append(gods(page))
    page.tap("s2-god-up").see(ZH(told))
    assert all(each == before for each in seen) and storage.image == stored
    storage.fault = ""
    page.tap("s2-god-up")
    assert gods(tab()) == [before[0], before[1] + 1]


def test_storage_that_is_full_from_the_start_leaves_the_lookup(tab, storage):
    storage.fault = "QuotaExceededError"
    tab().tap("shenling").see(ZH("solo.full")).tap("lookup").type("截获").see("情报")


def test_what_cannot_be_opened_is_left_as_it_is(tab, storage):
    storage.image = damaged = b"SQLite format 3\0" + bytes(5000)
    assert tab().app is None and storage.image == damaged


@pytest.mark.slow
def test_a_game_goes_to_a_laptop_and_comes_back(tab, tmp_path):
    page = tab().count().tap("s1-god-up")
    one, other = gods(page)
    name, data = page.tap("menu", "menu.home", "more", "backup.save").saved()
    path = tmp_path / "laptop" / "data" / name
    path.parent.mkdir(parents=True)
    path.write_bytes(data)
    with Server(tmp_path / "laptop") as server, closing(Wire(server.direct)) as screen:
        screen.open(server.host_path).tap("s2-god-up")
        server.process.send_signal(signal.SIGINT)
        server.process.wait()
    restore(page.tap("back"), path.read_bytes()).tap("backup.restore").see(ZH("backup.restored"))
    assert gods(tab()) == [one, other + 1]


@pytest.mark.slow
def test_the_first_formats_database_is_restored_whole(tab):
    with closing(sqlite3.connect(f"{FORMAT_1.as_uri()}?immutable=1", uri=True)) as old:
        games = old.execute("SELECT count(*) FROM rounds").fetchone()
    restore(tab(), FORMAT_1.read_bytes()).tap("backup.restore")
    assert (
        games[0] and tab().app.shelf.hall.store.db.execute("SELECT count(*) FROM rounds").fetchone() == games
    )


def _with(pragma):
    def changed(image):
        with closing(sqlite3.connect(":memory:")) as db:
            db.deserialize(image[:18] + b"\1\1" + image[20:])  # memory has no write-ahead log
            db.execute(f"PRAGMA {pragma}")
            return db.serialize()

    return changed


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda image: b"", "not_one"),
        (lambda image: b"format = 1", "not_one"),
        (lambda image: image[: len(image) // 2], "damaged"),
        (lambda image: image + bytes(backup.MAX_BYTES), "too_large"),
        (_with("application_id = 7"), "foreign"),
        (_with("user_version = 99"), "newer"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(tab, storage, monkeypatch, spoil, cause):
    monkeypatch.setattr(backup, "MAX_BYTES", 2**20)
    page = tab().count().tap("menu", "menu.home")
    stored = storage.image
    restore(page, spoil(stored)).see(ZH(f"note.backup.{cause}", limit=backup.MAX_MEGABYTES))
    assert storage.image == stored
