from contextlib import ExitStack

import pytest

from companion import seating
from rules.intel.commands import Choose, Deal, EndByHand
from tests.support.parlour import HOST, access, identities, playing, refused, seated, start


@pytest.fixture
def table(hall):
    """`s4` has no phone."""
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "小明")
    return start(table)


def test_each_screen_sees_its_own_secret_or_none(hall, table):
    seating.watch(table, "watcher")
    assert access(hall, table, "phone2").sight().view.secret.identity == identities(table)["s2"]
    for device in ("laptop", "watcher"):
        view = access(hall, table, device).sight().view
        assert view.secret is None and not any(seat.identity for seat in view.public.seats)
    with refused("not_at_table"):
        access(hall, table, "stranger").sight()


def test_a_watcher_neither_acts_nor_borrows(hall, table):
    seating.watch(table, "watcher")
    watcher = access(hall, table, "watcher")
    for action in (lambda: watcher.actor, lambda: watcher.lend("s4"), lambda: watcher.spotlight("ruling")):
        with refused("watching_only"):
            action()


def test_a_loan_is_announced_and_carries_none_of_the_lenders_rights(hall, table):
    laptop = access(hall, table, "laptop")
    with refused("has_phone"):
        laptop.lend("s1")
    laptop.lend("s4")
    assert laptop.sight().view.secret.identity == identities(table)["s4"] and not laptop.actor.host
    assert table.announcement.notes[0].code == "borrowed"
    other_tab = access(hall, table, "laptop").sight()
    assert other_tab.view.secret is None and not other_tab.actor.host
    laptop.take_back()
    assert laptop.actor.host and laptop.sight().view.secret is None


@pytest.mark.parametrize("ending", ["time", "sleep", "reconnection", "new phone"])
def test_a_lapsed_loan_shows_nobodys_secret_until_it_is_handed_back(hall, table, wait, ending):
    phone = access(hall, table, "phone1")
    phone.lend("s4")
    assert phone.actor.seat == "s4"
    {
        "time": lambda: wait(181),
        "sleep": phone.lapse,
        "reconnection": lambda: None,
        "new phone": lambda: seating.move_seat(table, HOST, "s4", "charged"),
    }[ending]()
    phone = access(hall, table, "phone1") if ending == "reconnection" else phone
    assert phone.sight().borrowed and phone.sight().view.secret is None
    phone.take_back()
    assert phone.actor.seat == "s1" and not phone.sight().borrowed


@pytest.mark.parametrize("device", ["phone1", "laptop"])
@pytest.mark.parametrize("event", ["restart", "abandoned", "next game", "put away", "second tab"])
def test_a_loan_survives_whatever_the_seat_survives(hall, table, restart, wait, event, device):
    seating.set_host(table, HOST, "phone1", True)
    access(hall, table, device).lend("s4")
    if event == "restart":
        hall = restart()
    elif event == "abandoned":
        table.to_lobby(HOST, table.roster.round)
        table.start(HOST, None)
    elif event == "next game":
        table.play(HOST, EndByHand(winners=()))
        table.start(HOST, table.roster.round)
    elif event == "put away":
        wait(3600)
        hall.put_away_idle()
        assert not hall.tables
    screen = access(hall, hall.find(table.roster.code), device)
    sight = screen.sight()
    assert sight.borrowed and sight.view.secret is None and not sight.acts
    screen.take_back()
    assert screen.actor.host and screen.actor.seat == {"phone1": "s1", "laptop": None}[device]


def test_a_look_that_was_handed_back_in_another_tab_does_not_return_with_the_next_loan(hall, table):
    first, second = (access(hall, table, "phone1") for _ in range(2))
    first.lend("s4")
    second.take_back()
    second.lend("s4")
    assert (first.sight().me, second.sight().me) == (None, "s4")


def test_a_lent_screen_does_not_get_its_rights_back_by_sitting_down(hall, table):
    laptop = access(hall, table, "laptop")
    laptop.lend("s4")
    laptop.lapse()
    seating.join(table, "laptop", "Borrower")
    assert not laptop.sight().acts


def test_a_loan_stays_with_the_phone_when_its_seat_moves(hall, table):
    access(hall, table, "phone1").lend("s4")
    seating.move_seat(table, HOST, "s1", "spare")
    assert access(hall, table, "spare").actor.seat == "s1"


def test_a_first_pin_needs_no_game_and_only_its_owner_changes_it(hall):
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "小明")
    phone = access(hall, table, "phone1")
    with refused("has_phone"):
        seating.set_pin(table, phone.actor, "s2", "2468")
    seating.set_pin(table, phone.actor, "s4", "2468")
    with refused("has_pin"):
        seating.set_pin(table, phone.actor, "s4", "1111")
    assert table.roster.seat("s4").pin == "2468" and table.announcement.notes[0].code == "pin_set"


def test_a_borrowers_look_outlasts_neither_the_deal_nor_the_game(hall):
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "小明")
    table.start(HOST, None)
    phone = access(hall, table, "phone1")
    phone.lend("s4")
    table.play(phone.actor, Choose(seat="s4", character="old_gun"))
    assert phone.sight().me == "s4"
    table.play(HOST, Deal())
    assert phone.sight().view.secret is None
    phone.take_back()
    phone.lend("s4")
    table.to_lobby(HOST, table.roster.round)
    table.start(HOST, None)
    assert phone.borrower is None and phone.sight().borrowed


def test_a_player_who_sat_out_can_borrow_once_the_ending_is_undone(hall, table):
    table.play(HOST, EndByHand(winners=()))
    seating.sit_out(table, HOST, "s4", True)
    table.undo_or_redo(HOST, table.history.undo)
    assert access(hall, table, "phone1").sight().chair("s4").can_borrow


def test_a_pin_is_set_by_the_borrower_and_asked_for_from_then_on(hall, table):
    phone = access(hall, table, "phone1")
    phone.lend("s4")
    for bad in ("", "123", "123456789", "12a4"):
        with refused("bad_pin"):
            seating.set_pin(table, phone.actor, "s4", bad)
    seating.set_pin(table, phone.actor, "s4", "２４ ６８")
    phone.take_back()
    assert "2468" not in repr(phone.sight().chairs) + repr([line.notes for line in table.recent])
    for wrong in ("", "2469", "密码\ud83d"):
        with refused("wrong_pin"):
            phone.lend("s4", wrong)
    phone.lend("s4", " 2468 ")
    assert phone.sight().me == "s4"


def test_guessing_a_pin_stops_that_phone_and_not_the_owner(hall, table, wait):
    wait(600)
    lender = access(hall, table, "phone1")
    lender.lend("s4")
    seating.set_pin(table, lender.actor, "s4", "2468")
    for guess in range(5):
        with refused("wrong_pin"):
            access(hall, table, "phone2").lend("s4", f"000{guess}")
    with refused("too_many_tries"):
        access(hall, table, "phone2").lend("s4", "2468")
    other = access(hall, table, "phone3")
    other.lend("s4", "2468")
    assert other.sight().me == "s4"


def test_the_host_is_alone_only_while_no_player_is_connected(hall, table):
    laptop = access(hall, table, "laptop")
    with access(hall, table, "phone1").connected(lambda: None):
        assert not laptop.actor.alone and laptop.sight().chair("s1").online
    assert laptop.actor.alone and not laptop.sight().chair("s1").online


def test_dead_tabs_give_way_to_a_new_one(hall):
    table = playing(hall)
    tabs = [access(hall, table, "phone1") for _ in range(7)]
    with ExitStack() as stack:
        for tab in tabs:
            stack.enter_context(tab.connected(lambda: None))
        with refused("too_many_tabs"):
            tabs[0].sight()
        assert [tab.actor.seat for tab in tabs[1:]] == ["s1"] * 6
    assert not table.tabs and not table.listeners
