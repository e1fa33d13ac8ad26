"""The date is wrong, or is put right."""

import time

import pytest

from companion.tables.rate_limits import LIMITS, RateLimits
from rules.intel.commands import EndByHand
from tests.support.parlour import HOST, playing, refused, seated, seen

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def set_clock(monkeypatch):
    """Put the date this many seconds out. No time passes."""
    true_time = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: true_time() + seconds)


@pytest.mark.parametrize("days", [91, 3650, -3650])
def test_a_start_with_the_wrong_date_loses_nothing(hall, restart, set_clock, days):
    tables = [playing(hall, opener="guest"), seated(hall, opener="other"), seated(hall)]
    set_clock(days * DAY)
    wrong = restart()
    wrong.resume()
    wrong.close_forgotten()
    set_clock(0)
    right = restart()
    assert right.resume() == [tables[-1].roster]
    right.close_forgotten()
    assert [seen(right.find(table.roster.code)) for table in tables] == list(map(seen, tables))


def test_days_unused_add_up_across_restarts_and_start_again_with_use(hall, restart, wait):
    forgotten, used = (playing(hall, opener=guest).roster.code for guest in ("one", "two"))

    def left_after_running(days):
        running = restart()
        wait(days * DAY)
        running.close_forgotten()
        return {roster.code for roster, _ in hall.store.rosters()}

    assert left_after_running(46) == {forgotten, used}
    hall.find(used).play(HOST, EndByHand(winners=()))
    wait(100 * DAY)  # with no server running
    assert left_after_running(46) == {used}


def test_this_evenings_table_is_resumed_after_the_clock_is_put_back(hall, restart, set_clock):
    earlier = seated(hall)
    set_clock(-8 * HOUR)
    later = seated(hall)
    assert restart().resume() == [later.roster, earlier.roster]


@pytest.mark.parametrize("kind", LIMITS)
@pytest.mark.parametrize("shift", [-8 * HOUR, 8 * HOUR])
def test_a_limit_lasts_its_stated_time_whatever_the_date_does(wait, set_clock, kind, shift):
    rate_limits, (tries, seconds) = RateLimits(), LIMITS[kind]
    for _ in range(tries):
        rate_limits.count(kind, "phone")
    set_clock(shift)
    wait(seconds - 10)
    rate_limits.forget_expired()
    rate_limits.count(kind, "another phone")
    for _ in range(tries):  # refused tries don't lengthen the wait
        with refused("too_many_tries"):
            rate_limits.count(kind, "phone")
    wait(11)
    for _ in range(tries):
        rate_limits.count(kind, "phone")
    wait(seconds + 1)
    rate_limits.forget_expired()
    assert rate_limits._expiries == {}
