import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from companion.cli import app
from companion.storage import database
from companion.tables import evening
from companion.tables.club.standings import Scope
from tests.support.parlour import HOST, playing, refused
from tests.support.rounds import last_god, seat_people


@pytest.fixture
def table(hall):
    table = seat_people(hall.open(None), "AB")
    for _ in range(3):
        last_god(table, "s1")
    table.to_lobby(HOST, table.roster.round)
    return table


def check(*arguments):
    return CliRunner().invoke(app, ["check", "--lang", "en", *map(str, arguments)])


def test_a_sound_folder_passes_while_its_server_is_playing(hall, table, path):
    playing(hall)
    for result in (check("--data-dir", path.parent), check(path)):
        assert (result.exit_code, result.stdout) == (0, f"{path}: no damage found.\n")


def test_a_changed_byte_in_an_old_game_is_found_by_the_check_and_when_it_is_opened(
    hall, table, path, restart
):
    with hall.store.db as db:
        [(data,)] = db.execute("SELECT steps FROM packed_steps WHERE round = 2")
        db.execute("UPDATE packed_steps SET steps = ? WHERE round = 2", (data[:99] + b"\0\1" + data[101:],))
    result = check("--data-dir", path.parent)
    assert result.exit_code == 1 and "unreadable records: 1" in result.stdout
    assert f"{table.roster.code}" in result.stdout.splitlines()[1] and not result.stderr
    hall = restart()
    table = hall.find(hall.resume()[0].code)
    assert hall.store.damage.found == {} and hall.standings.counted(Scope("main")).games == 3
    with refused("record_damaged"):
        evening.recap(table, 2)
    assert [record.round for record in hall.store.set_aside("main")] == [2] and evening.recap(table, 3)


def test_a_broken_page_that_a_large_files_start_passes_over_is_found(hall, table, path, restart, monkeypatch):
    [(page,)] = hall.store.db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'packed_steps'")
    hall.store.close()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)
    result = check(path)
    assert result.exit_code == 2 and "it is damaged" in result.stderr and "restore a backup" in result.stderr
    assert "检查不了：文件已损坏。" in check(path, "--lang", "zh").stderr
    monkeypatch.setattr(database, "CHECKED_PAGES", 0)
    hall = restart()
    with refused("record_damaged"):
        evening.recap(hall.find(hall.resume()[0].code), 1)


@pytest.mark.parametrize("version", [1, 2])
def test_a_missing_database_is_not_made_and_an_older_one_is_checked_but_not_upgraded(tmp_path, version):
    assert "doesn't exist" in check("--data-dir", tmp_path).stderr and not list(tmp_path.iterdir())
    old = Path(shutil.copy(Path(__file__).parents[2] / "data" / f"format-{version}.sqlite3", tmp_path))
    before, result = old.read_bytes(), check(old)
    assert result.exit_code == 0 and "no damage found" in result.stdout
    assert old.read_bytes() == before and list(tmp_path.iterdir()) == [old]
