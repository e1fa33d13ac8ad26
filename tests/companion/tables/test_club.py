"""What a club remembers, and what its games add up to."""

import asyncio
import random
from collections import Counter
from itertools import combinations

import pytest

from benchmarks.club_stock import full_table
from companion import seating
from companion.games.registry import PACKS
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.storage.records import PastGame
from companion.tables import evening
from companion.tables.club import merging, standings
from companion.tables.club.spreadsheet import as_text, standings_rows
from companion.tables.club.standings import Scope
from companion.tables.club.tally import Board, Score, Tally, outcome
from companion.text import Text
from rules.core.game import Result
from rules.core.model import Actor
from rules.intel.commands import Choose, Deal, EndByHand
from tests.support.parlour import refused, scoreboard
from tests.support.rounds import HOST, begin, last_god, seat_people


def played(hall, names, winner, opener=None):
    table = seat_people(hall.open(opener), names)
    last_god(table, f"s{names.index(winner) + 1}")
    return table


def players(hall):
    return hall.standings.counted(Scope("main")).players.scores()


def test_a_new_table_starts_with_its_own_clubs_last_game_and_each_games_options(hall, restart):
    table = seat_people(hall.open(None), "ABCDE")
    begin(table, "fengsheng", characters="none", sends="one")
    begin(table, "diezhan", characters="offer")
    table.to_lobby(HOST, table.roster.round)
    seating.pick_game(table, HOST, "shenling")  # looked at, and never played
    hall.close(table, HOST)
    hall = restart()
    later, strangers = hall.open(None), hall.open("a stranger")
    assert (later.roster.game, later.options().characters) == ("diezhan", "offer")
    first_box = hall.open(None, "fengsheng")
    assert first_box.options().sends == "one" and not first_box.roster.asks_before_start
    assert (strangers.roster.game, strangers.roster.options) == ("fengsheng", {})


@pytest.mark.parametrize("game", ["fengsheng", "zailin", "diezhan"])
def test_last_weeks_own_split_does_not_stop_a_table_of_another_size(hall, game):
    begin(seat_people(hall.open(None), "ABCDEFG"), game, split=(2, 2, 3), notebook="off")
    table = seat_people(hall.open(None), "ABCDE")
    table.start(HOST, None)
    assert table.in_play and table.history.state.options.notebook == "off"


def test_options_that_can_no_longer_be_read_are_forgotten(hall):
    begin(seat_people(hall.open(None), "ABC"), "shenling", track_cost=True)
    with hall.store.db as db:
        db.execute("""UPDATE last_setups SET options = '{"gone": 1}'""")
    table = hall.open(None)
    assert table.roster.game == "shenling" and not table.options().track_cost


def test_numbered_players_count_at_their_own_table_and_are_nobodys_regulars(hall):
    played(hall, ["Ann", "Ben"], "Ann")
    table = played(hall, ["玩家1", "Ben"], "玩家1")
    assert scoreboard(table).players[0] == Score("玩家1", 1, 1)
    assert players(hall) == [Score("Ann", 1, 1), Score("Ben", 0, 2)]
    assert hall.standings.regulars("main") == ("Ben", "Ann")


@pytest.mark.parametrize("game", [game for game, pack in PACKS.items() if pack.editor])
def test_every_box_counts_factions_and_characters_once_its_game_is_over(hall, game):
    table = full_table(hall, game)
    begin(table, game)
    seats, cards = table.roster.players, table.history.state.box.characters
    for seat, card in zip(seats, cards, strict=False):
        table.play(Actor(seat=seat), Choose(seat=seat, character=card.id))
    table.play(HOST, Deal())
    assert hall.standings.counted(Scope("main")).games == 0
    table.play(HOST, EndByHand(winners=("s1",)))
    board = hall.standings.counted(Scope("main", game=game))
    assert board.characters.scores()[0] == Score((game, cards[0].name), 1, 1)
    assert (len(board.characters), len(board.sides)) == (len(seats), 3)
    names = {row[2] for rows in standings_rows(board, Text("zh")) for row in rows}
    assert {Text("zh", game).term(side) for side in ("underground", "bureau", "drifter")} <= names


def test_merges_chain_outlive_a_restart_and_come_apart_in_any_order(hall, restart):
    for name in ("Bo", "Bob", "阿波"):
        table = played(hall, [name, "Cy"], name)
    apart = players(hall)
    merging.merge(hall.standings, table, HOST, "Bob", "Bo")
    merging.merge(hall.standings, table, HOST, "Bo", "阿波")
    assert players(restart()) == [Score("阿波", 3, 3), Score("Cy", 0, 3)]
    hall = restart()
    table = hall.find(table.roster.code)
    assert hall.standings.regulars("main") == ("阿波", "Cy")
    for code, actor, names in [
        ("host_only", Actor(seat="s1"), ("Cy", "阿波")),
        ("club.have_met", HOST, ("Cy", "阿波")),
        ("moved_on", HOST, ("阿波", "Bob")),
        ("moved_on", HOST, ("nobody", "Cy")),
    ]:
        with refused(code):
            merging.merge(hall.standings, table, actor, *names)
    with refused("moved_on"):
        merging.unmerge(hall.standings, hall.open("another club"), HOST, "Bob", "Bo")
    merging.unmerge(hall.standings, table, HOST, "Bob", "Bo")
    assert players(hall)[:2] == [Score("阿波", 2, 2), Score("Bob", 1, 1)]
    merging.unmerge(hall.standings, table, HOST, "Bo", "阿波")
    assert players(hall) == apart


def test_a_game_that_ends_or_goes_during_a_count_is_counted_right(hall, monkeypatch):
    monkeypatch.setattr(standings, "BATCH", 1)
    table = played(hall, "AB", "A")
    rounds = [last_god(table, "s1") for _ in range(4)]

    async def count():
        ready = asyncio.Event()
        assert hall.standings.board(Scope("main"), ready.set) is None
        await asyncio.sleep(0.003)
        evening.delete(hall, table, HOST, rounds[-1])
        last_god(table, "s2")
        while (board := hall.standings.board(Scope("main"), ready.set)) is None:
            ready.clear()
            await asyncio.wait_for(ready.wait(), 10)
        return board

    assert asyncio.run(count()).players.scores() == [Score("A", 4, 5), Score("B", 1, 5)]


def test_a_tally_that_games_come_to_and_leave_equals_a_plain_count():
    rng, tally, games = random.Random(3), Tally(), {}
    for _ in range(300):
        round_id, names = rng.randrange(30), rng.sample("ABCDEFG", 4)
        result = Result(winners=tuple(rng.sample(names, rng.randrange(4))))
        games[round_id] = PastGame(round_id, "", "any", 0, {name: name for name in names}, result)
        if rng.random() < 0.3:
            del games[round_id]
        tally.put(round_id, outcome(games[round_id], bool) if round_id in games else None)

    def expected(size):
        def groups(people):
            return Counter(
                each for game in games.values() for each in combinations(sorted(people(game)), size)
            )

        wins = groups(lambda game: game.result.winners)
        return {(who, wins[who], count) for who, count in groups(lambda game: game.names).items()}

    board = Board(tally)
    assert {((who,), wins, count) for who, wins, count in board.players.scores()} == expected(1)
    assert set(board.pairs.scores()) == {each for each in expected(2) if each[1]}
    for who, wins, count in board.players.scores():
        ahead = [each for each in board.players.scores() if (each.wins, -each.games) > (wins, -count)]
        assert board.players.place(who) == len(ahead) + 1


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+86", "-2", "@SUM(A1)", "＝1", " =1", "007", "1-2", "3/4", "1e5", "50%", "TRUE", "5月1日"],
)
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(name):
    assert as_text(name) == f"'{name}"


def test_other_names_are_left_alone_but_for_a_formula_after_a_semicolon():
    assert [as_text(each) for each in ("小明", "A-1", "7号", "a;=1")] == ["小明", "A-1", "7号", "a;'=1"]


def test_many_tables_have_new_house_rules_at_once_and_are_told_in_turn(hall):
    table, *sisters = (hall.open(None) for _ in range(6))
    house = add_ruling(House(), "fengsheng", "迟到", "罚一张黑")

    async def change():
        hall.set_house(table, HOST, house)
        assert all(each.house is house for each in sisters) and not sisters[-1].recent
        while not sisters[-1].recent:
            await asyncio.sleep(0.002)

    asyncio.run(asyncio.wait_for(change(), 10))
    assert [each.recent[0].notes[0].code for each in sisters] == ["house.changed_at"] * 5
