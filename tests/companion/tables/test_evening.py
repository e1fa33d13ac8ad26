import pytest

from companion import seating
from companion.storage.store import Store
from companion.tables import evening
from companion.tables.club.tally import Score
from companion.tables.hall import Hall
from rules.core.model import Actor, Refusal
from rules.intel.commands import OpenAll, ShareWin
from tests.support.parlour import scoreboard
from tests.support.rounds import HOST, dealt, give, last_god, seat_people, underground_win


@pytest.fixture
def hall(tmp_path):
    hall = Hall(Store(tmp_path / "companion.sqlite3"))
    yield hall
    hall.store.close()


@pytest.fixture
def table(hall):
    return seat_people(hall.open(None), "ABC")


def test_the_scoreboard_counts_players_and_factions_across_both_games(table):
    last_god(table, "s2")
    seating.sit_out(table, HOST, "s1", True)
    seat_people(table, "D")
    winner = table.roster.names[underground_win(table)["underground"][0]]
    board = scoreboard(table)
    played = {"A": 1, "B": 2, "C": 2, "D": 1}
    assert set(board.players) == {
        Score(who, ["B", winner].count(who), games) for who, games in played.items()
    }
    assert [each.wins for each in board.players] == sorted(
        (each.wins for each in board.players), reverse=True
    )
    assert board.sides[0] == Score("underground", 1, 1)
    assert set(board.sides[1:]) == {Score("bureau", 0, 1), Score("drifter", 0, 1)}


def test_a_score_follows_a_rename_and_a_return_to_the_table(table):
    last_god(table, "s1")
    seating.rename(table, HOST, "s1", "Ann")
    last_god(table, "s1")
    table.to_lobby(HOST, table.roster.round)
    seating.remove(table, HOST, "s1")
    seating.join(table, "A", "Ann")
    last_god(table, "s4")
    assert scoreboard(table).players == (Score("Ann", 3, 3), Score("B", 0, 3), Score("C", 0, 3))


def test_each_substitute_scores_only_the_games_that_they_finish(hall, table):
    def hand_over(name):
        seating.move_seat(table, Actor(seat="s1"), "s1", name, name)

    last_god(table, "s1")
    seating.rename(table, HOST, "s1", "Ann")
    hand_over("Passer-by")
    hand_over("Dee")
    last_god(table, "s2")
    last_god(table, "s1")
    hand_over("Eve")
    last_god(table, "s2")
    scores = {Score("Ann", 1, 1), Score("Dee", 1, 2), Score("Eve", 0, 1), Score("B", 2, 4), Score("C", 0, 4)}
    assert set(scoreboard(Hall(hall.store).find(table.roster.code)).players) == scores


@pytest.mark.parametrize("how", ["in play", "declared", "undone", "abandoned"])
def test_an_unfinished_game_is_in_no_recap_or_score(table, how):
    sides, round_id = dealt(table), table.roster.round
    if how != "in play":
        give(table, sides["bureau"][0], "blue", "blue", "blue")
    if how in ("undone", "abandoned"):
        table.play(HOST, OpenAll())
        assert evening.last_step(table, round_id) and scoreboard(table).games == 1
        table.undo_or_redo(HOST, table.history.undo)
    if how == "abandoned":
        table.to_lobby(HOST, round_id)
    assert (scoreboard(table), table.store.past_games("main")) == ((0, (), ()), [])
    assert evening.last_step(table, round_id) is None
    with pytest.raises(Refusal, match="no_such_game"):
        evening.recap(table, round_id)


def test_a_past_game_opens_from_the_clubs_next_table_and_from_no_other_club(hall, table):
    round_id = last_god(table, "s3")
    hall.close(table, HOST)
    later, strangers = Hall(hall.store).open(None), hall.open("a stranger")
    game, recap = evening.recap(later, round_id)
    assert (game.names["s3"], recap.end.winners, scoreboard(later).games) == ("C", ("s3",), 0)
    for reach in (
        lambda: evening.recap(strangers, round_id),
        lambda: evening.delete(hall, strangers, HOST, round_id),
    ):
        with pytest.raises(Refusal, match="no_such_game"):
            reach()


@pytest.mark.parametrize("still_showing", [True, False])
@pytest.mark.parametrize("from_elsewhere", [True, False])
def test_a_deleted_games_secrets_leave_the_log_and_the_disk(
    hall, table, tmp_path, still_showing, from_elsewhere
):
    def traces():
        disk = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        return (
            b"underground" in disk,
            "fs." in str(table.recent),
            "fs." in str(hall.store.lines(table.roster.code, 99)),
        )

    kept = last_god(table, "s1")
    underground_win(table)
    round_id = table.roster.round
    if not still_showing:
        table.to_lobby(HOST, round_id)
    with pytest.raises(Refusal, match="host_only"):
        evening.delete(hall, table, Actor(seat="s1"), round_id)
    assert all(traces())
    evening.delete(hall, hall.open(None) if from_elsewhere else table, HOST, round_id)
    assert not any(traces())
    assert table.history is None and [game.id for game in table.store.past_games("main")] == [kept]


def test_a_long_break_starts_a_new_evening(table, wait):
    last_god(table, "s1")
    wait(7 * 24 * 3600)
    last_god(table, "s2")
    wait(3 * 3600)
    last_god(table, "s2")
    assert scoreboard(table).players[0] == Score("B", 2, 2)
    assert len(table.store.past_games("main")) == 3


def test_a_woman_picked_with_gallantry_scores_and_her_faction_does_not(table):
    dealt(table, ["qibai", "sixth_sister", "holmes"])
    identities = {player.seat: player.identity for player in table.history.state.players}
    mission = ["red", "red", "blue", "blue", "red_blue"]
    give(table, "s1", *{"underground": ["red"] * 3, "bureau": ["blue"] * 3}.get(identities["s1"], mission))
    table.play(HOST, ShareWin(seat="s1", partner="s2"))
    table.play(HOST, OpenAll())
    board = scoreboard(table)
    assert {each.who for each in board.players if each.wins} == {"A", "B"}
    assert [each.who for each in board.sides if each.wins] == [identities["s1"]]
