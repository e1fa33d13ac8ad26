"""What a hosted table's backup holds, and that restoring adds and never takes away."""

import itertools
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from companion import seating
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.storage import backups as files
from companion.storage import packing
from companion.storage.records import Correction
from companion.storage.store import Store
from companion.tables import evening, notebooks
from companion.tables.club.standings import Scope
from companion.tables.hall import Hall
from companion.tables.survey import survey
from rules.intel.commands import EndByHand, RecordIntel
from rules.intel.notebook.model import Mark
from tests.support.backups import opened, released, restore, saved
from tests.support.kills import kill_while_restoring
from tests.support.parlour import HOST, A, B, playing, refused, seated
from tests.support.rounds import last_god

LATE = add_ruling(House(), "fengsheng", "迟到", "迟到的人先得一张黑色情报。")


@pytest.fixture
def other(tmp_path):
    """Another laptop."""
    with closing(Store(tmp_path / "other.sqlite3")) as store:
        store.db.execute("PRAGMA synchronous = OFF")
        yield Hall(store)


def with_games(hall, count, opener=None):
    table = seated(hall, 3, opener=opener)
    for _ in range(count):
        last_god(table, "s1")
    return table


def with_notebooks(hall):
    """A finished game, of which the first seat shows their notebook and the second doesn't."""
    table = playing(hall)
    for actor in (A, B):
        notebooks.write(table, actor, table.roster.round, Mark(seat="s3", identity="bureau"))
    table.play(HOST, EndByHand(winners=("s1",)))
    notebooks.show(table, A, table.roster.round, True)
    return table


def everything(hall):
    return hall.store.db.serialize()


def column(store, query):
    return [value for (value,) in store.db.execute(query)]


def games(store):
    """Each with all that is its own, whatever its id and its table."""
    query = "SELECT id, game, box, started, position, names, result, ended, correction FROM rounds"
    pages = "SELECT seat, player, data, shown FROM notebooks WHERE round = ?"
    return sorted(
        str((row, packing.steps(store.db, each, 0, 999), store.db.execute(pages, (each,)).fetchall()))
        for each, *row in store.db.execute(query).fetchall()
    )


def changed(data, script):
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(data[:18] + b"\1\1" + data[20:])  # memory has no write-ahead log
        db.executescript(script)
        return db.serialize()


def test_a_tables_backup_holds_only_what_its_host_may_see(hall):
    table, stranger = with_notebooks(hall), with_games(hall, 1, "a stranger's cookie")
    seating.rename(stranger, HOST, "s1", "陌生人")
    last_god(stranger, "s1")
    hall.set_house(stranger, HOST, add_ruling(House(), "fengsheng", "别家的规定", "不外传"))
    hall.set_house(table, HOST, LATE)
    table.start(HOST, table.roster.round)
    notebooks.write(table, A, table.roster.round, Mark(seat="s4", identity="drifter"))
    table.change(table.roster.with_seat("s4", pin="24681357"), HOST)
    with hall.store.saving():
        hall.store.put_draft(table.roster.code, "phone2", "还没写完")
    data = saved(hall, table)
    private = (table.roster.host_key, "phone1", "24681357", "还没写完", "别家的规定", stranger.roster.code)
    for secret in (*private, hall.store.step(table.roster.round, 0).state[:200]):
        assert secret.encode() in everything(hall) and secret.encode() not in data
    with closing(files.opened(data)) as file:
        assert column(file, "SELECT result NOTNULL FROM rounds") == [1] and file.house("main") == LATE
        assert column(file, "SELECT seat FROM notebooks") == ["s1"]
        assert column(file, "SELECT count(*) FROM steps") == column(file, "PRAGMA freelist_count") == [0]
        assert column(file, "SELECT DISTINCT round FROM packed_steps") == [1]


def test_only_a_host_saves_or_restores(hall):
    data = saved(hall, table := with_games(hall, 1))
    with refused("host_only"):
        saved(hall, table, "phone1")
    with refused("host_only"):
        opened(hall, table, data, "phone1")


def test_a_server_can_run_on_a_guests_backup(hall, tmp_path):
    (file := tmp_path / "moved.sqlite3").write_bytes(saved(hall, with_games(hall, 2, "guest")))
    with closing(Store(file)) as store:
        assert len(store.past_games(Hall(store).resume()[0].club)) == 2


def test_two_clubs_combine_either_way_round_and_twice_doubles_nothing(hall, other):
    here, there = with_games(hall, 2), with_games(other, 3)
    expected = sorted(games(hall.store) + games(other.store))
    assert hall.standings.counted(Scope("main")).games == 2
    [club] = opened(hall, here, saved(other, there)).clubs
    assert (len(club.finished), club.new["games"]) == (3, 3) and len(games(hall.store)) == 2
    for _ in range(2):
        restore(hall, here, saved(other, there))
        restore(other, there, saved(hall, here))
        assert games(hall.store) == games(other.store) == expected
    assert hall.standings.counted(Scope("main")).games == 5
    assert all(evening.recap(here, each.id) for each in hall.store.past_games("main"))
    assert not +opened(hall, here, saved(other, there)).clubs[0].new


def test_a_backup_with_fewer_games_takes_nothing_away(hall):
    data = saved(hall, table := with_games(hall, 1))
    last_god(table, "s2")
    hall.set_house(table, HOST, LATE)
    seating.rename(table, HOST, "s1", "改了名")
    before = games(hall.store), table.roster, table.house
    restore(hall, table, data)
    assert (games(hall.store), table.roster, table.house) == before


def test_a_known_game_gains_the_notebooks_and_the_correction_that_it_lacks(hall, other):
    there, here = with_notebooks(other), seated(hall)
    restore(hall, here, saved(other, there))
    assert column(hall.store, "SELECT seat FROM notebooks") == ["s1"]
    first, second = Correction(left_out=True), Correction(winners=("s2",))
    for correction in (first, second):
        data = changed(everything(other), f"UPDATE rounds SET correction = '{correction.model_dump_json()}'")
        assert opened(hall, here, data).clubs[0].new["extras"] == (correction == first)
        restore(hall, here, data)
        assert [each.correction for each in hall.store.past_games("main")] == [first]
        assert column(hall.store, "SELECT seat FROM notebooks") == ["s1", "s2"]


def test_a_restored_notebook_reaches_the_game_on_the_table(hall):
    table = with_notebooks(hall)
    data = saved(hall, table)

    def own():
        return notebooks.own(table, "s1", table.history.rules.view(table.history.state, "s1")).data

    written = own()
    with hall.store.saving():
        hall.store.db.execute("DELETE FROM notebooks")
    notebooks.read_afresh(table)
    assert own() != written
    restore(hall, table, data)
    assert own() == written


def test_merged_names_come_too_unless_the_club_has_said_otherwise(hall, other):
    here, there = with_games(hall, 1), with_games(other, 1)
    for name, kept in (("阿喆", "喆堃"), ("Bo", "小波")):
        hall.standings.put_merge("main", name, kept)
    for name, kept in (("喆堃", "阿喆"), ("bo", "老王"), ("小美", "美美")):
        other.standings.put_merge("main", name, kept)
    restore(hall, here, saved(other, there))
    assert hall.standings.merges("main") == (("小美", "美美"), ("Bo", "小波"), ("阿喆", "喆堃"))


def test_games_restored_in_another_club_stay_out_of_their_old_tables_scores(hall):
    theirs, ours = with_games(hall, 2), seated(hall, opener="guest")
    for _ in range(2):
        restore(hall, ours, saved(hall, theirs))
    codes = [each.code for each in hall.store.past_games(ours.roster.club)]
    assert len(codes) == 2 and len(set(codes)) == 1 and theirs.roster.code not in codes
    assert hall.standings.evening("main", theirs.roster.code).games == 2


def test_a_game_in_play_gets_its_own_table_with_no_one_elses_keys(hall, other):
    there, here = playing(other), playing(hall)
    there.play(A, RecordIntel(seat="s2", intel="red"))
    there.change(there.roster.with_seat("s4", pin="2468"), HOST)
    ours = here.history.state
    [table] = restore(hall, here, everything(other))
    assert (table.history.state, table.recent[0]) == (there.history.state, there.recent[0])
    assert list(table.roster.members) == ["laptop"] and table.roster.host_key != there.roster.host_key
    assert table.roster.seat("s4").pin == "2468" and here.history.state == ours
    table.undo_or_redo(HOST, table.history.undo)
    assert restore(hall, here, everything(other)) == []


def test_a_game_in_play_is_new_only_if_the_backup_has_got_further(hall, other):
    here = playing(hall)
    [there] = restore(other, seated(other), earlier := everything(hall))
    there.play(A, RecordIntel(seat="s2", intel="red"))
    [later] = restore(hall, here, everything(other))
    assert later.roster.code != here.roster.code and later.history.state == there.history.state
    assert restore(other, there, earlier) == []
    there.play(HOST, EndByHand(winners=("s1",)))
    restore(hall, here, everything(other))
    assert len(hall.store.past_games("main")) == 1 and here.in_play


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_format_is_restored_whole(hall, tmp_path, version):
    (old := tmp_path / "old.sqlite3").write_bytes(released(version))
    table = seated(hall)
    tables = restore(hall, table, released(version))
    assert restore(hall, table, released(version)) == []
    with closing(Store(old)) as upgraded:
        assert games(hall.store) == games(upgraded) and table.house == upgraded.house("main")
        assert hall.standings.merges("main") == upgraded.clubs.merges("main")
    survey(hall.store)
    assert len(tables) == 2 * version and all(each.in_play for each in tables) and not hall.store.damage.found


def test_what_a_backup_cannot_read_is_counted_and_the_rest_is_added(hall, other, caplog):
    other.set_house(there := with_games(other, 5), HOST, LATE)
    data = changed(
        saved(other, there),
        "UPDATE rounds SET result = '{' WHERE id = 1; UPDATE rounds SET started = 1e300 WHERE id = 2;"
        "UPDATE rounds SET box = 'gone' WHERE id = 3; UPDATE rounds SET code = '../x' WHERE id = 4;"
        "UPDATE houses SET house = '['",
    )
    [club] = opened(hall, here := seated(hall), data).clubs
    restore(hall, here, data)
    assert (club.unreadable, club.new["games"], here.house) == (4, 2, House()) and not caplog.records
    assert [each.code.isalnum() for each in hall.store.past_games("main")] == [True, True]


def test_a_backups_card_data_never_changes_another_clubs(hall):
    theirs, ours = with_games(hall, 1), seated(hall, opener="guest")
    forged = zlib.compress(b"{}").hex()
    restore(hall, ours, changed(saved(hall, theirs), f"UPDATE boxes SET box = x'{forged}'"))
    assert evening.recap(theirs, theirs.roster.round)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not_one"),
        (lambda data: b"format = 1", "not_one"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:8192] + b"\xff" * 4096 + data[12288:], "damaged"),
        (lambda data: changed(data, "DROP TABLE notebooks"), "damaged"),
        (lambda data: data + bytes(2**20), "too_large"),
        (lambda data: changed(data, "PRAGMA application_id = 7"), "foreign"),
        (lambda data: changed(data, "DROP TABLE log; CREATE VIEW log AS SELECT 1"), "foreign"),
        (lambda data: changed(data, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(hall, spoil, cause):
    table = with_games(hall, 1)
    before = everything(hall)
    with refused(f"backup.{cause}"):
        opened(hall, table, spoil(saved(hall, table)))
    assert everything(hall) == before


def test_a_guest_cannot_fill_the_server_by_restoring(hall, monkeypatch):
    data, table = saved(hall, with_games(hall, 1)), seated(hall, opener="guest")
    monkeypatch.setattr("companion.storage.store.GUEST_MEGABYTES", 0)
    with refused("server_full"):
        restore(hall, table, data)
    assert not hall.store.past_games(table.roster.club)


def test_unreadable_rules_outlive_a_restore_of_others(hall, other, restart):
    other.set_house(there := seated(other), HOST, LATE)
    hall.set_house(here := seated(hall), HOST, add_ruling(House(), "fengsheng", "早退", "扣一分"))
    with hall.store.saving():
        hall.store.db.execute("INSERT INTO replaced_houses VALUES ('main', 'cut sho')")
    restore(hall, here, saved(other, there))
    assert column(hall.store, "SELECT house FROM unreadable_houses") == ["cut sho"] and here.house == LATE


@pytest.mark.slow
def test_a_kill_in_the_middle_leaves_whole_games_and_restoring_again_adds_the_rest(hall, path, tmp_path):
    code, data = with_games(hall, 1).roster.code, released(2)
    ours = set(games(hall.store))
    hall.store.make_whole()
    shutil.copy(path, before := tmp_path / "before.sqlite3")
    restore(hall, hall.find(code), data)
    after, counts = games(hall.store), set()
    for point in itertools.count(step=19):
        killed = shutil.copy(before, tmp_path / f"{point}.sqlite3")
        if not kill_while_restoring(killed, data, point):
            break
        with closing(Store(killed)) as store:
            survey(store)
            assert ours <= set(games(store)) <= set(after) and not store.damage.found
            counts.add(len(games(store)))
            restore(again := Hall(store), again.find(code), data)
            assert games(store) == after and len(store.rosters()) == len(hall.store.rosters())
    assert len(counts) > 4
