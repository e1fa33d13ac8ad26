"""One unreadable record is named and kept, and all the others open."""

from types import SimpleNamespace

import pytest

from companion import seating
from companion.access import set_aside
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.storage.damage import StoredRecord
from companion.tables import evening
from companion.tables.survey import survey
from companion.text import Text
from rules.intel.commands import EndByHand, SetTurn
from tests.support.parlour import HOST, A, playing, refused, scoreboard, seen

HOUSE = add_ruling(House(), "fengsheng", "迟到", "罚一张黑")
DAMAGED, FOREIGN = "It is damaged", "It is from another version"
OLD, CURRENT = 1, 2
ROSTER = "UPDATE rooms SET room = {} WHERE code = :code"
BAD_BYTE = "replace({0}, '\"', CAST(x'22ff' AS TEXT))"
CASES = [
    ("table", None, DAMAGED, ROSTER.format("substr(room, 1, 40)")),
    ("table", None, DAMAGED, ROSTER.format("''")),
    ("table", None, DAMAGED, ROSTER.format(BAD_BYTE.format("room"))),
    ("table", None, DAMAGED, ROSTER.format("json_set(room, '$.options.fengsheng.characters', 7)")),
    ("table", None, FOREIGN, ROSTER.format("json_set(room, '$.mood', 1)")),
    ("table", None, FOREIGN, ROSTER.format("json_set(room, '$.game', 'chess')")),
    ("game", OLD, FOREIGN, "UPDATE rounds SET game = 'chess' WHERE id = 1"),
    ("game", OLD, DAMAGED, "UPDATE rounds SET result = '[]' WHERE id = 1"),
    ("game", OLD, DAMAGED, "UPDATE rounds SET names = '{}' WHERE id = 1"),
    ("game", OLD, DAMAGED, "UPDATE rounds SET box = substr(box, 2) WHERE id = 1"),
    ("game", OLD, DAMAGED, "UPDATE packed_steps SET steps = substr(steps, 1, 99) WHERE round = 1"),
    ("game", OLD, DAMAGED, "UPDATE packed_steps SET steps = 'text' WHERE round = 1"),
    ("game", OLD, DAMAGED, "DELETE FROM packed_steps WHERE round = 1"),
    ("game", CURRENT, FOREIGN, "UPDATE rounds SET game = 'chess' WHERE id = 2"),
    ("game", CURRENT, FOREIGN, "UPDATE steps SET state = json_set(state, '$.mood', 1) WHERE round = 2"),
    ("game", CURRENT, DAMAGED, f"UPDATE steps SET state = {BAD_BYTE.format('state')} WHERE round = 2"),
    ("game", CURRENT, DAMAGED, "DELETE FROM steps WHERE round = 2"),
    ("log", OLD, DAMAGED, "UPDATE log SET line = substr(line, 1, 30) WHERE round = 1"),
    ("log", None, DAMAGED, f"UPDATE log SET line = {BAD_BYTE.format('line')} WHERE id = 1"),
    ("house", None, DAMAGED, "UPDATE houses SET house = '7'"),
    ("house", None, DAMAGED, """UPDATE houses SET house = '{"cards": {"fengsheng": {"added": 7}}}'"""),
]


@pytest.fixture
def club(hall):
    """A table with an old game and a current one, a second table of its club, and a guest's."""
    table = playing(hall)
    hall.set_house(table, HOST, HOUSE)
    table.play(HOST, EndByHand(winners=("s1",)))
    table.start(HOST, table.roster.round)
    table.play(A, SetTurn(seat="s3"))
    sister, guests = playing(hall), playing(hall, opener="guest")
    sister.play(HOST, EndByHand(winners=("s2",)))
    return SimpleNamespace(code=table.roster.code, table=table, sister=sister, guests=guests)


def harm(hall, club, statement):
    with hall.store.db as db:
        assert db.execute(statement, {"code": club.code}).rowcount


def rows(hall):
    tables = ("rounds", "steps", "packed_steps", "log", "houses")
    queries = ["SELECT code, room FROM rooms", *(f"SELECT * FROM {table}" for table in tables)]
    return [hall.store.db.execute(query).fetchall() for query in queries]


@pytest.mark.parametrize(("kind", "round_id", "cause", "statement"), CASES)
def test_it_is_named_and_kept_until_the_host_deletes_it(
    hall, club, restart, caplog, kind, round_id, cause, statement
):
    harm(hall, club, statement)
    before, hall = rows(hall), restart()
    record, english = StoredRecord(kind, "main" if kind == "house" else club.code, round_id), Text("en")
    hall.resume()
    hall.close_forgotten()
    if round_id == OLD or kind == "log":
        survey(hall.store)
    [printed] = caplog.messages
    assert printed.startswith(f"{english.note(record.name, {})}: set aside and kept. {cause}")

    sister, guests = hall.find(club.sister.roster.code), hall.find(club.guests.roster.code)
    assert seen(guests) == seen(club.guests) and set_aside.listed(hall, guests) == {}
    assert sister.history.state.players == club.sister.history.state.players
    assert set_aside.unnoted(hall, sister) == [record]
    set_aside.take_note(hall, sister, HOST)
    assert set_aside.unnoted(hall, sister) == []
    assert scoreboard(sister).games == 1 and evening.recap(sister, sister.roster.round)
    assert hall.rosters_of("phone1") and hall.store.lines(club.code, 99)
    if kind == "table":
        with refused("other_version" if cause == FOREIGN else "record_damaged"):
            hall.find(club.code)
    else:
        table = hall.find(club.code)
        assert table.roster.names == club.table.roster.names and table.in_play == (round_id != CURRENT)
    [(listed, why)] = set_aside.listed(hall, sister).items()
    assert (listed, english.note(why, {})) == (record, cause)
    assert rows(hall) == before and caplog.messages == [printed]

    with refused("host_only"):
        set_aside.delete(hall, sister, A, record)
    with refused("moved_on"):
        set_aside.delete(hall, guests, HOST, record)
    set_aside.delete(hall, sister, HOST, record)
    assert set_aside.listed(hall, sister) == {}
    again = restart()
    survey(again.store)
    assert (again.find(club.code) is None) == (kind == "table") and again.store.damage.found == {}
    assert again.store.has_round(OLD) == (record[::2] != ("game", OLD))


def test_a_table_plays_on_past_its_unreadable_game_which_stays_named(hall, club, restart):
    harm(hall, club, "UPDATE rounds SET game = 'chess' WHERE id = 2")
    table = restart().find(club.code)
    assert table.recent[0].notes[0].code == "set_aside.this_game"
    table.start(HOST, None)
    again = restart()
    again.resume()
    assert again.find(club.code).in_play
    assert list(set_aside.listed(again, table)) == [StoredRecord("game", club.code, CURRENT)]


def test_a_mended_game_comes_back_to_a_table_that_was_only_looked_at(hall, club, restart):
    harm(hall, club, "UPDATE rounds SET game = 'chess' WHERE id = 2")
    assert restart().find(club.code).history is None
    harm(hall, club, "UPDATE rounds SET game = 'fengsheng' WHERE id = 2")
    assert seen(restart().find(club.code)) == seen(club.table)


def test_a_table_whose_game_is_missing_opens(hall, club, restart):
    harm(hall, club, "DELETE FROM rounds WHERE id = 2")
    hall = restart()
    table = hall.find(club.code)
    set_aside.delete(hall, table, HOST, StoredRecord("game", club.code, CURRENT))
    assert hall.store.roster(club.code).round is None


def test_unreadable_house_rules_outlive_the_next_edit(hall, club, restart):
    harm(hall, club, "UPDATE houses SET house = substr(house, 1, length(house) - 1)")
    hall = restart()
    table = hall.find(club.sister.roster.code)
    assert (table.house, table.recent[0].notes[0].code) == (House(), "set_aside.the_house")
    hall.set_house(table, HOST, new := add_ruling(House(), "shenling", "新的", "规定"))
    hall = restart()
    hall.resume()
    assert "罚一张黑" in str(hall.store.db.execute("SELECT * FROM unreadable_houses").fetchall())
    set_aside.delete(hall, table, HOST, StoredRecord("house", "main"))
    assert hall.store.house("main") == new and "罚一张黑" not in "".join(hall.store.db.iterdump())


def test_damage_that_comes_while_the_server_runs_is_named_when_it_is_met(hall, club, caplog):
    harm(hall, club, "UPDATE steps SET state = '{}' WHERE number = 0 AND round = 2")
    harm(hall, club, "UPDATE packed_steps SET steps = x'00' WHERE round = 1")
    harm(hall, club, """UPDATE log SET line = replace(line, '"joined"', '"of.chess"') WHERE id = 1""")
    for meet in (
        lambda: evening.recap(club.table, OLD),
        lambda: club.table.undo_or_redo(A, club.table.history.undo),
    ):
        with refused("record_damaged"):
            meet()
    lines = hall.store.lines(club.code, 99)
    assert hall.store.lines(club.code, 2, len(lines) - 2) == lines[-2:]
    assert list(set_aside.listed(hall, club.table)) == [
        StoredRecord("game", club.code, OLD),
        StoredRecord("log", club.code),
    ]
    assert len(caplog.messages) == 3 and "P1" not in caplog.text


def test_a_roster_that_goes_bad_under_an_open_table_is_mended_by_its_next_change(hall, club, restart):
    harm(hall, club, ROSTER.format("'torn'"))
    assert len(hall.store.rosters()) == 2
    seating.rename(club.table, A, "s1", "Bo")
    assert hall.store.damage.found == {} and seen(restart().find(club.code)) == seen(club.table)
