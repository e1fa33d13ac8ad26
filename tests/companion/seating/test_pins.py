"""During a game, nothing but its PIN opens a seat that has one."""

from contextlib import suppress

import pytest

from companion import seating
from companion.seating.pins import CLEARING_SECONDS
from rules.core.model import Refusal
from rules.intel.commands import EndByHand
from tests.support.parlour import HOST, access, refused, seated, start


@pytest.fixture
def lobby(hall):
    """`s4` has no phone, and the PIN 2468."""
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "Ann")
    seating.set_pin(table, HOST, "s4", "2468")
    return table


@pytest.fixture
def table(lobby):
    return start(lobby)


def stay_awake(screen, wait, seconds):
    for _ in range(seconds // 2):
        wait(2)
        screen.awake()


def let_in(table, substitute=None):
    seating.ask_for_seat(table, "second", "s4")
    seating.answer_request(table, HOST, "s4", table.roster.requests[0].check, True, substitute)


def clear_after_a_false_ending(table):
    table.play(HOST, EndByHand(winners=()))
    seating.clear_pin(table, HOST, "s4")
    table.undo_or_redo(HOST, table.history.undo)


ROUTES = {
    "clear": lambda table: seating.clear_pin(table, HOST, "s4"),
    "overwrite": lambda table: seating.set_pin(table, HOST, "s4", "0000"),
    "free": lambda table: seating.free_seat(table, HOST, "s4"),
    "rename": lambda table: seating.rename(table, HOST, "s4", "Bob"),
    "substitute": lambda table: seating.substitute(table, HOST, "s4", "Bob"),
    "swap": lambda table: seating.swap(table, HOST, "s4", "s1"),
    "remove": lambda table: seating.remove(table, HOST, "s4"),
    "retype": lambda table: seating.set_names(table, HOST, "Ann"),
    "second browser": let_in,
    "second browser, as a substitute": lambda table: let_in(table, "Bob"),
    "false ending": clear_after_a_false_ending,
}


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
@pytest.mark.parametrize("passing", [False, True])
def test_a_host_has_no_way_round_it(hall, table, route, passing):
    with suppress(Refusal):
        route(table)
    laptop = access(hall, table, "laptop")
    laptop.awake()
    if passing:
        laptop.begin_pass()
    with refused("wrong_pin"):
        laptop.lend("s4")
    assert table.roster.holder("s4") is None and table.roster.seat("s4").pin == "2468"


def test_between_games_it_is_cleared_at_once(lobby):
    seating.clear_pin(lobby, HOST, "s4")
    assert lobby.roster.seat("s4").pin is None and lobby.announcement.notes[0].code == "pin_cleared"


def test_a_forgotten_one_goes_only_after_minutes_on_show(hall, table, wait):
    laptop, phone = access(hall, table, "laptop"), access(hall, table, "phone2")
    seating.clear_pin(table, HOST, "s4")
    assert phone.sight().pins_clearing == {"s4": 5}
    wait(10 * CLEARING_SECONDS)
    stay_awake(laptop, wait, CLEARING_SECONDS - 10)
    assert table.roster.seat("s4").pin and phone.sight().pins_clearing == {"s4": 1}
    stay_awake(laptop, wait, 14)
    laptop.lend("s4")
    assert [each.how.code for each in laptop.sight().exposures] == ["exposed.pin_cleared"]


@pytest.mark.parametrize("stop", [lambda phone: phone.keep_pin("s4"), lambda phone: phone.lend("s4", "2468")])
def test_any_player_stops_that_and_so_does_the_right_pin(hall, table, wait, stop):
    seating.clear_pin(table, HOST, "s4")
    stop(access(hall, table, "phone2"))
    stay_awake(access(hall, table, "laptop"), wait, 2 * CLEARING_SECONDS)
    assert table.roster.seat("s4").pin == "2468"


def test_a_reload_gives_no_fresh_guesses(hall, table, restart, wait):
    for guess in range(5):
        with refused("wrong_pin"):
            access(hall, table, "laptop").lend("s4", f"000{guess}")
    hall = restart()
    laptop = access(hall, hall.find(table.roster.code), "laptop")
    with refused("too_many_tries"):
        laptop.lend("s4", "0005")
    wait(61)
    laptop.lend("s4", "2468")
    assert laptop.sight().me == "s4"


def test_its_owner_can_hand_the_seat_to_a_substitute(hall, table):
    phone = access(hall, table, "phone1")
    phone.lend("s4", "2468")
    seating.substitute(table, phone.actor, "s4", "Bob")
    assert table.roster.seat("s4").pin is None
