"""A finished game is still on the table while people correct it, change places and slip on undo."""

import pytest

from companion import seating
from companion.games.registry import PACKS
from companion.storage.records import Correction
from companion.storage.store import Store
from companion.tables import evening
from companion.tables.club.standings import Scope
from companion.tables.hall import Hall
from companion.tables.table import Spotlight
from rules.intel.commands import EndByHand
from tests.support import backups
from tests.support.parlour import HOST, access, refused, seated, start
from tests.support.scenes import SCENES, Stage


@pytest.fixture
def table(hall):
    """`s4` has no phone, has the PIN 2468, and has won."""
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "Ann")
    seating.set_pin(table, HOST, "s4", "2468")
    start(table).play(HOST, EndByHand(winners=("s4",)))
    return table


def undo(table):
    table.undo_or_redo(HOST, table.history.undo)


def redo(table):
    table.undo_or_redo(HOST, table.history.redo)


def record(table):
    return evening.past_game(table, table.roster.round)


def test_undo_and_redo_keep_the_correction_and_who_played(table):
    evening.correct(table, HOST, table.roster.round, ["s1", "s4"], False)
    seating.substitute(table, HOST, "s4", "Bob")
    before = record(table)
    undo(table)
    redo(table)
    assert record(table) == before and before.names["s4"] == "Ann"


def test_a_typo_that_is_mended_between_undo_and_redo_stays_mended(table):
    undo(table)
    seating.rename(table, HOST, "s4", "Anne")
    redo(table)
    assert record(table).names["s4"] == "Anne"


@pytest.mark.parametrize("left_out", [False, True])
def test_a_new_ending_has_its_own_winners_but_a_practice_game_stays_one(table, left_out):
    evening.correct(table, HOST, table.roster.round, ["s1"], left_out)
    undo(table)
    table.play(HOST, EndByHand(winners=("s2",)))
    assert record(table).correction == Correction(left_out=left_out)


@pytest.mark.parametrize("by_the_lobby", [False, True])
def test_a_substitute_is_not_locked_out_of_the_next_game_by_the_last_players_pin(hall, table, by_the_lobby):
    laptop = access(hall, table, "laptop")
    seating.substitute(table, HOST, "s4", "Bob")
    with refused("wrong_pin"):
        laptop.lend("s4")
    if by_the_lobby:
        table.to_lobby(HOST, table.roster.round)
    table.start(HOST, table.roster.round)
    laptop.lend("s4")
    assert laptop.sight().me == "s4"


def test_a_pin_that_the_substitute_has_chosen_stays(hall, table):
    laptop = access(hall, table, "laptop")
    seating.substitute(table, HOST, "s4", "Bob")
    laptop.lend("s4", "2468")
    seating.set_pin(table, laptop.actor, "s4", "1357")
    table.start(HOST, table.roster.round)
    assert table.roster.seat("s4").pin == "1357"


def test_a_game_that_was_finished_on_another_device_counts_once(hall, tmp_path):
    here = start(seated(hall, 3))
    copy = tmp_path / "copy.sqlite3"
    here.store.db.execute("VACUUM INTO ?", (str(copy),))
    other = Hall(Store(copy))
    there = other.find(here.roster.code)
    there.play(HOST, EndByHand(winners=("s1",)))
    backups.restore(hall, here, backups.saved(other, there))
    assert here.in_play
    here.play(HOST, EndByHand(winners=("s1",)))
    backups.restore(other, there, backups.saved(hall, here))
    assert [each.standings.counted(Scope(here.roster.club)).games for each in (hall, other)] == [1, 1]
    other.store.close()


def test_the_finished_board_says_when_the_record_has_other_winners(local):
    guest, *_ = local.seat(3)
    host = local.host()
    local.run(lambda: start(local.table).play(HOST, EndByHand(winners=("s2",))))
    assert guest.find("evening.recap")
    host.tap("recap", "correct", "won-s2", "won-s3", "save")
    guest.see("房主更正过\n赢家：小美😀").tap("recap").see("下面是当时记录的").tap("back")
    host.tap("correct", "as-played")
    assert guest.find("evening.recap")
    local.run(seating.substitute, local.table, HOST, "s2", "Bob")
    guest.see("换人之前\n赢家：陳曉東")


@pytest.mark.parametrize(
    ("scene", "way"),
    [
        ("lobby", ["lobby.settings", "box"]),
        ("a finished game", ["menu", "people.title"]),
        ("a finished game", ["menu", "menu.close"]),
        ("a finished game", ["menu", "people.title", "s4", "free"]),
        ("the last god", ["seat-s1", "rename"]),
        ("the last god", ["seat-s1", "about-energy"]),
    ],
)
def test_a_button_that_only_opens_is_not_doubted_on_a_page_that_has_just_come_back(
    local, monkeypatch, scene, way
):
    stage = Stage(local, monkeypatch).set(*SCENES[scene][:2], opened=way[:-1])
    entry = next(iter(PACKS["fengsheng"].entries(stage.table.house.box("fengsheng"))))
    for spotlight in (Spotlight(entry, everywhere=True), None):
        stage.table.spotlight = spotlight
        local.run(stage.table.notify)
        before = stage.one.text
    assert not stage.one.tap_once(way[-1]).is_doubted and stage.one.text != before
