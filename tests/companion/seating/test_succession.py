import pytest

from companion import seating
from tests.support.parlour import HOST, access, playing, refused, seated, start


@pytest.fixture
def table(hall, wait):
    """Its only host, a screen with no seat, is lost. `s4` has no phone."""
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "小明")
    return start(table)


@pytest.fixture
def phones(hall, table):
    """The first has asked to be a host."""
    phones = [access(hall, table, f"phone{number}") for number in (1, 2, 3)]
    seating.stand_for_host(table, phones[0].actor)
    return phones


def is_host(phone):
    phone.awake()
    return phone.actor.host


def answer(phone, agreed):
    seating.answer_nomination(phone.table, phone.actor, "s1", agreed)


def test_two_players_make_a_host_in_full_view_after_two_minutes(table, phones, wait):
    one, two, three = phones
    views = [phone.sight().view for phone in phones]
    assert table.announcement.notes[0].code == "host_sought" and three.sight().candidate.needs_second
    wait(300)
    answer(two, True)
    wait(119)
    assert not is_host(one) and three.sight().candidate.minutes_left == 1
    wait(1)
    assert is_host(one) and not is_host(two) and table.announcement.notes[0].code == "host_chosen"
    assert [phone.sight().view for phone in phones] == views and table.roster.nomination is None


@pytest.mark.parametrize("device", ["laptop", "phone1", "phone2", "phone3"])
def test_the_host_or_any_player_can_stop_it(hall, table, phones, wait, device):
    answer(phones[1], True)
    wait(119)
    answer(access(hall, table, device), False)
    wait(3600)
    assert not is_host(phones[0])


def test_a_host_who_agrees_ends_the_wait(hall, table, phones):
    answer(access(hall, table, "laptop"), True)
    assert is_host(phones[0])


def test_one_player_is_not_enough_while_another_phone_answers(phones, wait):
    one, two, _ = phones
    answer(one, True)
    for _ in range(5):
        wait(599)
        assert not is_host(one)
        two.awake()
    wait(600)
    assert is_host(one)


def test_the_only_other_player_waits_just_for_the_host(hall, wait):
    table = playing(hall, 2, "shenling")
    seating.set_host(table, HOST, "phone2", True)
    one = access(hall, table, "phone1")
    seating.stand_for_host(table, one.actor)
    wait(119)
    assert not is_host(one)
    wait(1)
    assert is_host(one)


def test_a_restart_keeps_the_request_and_begins_the_wait_again(table, phones, wait, restart):
    answer(phones[1], True)
    wait(119)
    hall = restart()
    one = access(hall, hall.find(table.roster.code), "phone1")
    wait(119)
    assert not is_host(one)
    wait(1)
    assert is_host(one)


def test_the_rights_never_pass_to_a_phone_that_is_gone_or_to_whoever_gets_its_seat(table, phones, wait):
    answer(phones[1], True)
    wait(3600)
    phones[1].awake()
    assert not table.roster.member("phone1").host
    seating.move_seat(table, phones[0].actor, "s1", "other", "Sub")
    assert table.roster.nomination is None


def test_a_borrower_or_a_latecomer_has_no_say(hall, table, phones):
    seating.join(table, "second browser", "Puppet")
    with refused("watching_only"):
        answer(access(hall, table, "second browser"), True)
    phones[0].lend("s4")
    for agreed in (True, False):
        with refused("no_say"):
            answer(phones[0], agreed)
    assert table.roster.nomination.seconds == ()


def test_a_stranger_who_sits_down_at_a_deserted_table_cannot_take_it_over(hall):
    table = seated(hall, 1)
    stranger = access(hall, table, "phone1")
    with refused("no_say"):
        seating.stand_for_host(table, stranger.actor)
    with access(hall, table, "laptop").connected(lambda: None):
        pass
    seating.stand_for_host(table, stranger.actor)
    assert table.roster.nomination.seat == "s1"
