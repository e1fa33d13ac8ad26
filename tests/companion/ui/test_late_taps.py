"""Two people answer one question, and the slower one's tap lands on whatever came next."""

import pytest

from tests.support.games import COLOUR, deal, record


@pytest.fixture
def declared(local):
    host, players = local.host(), local.seat(3)
    deal(host, players, ["福尔摩斯", "戴笠", "情报处长"])
    winner = next(each for each in players if each.identity() == "bureau")
    record(winner, winner.name, *[COLOUR["bureau"]] * 3)
    return host


@pytest.mark.parametrize("keys", [["open"], ["open", "again"], ["open", "lobby"]])
def test_a_step_with_no_way_back_is_refused_at_first_and_then_taken(local, declared, monkeypatch, keys):
    clock = [1e9]
    monkeypatch.setattr("companion.ui.ui.time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    host = declared.tap("确认", *keys[:-1])
    monkeypatch.setattr("companion.ui.ui.SETTLE_SECONDS", 0.3)
    before = local.table.history
    clock[0] += 1
    assert "局面刚变过" in host.tap(keys[-1]).text
    assert local.table.history is before
    clock[0] += 1
    host.tap(keys[-1])
    assert local.table.history is not before
