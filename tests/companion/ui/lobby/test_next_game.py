"""Who is in the next game, when people go home or the game changes."""

import pytest

from companion import seating
from rules.intel.commands import Confirm, EndByHand, SetStatus
from rules.shenling.commands import Leave
from tests.support import rounds
from tests.support.one_device import one_device
from tests.support.parlour import HOST, playing


def go_home(table, seat):
    is_intel = table.roster.game == "fengsheng"
    table.play(HOST, SetStatus(seat=seat, status="leave") if is_intel else Leave(seat=seat))
    for pending in getattr(table.history.state, "pending", ()):
        table.play(HOST.but(alone=True), Confirm(pending=pending.id))


@pytest.mark.parametrize("abandoned", [False, True])
def test_whoever_has_gone_home_sits_the_next_game_out(hall, restart, abandoned):
    table = playing(hall, 6)
    go_home(table, "s1")
    table.to_lobby(HOST, table.roster.round) if abandoned else table.play(HOST, EndByHand(winners=()))
    table = restart().find(table.roster.code)
    table.start(HOST, table.roster.round)
    assert table.history.players == ("s2", "s3", "s4", "s5", "s6")


@pytest.mark.parametrize("game", ["fengsheng", "shenling"])
def test_undoing_that_brings_them_back(hall, game):
    table = playing(hall, 4, game)
    go_home(table, "s1")
    assert "s1" not in table.roster.players
    table.undo_or_redo(HOST, table.history.undo)
    assert "s1" in table.roster.players


def test_their_chair_goes_to_whoever_is_waiting(hall):
    table = playing(hall, 9)
    seating.join(table, "late", "Late")
    go_home(table, "s1")
    assert table.roster.players == [f"s{number}" for number in range(2, 11)]


@pytest.mark.parametrize("by_count", [True, False])
def test_those_left_out_of_a_smaller_game_are_shown_and_come_back_together(local, monkeypatch, by_count):
    phone, table = one_device(local, monkeypatch), local.table
    local.run(seating.add_names, table, HOST, "甲 乙 丙 丁 戊")
    local.run(rounds.underground_win, table)
    local.run(table.to_lobby, HOST, table.roster.round)
    local.run(seating.pick_game, table, HOST, "shenling")
    phone.tap("count-3") if by_count else phone.tap("names").type("甲 乙 丙").tap("ok")
    local.run(rounds.last_god, table, "s1")
    local.run(table.to_lobby, HOST, table.roster.round)
    local.run(seating.pick_game, table, HOST, "fengsheng")
    phone.see("休息中：丁、戊").tap("sitting-out", "all-back")
    assert table.roster.players == ["s1", "s2", "s3", "s4", "s5"] and not phone.find("sitting-out")
