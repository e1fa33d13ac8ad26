import pytest

from tests.support.games import deal, record

CHARACTERS = ["老鬼", "老枪", "老金", "小白", "大美女"]


def signalled(wire, name):
    """Since the last time that it was asked."""
    signals, wire.signals = wire.sync().signals, []
    return [each[name] for each in signals if name in each]


def nudged(phones):
    return [place for place, phone in enumerate(phones) if signalled(phone, "called")]


@pytest.fixture
def table(local):
    host, phones = local.host(), local.seat(5)
    deal(host, phones, CHARACTERS)
    for phone in phones:
        phone.signal("nudge", {"way": "buzz", "can_buzz": True})
    assert nudged(phones) == []
    return host, phones


def test_only_the_player_whose_turn_has_come_is_nudged_and_only_once(table):
    host, phones = table
    host.tap("turn", "end-unsent")
    assert nudged(phones) == [1]
    host.tap("menu", "reminders", "60")
    assert nudged(phones) == []


def test_a_receipt_nudges_the_next_player(table):
    host, phones = table
    host.tap("seat-s4", "red")
    assert nudged(phones) == [1]
    host.tap("seat-s5", "blue")
    assert nudged(phones) == [2]


def test_a_receiver_is_nudged_to_confirm_but_not_after_their_own_tap(table):
    host, phones = table
    record(host, phones[3].name, "black", "black")
    nudged(phones)
    record(host, phones[3].name, "black")
    assert nudged(phones) == [3]
    host.tap("undo")
    nudged(phones)
    record(phones[3], phones[3].name, "black")
    assert nudged(phones) == []


def test_a_phone_that_has_not_asked_or_has_just_woken_is_left_alone(table):
    host, phones = table
    assert signalled(phones[1].tap("menu", "reminders", "off"), "nudge") == ["off"]
    host.tap("turn", "end-unsent")
    assert nudged(phones) == []
    phones[2].hang_up()
    host.tap("turn", "end-unsent")
    phones[2].enter(phones[2].route).signal("nudge", {"way": "sound"})
    assert nudged(phones) == []


def test_a_phone_that_cannot_buzz_is_offered_only_the_sound(table):
    _, (phone, *_) = table
    phone.signal("nudge", {"way": "off", "can_buzz": False})
    assert "振动" not in phone.tap("menu", "reminders").see("轻响").text


def test_a_late_screen_is_told_what_is_left_and_running_out_does_nothing(local, table):
    host, phones = table
    host.tap("menu", "reminders", "30")
    assert [signalled(phone, "timer")[-1]["total"] for phone in phones] == [30] * 5
    state = local.table.history.state
    local.table.clock.began -= 1000
    phones[4].hang_up()
    assert signalled(phones[4].enter(phones[4].route), "timer")[-1]["left"] <= -970
    assert local.table.history.state is state
    phones[0].tap("turn", "end-unsent")
    assert 0 < signalled(phones[4], "timer")[-1]["left"] <= 30
    host.tap("None")
    assert signalled(phones[4], "timer")[-1] is None


def test_a_step_within_a_turn_leaves_its_timer_running_and_a_receipt_starts_the_next(local, table):
    host, phones = table
    began = local.table.clock.began
    host.tap("phase-play")
    assert local.table.clock.began == began
    record(host, phones[2].name, "red")
    assert local.table.clock.began > began


def test_only_a_host_sets_the_timer(local, table):
    _, (phone, *_) = table
    phone.tap("menu", "reminders", "60")
    assert local.table.roster.turn_seconds is None


def test_the_timer_waits_for_the_game_and_serves_the_other_one_too(local):
    host, phones = local.host(), local.seat(3)
    host.tap("menu", "reminders", "90").signal("back")
    assert signalled(phones[0], "timer") == []
    host.sync().tap("lobby.settings", "shenling", "done", "lobby.start")
    assert signalled(phones[0], "timer")[-1]["total"] == 90


@pytest.mark.parametrize("can_buzz", [True, False])
def test_a_phone_that_cannot_buzz_is_told_that_silent_mode_mutes_the_sound(local, can_buzz):
    (phone,) = local.seat(1)
    phone.signal("nudge", {"way": "off", "can_buzz": can_buzz})
    assert ("静音" in phone.tap("menu", "reminders").text) != can_buzz
