"""Whoever loses host rights takes with them the hosts that they made."""

import pytest

from companion import seating
from companion.seating.chairs import see_seats
from companion.seating.rights import is_host_key
from tests.support.parlour import HOST, A, access, seated


@pytest.fixture
def table(hall):
    """The laptop has made `phone1` a host."""
    table = seated(hall)
    see_seats(table)
    seating.set_seat_host(table, HOST, "s1", True)
    return table


def hosts(table):
    return {device for device, member in table.roster.members.items() if member.host}


def scan(hall, table, device, shown_on):
    seating.enter_as_host(table, device, access(hall, table, shown_on).sight().host_key)


@pytest.mark.parametrize(
    ("change", "args"),
    [(seating.set_seat_host, ["s1", False]), (seating.free_seat, ["s1"]), (seating.remove, ["s1"])],
)
def test_they_go_by_whichever_route_they_came_and_the_others_stay(hall, table, restart, change, args):
    deputy = access(hall, table, "phone1")
    scan(hall, table, "tablet", shown_on="phone1")
    scan(hall, table, "tv", shown_on="laptop")
    scan(hall, table, "spare", shown_on="tablet")
    seating.set_host(table, access(hall, table, "tablet").actor, "tablet", False)
    seating.set_seat_host(table, deputy.actor, "s2", True)
    seating.stand_for_host(table, access(hall, table, "phone3").actor)
    seating.answer_nomination(table, deputy.actor, "s3", True)
    seen = [access(hall, table, device).sight().host_key for device in hosts(table)]
    table = restart().find(table.roster.code)
    change(table, HOST, *args)
    assert hosts(table) == {"laptop", "tv"} and not any(is_host_key(table.roster, key) for key in seen)


def test_a_link_that_they_came_by_makes_no_lasting_host_of_their_second_screen(hall):
    table = seated(hall)
    for device in ("phone1", "tablet", "phone2"):
        scan(hall, table, device, shown_on="laptop")
    seating.set_seat_host(table, HOST, "s1", False)
    assert hosts(table) == {"laptop", "phone2"} and table.announcement.notes[0].code == "hosts_taken"


def test_a_new_phone_answers_for_the_hosts_that_the_old_one_made(hall, table):
    scan(hall, table, "tablet", shown_on="phone1")
    seating.move_seat(table, A, "s1", "new")
    seating.set_seat_host(table, HOST, "s1", False)
    assert hosts(table) == {"laptop"}


def test_whoever_deposes_their_own_sponsor_stays_with_those_that_they_made(hall, table):
    seating.set_seat_host(table, access(hall, table, "phone1").actor, "s2", True)
    scan(hall, table, "tablet", shown_on="phone2")
    seating.set_seat_host(table, access(hall, table, "phone2").actor, "s1", False)
    assert hosts(table) == {"laptop", "phone2", "tablet"}


def test_a_screen_left_by_a_host_who_stepped_down_can_be_dropped_while_it_is_connected(hall, table):
    scan(hall, table, "tablet", shown_on="phone1")
    seating.set_host(table, access(hall, table, "phone1").actor, "phone1", False)
    assert hosts(table) == {"laptop", "tablet"}
    with access(hall, table, "tablet").connected(lambda: None):
        seating.drop_host_screens(table, HOST)
    assert hosts(table) == {"laptop"}
