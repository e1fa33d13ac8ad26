"""A club with a row in every table, as today's code writes it and as formats 2 and 3 did."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from companion.access import repeats
from companion.tables import evening, notebooks
from companion.tables.club.standings import Scope
from companion.tables.survey import survey
from companion.text import Text
from companion.ui.forms.house import KeptRuling
from rules.core.model import Actor, Refusal
from scripts.make_format_fixture import write
from tests.rules.intel.by_hand import random_play as by_hand
from tests.support.parlour import HOST, RANDOM_PLAY, access, seeded

DATA = Path(__file__).parents[2] / "data"
GAMES = {"fengsheng", "zailin", "diezhan", "shenling"}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["new", "format-2", "format-3"])
def original(request, tmp_path_factory):
    if request.param != "new":
        return DATA / f"{request.param}.sqlite3"
    write(path := tmp_path_factory.mktemp("format") / "new.sqlite3")
    return path


@pytest.fixture
def path(original, tmp_path):
    return Path(shutil.copy(original, tmp_path / "companion.sqlite3"))


def tables(hall):
    return {roster.game: hall.find(roster.code) for roster, _ in hall.store.rosters()}


def test_every_record_is_read_and_each_kind_of_game_has_a_recap(hall):
    survey(hall.store)
    assert hall.store.damage.found == {} and set(tables(hall)) == GAMES
    for game, table in tables(hall).items():
        [past] = [each for each in hall.store.past_games(table.roster.club) if each.game == game]
        assert evening.recap(table, past.id)[1] and past.result.winners


def test_every_table_but_that_for_damage_has_rows(hall):
    db = hall.store.db
    names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert [name for name in names if not db.execute(f"SELECT 1 FROM {name}").fetchone()] == [
        "unreadable_houses"
    ]


def test_every_line_can_be_said_and_every_step_seen(hall):
    for table in tables(hall).values():
        lines, history = hall.store.lines(table.roster.code, 999), table.history
        assert lines and all(Text("en").note(each, line.names) for line in lines for each in line.notes)
        assert all(history.rules.view(state, seat) for state in history.states() for seat in (None, "s1"))


def test_house_rules_those_they_replaced_and_a_draft_are_kept(hall):
    table = tables(hall)["fengsheng"]
    assert set(table.house.cards) == GAMES - {"shenling"} and table.house.rulings[0].title == "迟到"
    assert table.house.box("diezhan").own_cards[0].name.zh == "密报"
    assert set(hall.store.replaced_house("main").cards) == {"zailin", "diezhan"}
    [draft] = access(hall, table, "laptop").drafts().values()
    assert KeptRuling.model_validate(draft.data).title == "早退"


def test_each_game_in_play_is_played_to_its_end(hall):
    rng = random.Random(2)
    for game, table in tables(hall).items():
        for _ in range(2000):
            if table.history.finished:
                break
            command, actor = RANDOM_PLAY.get(game, by_hand).random_move(rng, table.history.state)
            with suppress(Refusal), seeded(rng):
                table.play(actor, command, insist=True)
        assert evening.recap(table, table.roster.round)[1]


def test_the_club_keeps_its_merges_and_what_it_last_played(hall):
    board = hall.standings.counted(Scope("main"))
    assert board.players.score("喆堃").games == 3 and len(board.players) == 5 and board.characters
    last_setups = hall.store.clubs.last_setups("main")
    assert (
        list(last_setups) == ["fengsheng", "diezhan", "zailin"] and last_setups["fengsheng"]["sends"] == "one"
    )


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


@pytest.mark.parametrize("original", ["new", "format-3"], indirect=True)
def test_what_format_3_added_is_kept(hall):
    table = tables(hall)["zailin"]
    [past] = [each for each in hall.store.past_games(table.roster.club) if each.game == "zailin"]
    assert past.correction.winners == ("s1", "s3") and past.result.winners == ("s1", "s2")
    sent = [(each.to, each.intel) for each in table.history.state.deliveries]
    assert sent == [("s2", "blue"), ("s4", "black"), ("s3", "red")]
    assert repeats.first_for(table, Actor(seat="s2")).commands[0].seat == "s3"
    assert [each.game for each in table.roster.held_edits] == ["zailin"]
    assert table.roster.seats[-1].came_during == table.roster.round
    assert tables(hall)["fengsheng"].roster.seat("s5").exposures
