import pytest
from typer.testing import CliRunner

from companion import seating
from companion.access import set_aside
from companion.cli import app
from companion.storage.damage import StoredRecord
from companion.tables import evening, notebooks
from rules.intel import commands
from rules.intel.commands import EndByHand, Reveal
from rules.intel.notebook.model import Jot, Mark, Notebook, NoteProbe
from tests.support.parlour import HOST, A, B, access, playing, refused, seated, seen, start

WORDS = "总在看牌堆"


@pytest.fixture
def table(hall):
    """`s1` has marked `s2` and written about them. `s4` has no phone."""
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "小明")
    write(start(table), A, Mark(seat="s2", identity="bureau"), Jot(seat="s2", words=WORDS))
    return table


def write(table, actor, *entries):
    for entry in entries:
        notebooks.write(table, actor, table.roster.round, entry)


def read(hall, table, device):
    notebook = access(hall, table, device).sight().notebook
    return notebook and notebook.data


def finish(table):
    table.play(HOST, EndByHand(winners=()))
    return table.roster.round


def test_writing_changes_no_other_sight_and_undo_leaves_it_alone(hall, table):
    seating.watch(table, "watcher")
    table.play(B, commands.RecordIntel(seat="s3", intel="red"))
    others = [access(hall, table, device) for device in ("laptop", "phone2", "watcher")]
    before = seen(table), [each.sight() for each in others]
    write(table, A, Mark(seat="s3", identity="drifter"))
    notebooks.pass_on(table, A, table.roster.round, True)
    assert (seen(table), [each.sight() for each in others]) == before
    assert [read(hall, table, each.device) for each in others] == [None, Notebook(), None]
    table.undo_or_redo(B, table.history.undo)
    assert read(hall, table, "phone1").marks == {"s2": "bureau", "s3": "drifter"}


def test_it_survives_a_restart_a_rename_and_a_move_to_another_phone(table, restart):
    hall = restart()
    table = hall.find(table.roster.code)
    seating.rename(table, A, "s1", "阿一")
    seating.move_seat(table, A, "s1", "new phone")
    assert read(hall, table, "new phone").words == {"s2": WORDS}


@pytest.mark.parametrize("is_left", [False, True])
def test_a_substitute_gets_it_only_if_it_was_left_to_them(hall, table, is_left):
    notebooks.pass_on(table, A, table.roster.round, is_left)
    seating.move_seat(table, A, "s1", "second", "替补")
    assert read(hall, table, "second").words == ({"s2": WORDS} if is_left else {})
    write(table, A, Mark(seat="s3", identity="drifter"))
    assert len(read(hall, table, "second").marks) == 1 + is_left
    seating.move_seat(table, A, "s1", "third", "又一位")
    assert read(hall, table, "third") == Notebook()


def test_a_borrowed_screen_has_the_borrowers_and_never_the_lenders(hall, table):
    phone, round_id = access(hall, table, "phone1"), table.roster.round
    phone.lend("s4")
    phone.write_in_notebook(round_id, Mark(seat="s1", identity="drifter"))
    assert phone.sight().notebook.data.marks == {"s1": "drifter"} and read(hall, table, "phone1") is None
    phone.lapse()
    assert phone.sight().notebook is None
    with refused("watching_only"):
        phone.write_in_notebook(round_id, Mark(seat="s2", identity=None))
    phone.take_back()
    assert phone.sight().notebook.data.marks == {"s2": "bureau"}


def test_only_a_player_writes_and_only_in_the_game_that_they_saw(hall, table):
    mark, earlier = Mark(seat="s2", identity="bureau"), table.roster.round
    with refused("notebook.none"):
        write(table, HOST, mark)
    with refused("notebook.none"):
        write(playing(hall, game="shenling"), A, mark)
    table.start(HOST, finish(table))
    with refused("moved_on"):
        notebooks.write(table, A, earlier, mark)
    assert read(hall, table, "phone1") == Notebook()


def test_a_table_that_switched_it_off_has_none(hall):
    table = seated(hall)
    seating.set_options(table, HOST, table.options().but(notebook="off"))
    assert read(hall, start(table), "phone1") is None
    with refused("notebook.none"):
        write(table, A, Mark(seat="s2", identity="bureau"))


def test_only_the_marks_are_shown_and_only_while_their_owner_agrees_after_the_game(hall, table):
    round_id, other = finish(table), access(hall, table, "phone2")
    assert other.sight().past_notebooks.of(round_id) == ({}, None, False)
    table.to_lobby(HOST, round_id)
    for stranger in ((table, HOST), (table, B), (seated(hall), A)):
        with refused("notebook.none"):
            notebooks.show(*stranger, round_id, True)
    before = other.sight()
    notebooks.show(table, A, round_id, True)
    assert other.sight() != before
    assert other.sight().past_notebooks.of(round_id) == ({"P1": {"s2": "bureau"}}, None, False)
    notebooks.show(table, A, round_id, False)
    seating.move_seat(table, A, "s1", "second", "替补")
    assert notebooks.showing(table, "s1", round_id) == ({}, None, False)


@pytest.mark.parametrize("telling", [Reveal(seat="s2"), EndByHand(winners=())])
def test_undoing_a_reveal_gives_nobody_a_second_guess(hall, table, telling):
    table.play(HOST, telling)
    table.undo_or_redo(HOST, table.history.undo)
    write(table, A, Mark(seat="s2", identity="drifter"))
    notebook = read(hall, table, "phone1")
    assert (notebook.marks, notebook.guesses) == ({"s2": "drifter"}, {"s2": "bureau"})


@pytest.mark.parametrize("ending", ["abandon", "close", "delete"])
def test_it_is_wiped_with_its_game(hall, table, path, ending):
    def is_on_disk():
        return any(WORDS.encode() in each.read_bytes() for each in path.parent.iterdir())

    write(table, A, Mark(seat="s3", identity="bureau"))
    assert is_on_disk()
    {
        "abandon": lambda: table.to_lobby(HOST, table.roster.round),
        "close": lambda: hall.close(table, HOST),
        "delete": lambda: evening.delete(hall, table, HOST, finish(table)),
    }[ending]()
    assert not is_on_disk()


def test_a_failed_save_loses_nothing(hall, table):
    hall.store.db.execute("PRAGMA query_only = ON")
    with refused("disk_read_only"):
        write(table, A, Jot(seat="s2", words=""))
    assert read(hall, table, "phone1").words == {"s2": WORDS}


@pytest.mark.parametrize(
    "damage",
    [
        "data = substr(data, 1, 30)",
        "data = json_set(data, '$.mood', 'sly')",
        "data = json_set(data, '$.probes[0].dealt_to', 's77')",
        "data = json_set(data, '$.guesses.s77', 'bureau')",
        "data = CAST(x'ff' AS TEXT)",
        "player = 'first'",
    ],
)
def test_a_damaged_one_is_named_and_kept_until_the_host_deletes_it(hall, table, path, damage):
    def rows():
        return hall.store.db.execute("SELECT hex(data), player FROM notebooks ORDER BY rowid").fetchall()

    write(table, A, NoteProbe(seat="s2", kind="draw", faction="bureau", obeyed=True))
    with hall.store.db as db:
        db.execute(f"UPDATE notebooks SET {damage}")
    [damaged], record = rows(), StoredRecord("notebook", table.roster.code, table.roster.round)
    checked = CliRunner().invoke(app, ["check", "--lang", "en", str(path)])
    assert checked.exit_code == 1 and "notebook" in checked.stdout and WORDS not in checked.output
    assert read(hall, table, "phone1") == Notebook() and list(set_aside.listed(hall, table)) == [record]
    write(table, A, Mark(seat="s3", identity="drifter"), Jot(seat="s3", words="新的"))
    assert read(hall, table, "phone1").marks == {"s3": "drifter"}
    first, new = rows()
    assert first == damaged
    set_aside.delete(hall, table, HOST, record)
    assert rows() == [new] and not set_aside.listed(hall, table)


@pytest.mark.parametrize("agrees", [False, True])
def test_a_substitutes_writing_keeps_the_earlier_players_for_the_recap(hall, table, agrees):
    round_id, other = table.roster.round, access(hall, table, "phone2")
    before = other.sight()
    notebooks.show(table, A, round_id, agrees)
    assert other.sight() == before
    write(table, A, Mark(seat="s4", identity="bureau"))
    seating.move_seat(table, A, "s1", "second", "替补")
    write(table, A, Mark(seat="s3", identity="drifter"))
    notebooks.show(table, A, finish(table), True)
    earlier = {"P1": {"s2": "bureau", "s4": "bureau"}} if agrees else {}
    assert notebooks.showing(table, "s2", round_id).shown == {**earlier, "替补": {"s3": "drifter"}}
    assert hall.store.db.execute("SELECT count(*) FROM notebooks").fetchone() == (2,)
