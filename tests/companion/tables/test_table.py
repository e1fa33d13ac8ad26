import asyncio
import random

import pytest

from companion import seating
from companion.games.fengsheng.pack import PACK
from companion.house.model import House
from companion.tables.history import History
from companion.tables.table import Spotlight
from companion.text import Text
from rules.intel import commands as c
from rules.intel.play import Play
from rules.shenling.commands import ChangeEnergy
from tests.support.parlour import (
    HOST,
    RANDOM_PLAY,
    A,
    B,
    C,
    identities,
    intel,
    kill,
    playing,
    random_step,
    refused,
    seated,
    seeded,
    seen,
)

RED = c.RecordIntel(seat="s3", intel="red")
HIT = ChangeEnergy(seat="s2", counter="god", by=-1)


def test_a_game_needs_its_number_of_players_and_starts_once(hall):
    table = seated(hall, 2)
    with refused("no_game"):
        table.play(A, RED)
    with refused("player_count"):
        table.start(HOST, None)
    seating.join(table, "phone3", "P3")
    table.start(HOST, None)
    for after, code in ((None, "moved_on"), (table.roster.round, "not_in_play")):
        with refused(code):
            table.start(HOST, after)


def test_a_step_is_committed_before_any_screen_hears_of_it(hall, restart):
    table, stored = playing(hall), []
    table.listeners.add(lambda: stored.append(intel(restart().find(table.roster.code), "s3")))
    table.play(A, RED)
    assert stored == [("red",)]


def test_a_command_lands_once_for_each_id(hall, wait):
    table = playing(hall)
    for tap in ("one", "one", "two"):
        table.play(A, RED, tap)
        wait(11)
    assert intel(table, "s3") == ("red", "red") and table.recent[0].by == "P1"


def test_the_table_brings_its_own_randomness(hall):
    table, deals = seated(hall, 9), set()
    for _ in range(4):
        table.start(HOST, None)
        table.play(HOST, c.Deal(draws=tuple(range(128))))
        deals.add(tuple(identities(table).values()))
        table.to_lobby(HOST, table.roster.round)
    assert len(deals) > 1


def test_an_abandoned_game_leaves_no_secret_behind(hall):
    table = playing(hall)
    kill(table, "s2")
    round_id = table.roster.round
    table.to_lobby(HOST, round_id)
    assert table.recent == hall.store.lines(table.roster.code, 6)
    assert table.announcement.notes[0].code == "game_abandoned" and "fs." not in repr(table.recent)
    with refused("no_such_game"):
        History.load(hall.store, round_id)
    assert hall.store.states(round_id, 99) == []


def test_the_same_entry_from_a_second_person_asks_first(hall, wait):
    table = playing(hall)
    table.play(A, RED)
    with refused("echo_turn_by") as caught:
        table.play(B, RED)
    assert caught.value.note.args == {"text": "P1", "number": 1} and intel(table, "s3") == ("red",)
    table.play(B, caught.value.command, insist=True)
    with refused("echo_unlike_by"):
        table.play(HOST, RED.but(intel="blue"))
    table.play(HOST, RED.but(intel="blue"), insist=True)
    with refused("echo_turn"):
        table.play(C, RED.but(intel="blue"))
    wait(11)
    with refused("echo_turn"):  # however late, while it is among the last three sent
        table.play(C, RED.but(intel="blue"))
    for seat in ("s4", "s1", "s2"):
        table.play(A, RED.but(seat=seat))
    table.play(C, RED.but(intel="blue"))
    assert intel(table, "s3") == ("red", "red", "blue", "blue")


def test_an_undone_entry_is_no_echo(hall):
    table = playing(hall)
    table.play(A, RED)
    table.undo_or_redo(A, table.history.undo)
    table.play(B, RED)
    assert intel(table, "s3") == ("red",) and table.history.redo is None


def test_a_run_of_taps_is_one_step_and_one_line(hall, restart):
    table = playing(hall, game="shenling")
    for _ in range(3):
        table.play(A, HIT)
    assert table.history.position == 1
    assert (table.recent[0].notes[0].args["was"], table.recent[0].notes[0].args["now"]) == (15, 12)
    assert seen(restart().find(table.roster.code)) == seen(table)
    table.undo_or_redo(B, table.history.undo)
    assert table.history.state.player("s2").god == 15


def test_a_run_ends_with_a_pause_another_person_or_another_line(hall, wait):
    table = playing(hall, game="shenling")
    table.play(A, HIT)
    wait(5)
    table.play(A, HIT)
    seating.rename(table, B, "s2", "Bo")
    table.play(A, HIT)
    table.play(B, HIT, insist=True)
    assert (table.history.position, table.history.state.player("s2").god) == (4, 11)
    assert table.recent[2].notes[0].code == "renamed"


def test_two_undo_taps_at_once_undo_once(hall):
    table = playing(hall)
    table.play(A, RED)
    undo = table.history.undo
    table.undo_or_redo(A, undo)
    with refused("moved_on"):
        table.undo_or_redo(B, undo)
    redo = table.history.redo
    table.undo_or_redo(A, redo)
    with refused("moved_on"):
        table.undo_or_redo(B, redo)
    assert intel(table, "s3") == ("red",)
    assert [(line.kind, line.notes[0]) for line in table.recent[:2]] == [
        ("redo", undo.label),
        ("undo", undo.label),
    ]


def test_only_the_host_crosses_a_step_that_told_something(hall):
    table = playing(hall)
    kill(table, "s2")
    for direction, status in (("undo", "alive"), ("redo", "dead")):
        mark = getattr(table.history, direction)
        with refused("undo_needs_host"):
            table.undo_or_redo(A, mark)
        table.undo_or_redo(HOST, mark)
        assert table.history.state.player("s2").status == status


def test_undo_moves_nobodys_chair(hall):
    table = playing(hall)
    table.play(A, RED)
    seating.swap(table, HOST, "s1", "s2")
    table.undo_or_redo(A, table.history.undo)
    assert table.history.state.order == ["s2", "s1", "s3", "s4"]


@pytest.mark.parametrize(
    ("game", "size"), [("fengsheng", 3), ("fengsheng", 6), ("fengsheng", 9), ("shenling", 2), ("shenling", 5)]
)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_whole_game_undoes_to_its_deal_and_redoes_to_its_end(hall, restart, game, size, seed):
    rng, table = random.Random(seed), seated(hall, size, game)
    play = RANDOM_PLAY[game]
    options = play.random_options(rng, size) if game == "fengsheng" else play.random_options(rng)
    seating.set_options(table, HOST, options)
    with seeded(rng):
        table.start(HOST, None)
    states, floor = {0: table.history.state}, 0
    while not table.history.finished:
        random_step(rng, table)
        states[table.history.position] = table.history.state
        floor = floor if table.history.undo else table.history.position
    end, result = table.history.position, hall.store.past_games("main")
    while mark := table.history.undo:
        assert all(Text(language).note(mark.label, table.roster.names) for language in ("zh", "en"))
        table.undo_or_redo(HOST, mark)
        assert table.history.state == states[table.history.position]
    assert table.history.position == floor < end and not hall.store.past_games("main")
    assert game == "shenling" or all(identities(table).values())
    table = restart().find(table.roster.code)
    table.store.db.execute("PRAGMA synchronous = OFF")
    while mark := table.history.redo:
        table.undo_or_redo(HOST, mark)
    assert table.history.state == states[end] and hall.store.past_games("main") == result


def counting(hall, monkeypatch, meanwhile):
    """Count down to resolving a card, and return the table and each number that was shown."""
    monkeypatch.setattr("companion.tables.clocks.countdown.TICK_SECONDS", 0)
    table, shown = playing(hall), []
    table.play(A, c.Declare(plays=(Play(by="s1", card="lock", target="s2"),), overrule=True))
    table.listeners.add(lambda: shown.append(table.countdown))

    async def run():
        for actor in (A, B):
            table.count_down(actor, c.Resolve(moment=table.history.state.moment))
        meanwhile(table)
        for _ in range(20):
            await asyncio.sleep(0)

    asyncio.run(run())
    assert table.countdown is None
    return table, [number for number in shown if number]


def test_a_countdown_runs_once_and_lands(hall, monkeypatch):
    table, shown = counting(hall, monkeypatch, lambda table: None)
    assert shown == [3, 2, 1] and table.history.state.locked == ("s2",)


@pytest.mark.parametrize(
    "stop", [lambda table: table.hold_on(C), lambda table: table.play(C, RED), lambda table: table.close()]
)
def test_a_countdown_is_stopped_by_a_word_a_step_or_the_tables_end(hall, monkeypatch, stop):
    table, shown = counting(hall, monkeypatch, stop)
    assert shown == [3] and len(table.history.state.stack) == 1


def test_a_countdown_that_cannot_be_saved_says_so(hall, monkeypatch):
    table, _ = counting(hall, monkeypatch, lambda table: table.store.db.execute("PRAGMA query_only = ON"))
    assert table.announcement.notes[0].code == "disk_read_only" and len(table.history.state.stack) == 1


def test_an_edit_made_while_choosing_is_dealt_and_kept(hall, restart):
    table = seated(hall, 3)
    table.start(HOST, None)
    table.play(A, c.Choose(seat="s1", character="old_gun"))
    table.play(B, c.Choose(seat="s2", character="flash"))
    house = table.house.edit("fengsheng", PACK.editing.set_mission, "old_gun", "", "blue", 1)
    hall.set_house(table, HOST, house.edit("fengsheng", PACK.editing.leave_out, "flash"))
    assert seen(restart().find(table.roster.code)) == seen(table)
    table.play(HOST, c.Deal())
    hall.set_house(table, HOST, House())
    for each in (table, restart().find(table.roster.code)):
        box = each.history.state.box
        assert box.character("old_gun").mission.condition == "blue" and box.character("flash")


def test_a_shared_ruling_comes_down_when_the_game_moves_on(hall):
    table = playing(hall)
    for everywhere in (True, False):
        table.spotlight = Spotlight("ruling", everywhere)
        table.play(A, c.EndTurn())
        assert (table.spotlight is None) == everywhere


def test_a_card_taken_in_guide_is_not_recorded_again_unasked(hall):
    table = playing(hall)
    for command in (c.SetGuide(on=True), c.Send(method="cipher"), c.Accept(intel="red", holder="s2")):
        table.play(A, command)
    with refused("echo_turn_by"):
        table.play(B, c.RecordIntel(seat="s2", intel="red"))
