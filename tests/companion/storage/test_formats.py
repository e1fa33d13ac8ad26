"""tests/data/format-1.sqlite3 is never changed. If a change breaks these tests, it needs a migration."""

import random
import shutil
from pathlib import Path

import pytest

from companion import seating
from companion.storage import packing
from companion.storage.database import FORMAT
from companion.tables.history import History
from companion.text import Text
from rules.intel import commands as c
from tests.support.parlour import HOST, A, access, intel, random_step, refused

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(DATA / "format-1.sqlite3", tmp_path / "companion.sqlite3"))


@pytest.fixture
def tables(hall):
    return {roster.game: hall.find(roster.code) for roster, _ in hall.store.rosters()}


def test_every_earlier_format_has_its_fixture():
    assert all((DATA / f"format-{number}.sqlite3").exists() for number in range(1, FORMAT))


def test_every_step_and_line_is_read_and_can_be_said(hall, tables):
    notes = [
        (note, line.names)
        for table in tables.values()
        for line in hall.store.lines(table.roster.code, 999)
        for note in line.notes
    ]
    steps = [(each, row[0]) for each in range(1, 5) for row in packing.steps(hall.store.db, each, 0, 999)]
    for round_id, number in steps:
        history = History.load(hall.store, round_id).at(number)
        assert all(history.rules.view(history.state, seat) for seat in (None, *history.players))
        notes += [(history.undo.label, {})] if history.undo else []
    assert len(steps) == 34 and len(notes) > len(steps)
    assert all(Text(language).note(*each) for each in notes for language in ("zh", "en"))


def test_finished_games_keep_their_results_and_recaps(hall, tables):
    [spies], [gods] = (hall.store.past_games(tables[game].roster.club) for game in ("fengsheng", "shenling"))
    assert [spies.result.sides[seat] for seat in spies.result.winners] == ["underground"] * 2
    assert [gods.names[seat] for seat in gods.result.winners] == ["奥丁"]
    assert all(History.load(hall.store, game.id).recap() for game in (spies, gods))
    assert hall.store.past_club("guest") == tables["shenling"].roster.club


def test_the_roster_and_its_house_rules_are_as_they_were(hall, tables):
    table = tables["fengsheng"]
    assert hall.resume() == [table.roster]
    assert list(table.roster.names.values()) == ["喆堃", "陳曉東", "小美😀", "Bo", "小明"]
    assert (table.options().sends, table.options().split) == ("one", (2, 2, 1))
    assert table.house.rulings[0].title == "迟到"
    for box in (table.history.box, table.house.box("fengsheng")):
        assert box.characters[-1].name.zh == "掌柜" and box.characters[0].mission.text.zh == "手里有五张牌"
    with refused("wrong_pin"):
        access(hall, table, "phone1").lend("s5")
    access(hall, table, "phone1").lend("s5", "2468")
    seating.answer_request(
        table, access(hall, table, "laptop").actor, "s4", table.roster.requests[0].check, True
    )
    assert access(hall, table, "new phone").sight().view.secret.seat == "s4"


def test_fengsheng_goes_on_from_its_stack(tables):
    table = tables["fengsheng"]
    assert [play.card for play in table.history.state.stack] == ["intercept", "counter"]
    table.undo_or_redo(A, table.history.redo)
    assert (intel(table, "s2"), intel(table, "s3")) == (("blue",), ("red_black", "black"))
    table.play(A, c.Reject(pending=table.history.state.pending[0].id))
    table.play(A, c.Resolve())
    assert (table.history.state.stack, table.history.state.flight.at) == ((), "s2")


def test_shenling_keeps_its_counters(tables):
    state = tables["shenling"].history.state
    assert [(each.god, each.god_name, each.status) for each in state.players] == [
        (15, "雷神", "alive"),
        (11, "", "alive"),
        (15, "", "left"),
    ]
    assert (state.cost, state.recruited) == (2, (("warrior", 3),))


@pytest.mark.parametrize("game", ["fengsheng", "shenling"])
def test_each_game_is_played_to_its_end_and_again(tables, game):
    rng, table = random.Random(1), tables[game]
    while not table.history.finished:
        random_step(rng, table)
    table.start(HOST, table.roster.round)
    assert table.in_play and len(table.store.past_games(table.roster.club)) == 2


def test_a_draft_is_one_devices_at_one_table_and_goes_with_the_table(hall, tables, restart):
    store, (one, other) = hall.store, (table.roster.code for table in tables.values())
    with store.saving():
        for code, device, text in [(one, "a", "old"), (one, "a", "新"), (one, "b", "b"), (other, "a", "c")]:
            store.put_draft(code, device, text)
        store.put_draft(one, "b", None)
    hall.close(hall.find(other), HOST)
    draft = restart().store.draft
    assert (draft(one, "a"), draft(one, "b"), draft(other, "a")) == ("新", None, None)
