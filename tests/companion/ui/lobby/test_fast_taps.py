"""A thumb is faster than the redraw, so several taps land on one drawing of a button."""

import pytest


@pytest.mark.parametrize(
    ("game", "seats", "plus", "option", "expected"),
    [("fengsheng", 9, "extra", "split", (7, 3, 3)), ("shenling", 2, "神灵初始能量 +1", "god_energy", 19)],
)
def test_an_option_counts_taps_that_outrun_the_frames(local, game, seats, plus, option, expected):
    local.seat(seats)
    host = local.host().tap("lobby.settings", game)
    button = host.find(plus)
    for _ in range(4):
        host.event(button)
    host.sync()
    assert getattr(local.table.options(), option) == expected
