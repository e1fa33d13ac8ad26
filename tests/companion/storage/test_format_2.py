"""Format 2, both as today's code writes it and as its fixtures were released."""

import shutil
from pathlib import Path

import pytest

from companion.storage.store import Store
from companion.tables import evening, notebooks
from companion.tables.club.standings import Scope
from companion.tables.hall import Hall
from companion.tables.survey import survey
from scripts.make_format_fixture import write
from tests.support.parlour import HOST

RELEASED = list((Path(__file__).parents[2] / "data").glob("format-2.sqlite3"))
GAMES = {"fengsheng", "zailin", "diezhan", "shenling"}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[None, *RELEASED], ids=lambda path: "released" if path else "new")
def hall(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("format") / "companion.sqlite3"
    shutil.copy(request.param, path) if request.param else write(path)
    hall = Hall(Store(path))
    yield hall
    hall.store.close()


def tables(hall):
    return {roster.game: hall.find(roster.code) for roster, _ in hall.store.rosters()}


def test_every_record_is_read_and_each_kind_of_game_has_a_recap(hall):
    survey(hall.store)
    assert hall.store.damage.found == {} and set(tables(hall)) == GAMES
    for game, table in tables(hall).items():
        [past] = [each for each in hall.store.past_games(table.roster.club) if each.game == game]
        assert evening.recap(table, past.id)[1] and past.result.winners


def test_the_club_keeps_its_merges_and_what_it_last_played(hall):
    board = hall.standings.counted(Scope("main"))
    assert board.players.score("喆堃").games == 3 and len(board.players) == 5 and board.characters
    habits = hall.store.clubs.habits("main")
    assert list(habits) == ["fengsheng", "diezhan", "zailin"] and habits["fengsheng"]["sends"] == "one"


def test_each_game_in_play_keeps_its_notebook_and_goes_back_to_its_deal(hall):
    for game, table in tables(hall).items():
        assert table.in_play
        if game in ("zailin", "diezhan"):
            view = table.history.rules.view(table.history.state, "s1")
            assert "bureau" in notebooks.own(table, "s1", view).data.model_dump_json()
        states = table.history.states()
        while table.history.undo:
            table.undo_or_redo(HOST, table.history.undo)
            assert table.history.state.players == states[table.history.position].players
        assert table.history.position < len(states) - 1
