import shutil
from contextlib import closing
from importlib import metadata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from companion.cli import app
from companion.storage import database
from companion.storage.store import Store
from companion.tables.hall import Hall
from rules.intel.commands import RecordIntel
from tests.support.parlour import A, playing, seen


@pytest.fixture
def target(tmp_path):
    (tmp_path / "优盘").mkdir()
    return tmp_path / "优盘" / "周五 #1.sqlite3"


def backup(folder, target):
    return CliRunner().invoke(app, ["--data-dir", str(folder), "backup", str(target), "--lang", "en"])


def test_every_club_and_game_in_play_is_saved_beside_a_running_server(hall, path, target):
    tables = playing(hall), playing(hall, game="shenling", opener="guest")
    result = backup(path.parent, target)
    assert result.exit_code == 0 and str(target) in result.stdout
    assert CliRunner().invoke(app, ["check", str(target)]).exit_code == 0
    assert list(target.parent.iterdir()) == [target]
    with closing(Store(target)) as saved:
        assert [seen(Hall(saved).find(each.roster.code)) for each in tables] == list(map(seen, tables))


def test_steps_taken_while_it_copies_neither_wait_nor_tear_the_copy(hall, path, target, monkeypatch):
    table, copy = playing(hall), database._copy
    before, steps = seen(table), [RecordIntel(seat=seat, intel="red") for seat in ("s1", "s2", "s3")]

    def play(*_):
        if steps:
            table.play(A, steps.pop())

    monkeypatch.setattr(database, "COPIED_PAGES", 4)
    monkeypatch.setattr(database, "_copy", lambda *args: copy(*args[:3], play))
    assert backup(path.parent, target).exit_code == 0 and not steps
    with closing(Store(target)) as saved:
        assert seen(Hall(saved).find(table.roster.code)) == before


def test_no_file_is_overwritten_even_one_that_appears_meanwhile(hall, path, target, monkeypatch):
    for existing in (path, target.parent):
        result = backup(path.parent, existing)
        assert result.exit_code == 2 and "already exists" in result.stderr
    monkeypatch.setattr(database, "copy_whole", lambda *_: target.write_text("another's"))
    assert backup(path.parent, target).exit_code == 2 and target.read_text() == "another's"


def test_an_older_file_is_saved_without_being_upgraded(path, target):
    before = Path(shutil.copy(Path(__file__).parents[2] / "data" / "format-2.sqlite3", path)).read_bytes()
    assert backup(path.parent, target).exit_code == 0
    assert path.read_bytes() == before and database.checked_format(target) == 2


def test_what_is_in_the_way_is_named_and_no_file_is_left(path, target):
    assert "doesn't exist" in backup(path.parent, target).stderr and not path.exists()
    Store(path).close()
    assert "Can't write" in backup(path.parent, target / "no such folder" / "file").stderr
    path.write_bytes(path.read_bytes()[:9000])
    result = backup(path.parent, target)
    assert result.exit_code == 2 and "it is damaged" in result.stderr and not list(target.parent.iterdir())


def test_the_version_is_the_packages():
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.stdout) == (0, f"companion {metadata.version('card-table-companion')}\n")
