from contextlib import ExitStack

import pytest

from companion import seating
from companion.house.model import House
from companion.storage.roster import Member, Roster
from companion.tables.table import Table
from rules.core.model import Actor
from rules.intel.commands import EndByHand
from rules.shenling.state import Options as OtherOptions
from tests.support.parlour import HOST, A, B, access, identities, playing, refused, scoreboard, seated, seen


def test_a_tenth_player_is_refused_until_someone_sits_out(hall):
    table = seated(hall, 9)
    with refused("table_full"):
        seating.join(table, "phone10", "P10")
    assert "phone10" not in table.roster.members
    seating.sit_out(table, A, "s1", True)
    seating.join(table, "phone10", "P10")
    with refused("table_full"):
        seating.sit_out(table, A, "s1", False)


def test_seats_are_limited_with_those_who_sit_out(hall):
    table = seated(hall, 0)
    for number in range(1, 17):
        seating.add_phoneless(table, HOST, f"P{number}")
        seating.sit_out(table, HOST, f"s{number}", True)
    with refused("too_many_seats"):
        seating.join(table, "phone", "Late")


def test_a_form_sent_twice_takes_one_seat(hall):
    table = seated(hall, 1)
    seating.join(table, "phone1", "Again")
    assert table.roster.names == {"s1": "P1"}


def test_a_removed_seats_id_is_never_used_again(hall):
    table = seated(hall, 2)
    seating.pick_first(table, HOST, "s2")
    seating.ask_for_seat(table, "new", "s2")
    seating.remove(table, HOST, "s2")
    assert (table.roster.first, table.roster.requests, table.recent[0].names) == (None, (), {"s2": "P2"})
    seating.join(table, "phone2", "P2")
    assert table.roster.players == ["s1", "s3"]
    with refused("no_such_seat"):
        seating.rename(table, HOST, "s2", "Ghost")


def test_players_leave_between_games_only(hall):
    table = playing(hall)
    with refused("not_in_play"):
        seating.sit_out(table, A, "s1", True)
    with refused("lobby_only"):
        seating.remove(table, HOST, "s1")
    table.play(HOST, EndByHand(winners=()))
    seating.join(table, "late", "Late")
    table.start(HOST, table.roster.round)
    assert len(identities(table)) == 5


@pytest.mark.parametrize(
    ("change", "args"),
    [
        (seating.add_phoneless, ["Bo"]),
        (seating.remove, ["s2"]),
        (seating.swap, ["s1", "s2"]),
        (seating.pick_first, ["s1"]),
        (seating.pick_game, ["shenling"]),
        (seating.set_options, [OtherOptions()]),
        (seating.set_host, ["phone1", True]),
        (seating.answer_request, ["s2", "1234", True]),
        (seating.free_seat, ["s2"]),
        (Table.start, [None]),
        (Table.to_lobby, [None]),
    ],
)
def test_the_hosts_commands_are_refused_from_a_seat(hall, change, args):
    table = seated(hall)
    before = seen(table)
    with refused("host_only"):
        change(table, A, *args)
    assert seen(table) == before


def test_only_a_host_closes_a_table_or_changes_its_house_rules(hall):
    table = seated(hall)
    with refused("host_only"):
        hall.close(table, A)
    with refused("host_only"):
        hall.set_house(table, A, House())


def test_a_seat_is_renamed_or_rested_by_its_owner_or_the_host(hall):
    table = seated(hall)
    for change, value in ((seating.rename, "Fool"), (seating.sit_out, True)):
        with refused("owner_or_host_only"):
            change(table, B, "s1", value)
    with refused("name_taken"):
        seating.rename(table, A, "s1", "p2")
    seating.rename(table, A, "s1", "p1")
    assert table.announcement.notes[0].args == {"who": "s1", "text": "P1"}


def test_settings_that_could_not_be_read_back_are_refused(hall):
    table = seated(hall)
    with refused("bad_request"):
        seating.set_options(table, HOST, table.options().but(sends="seven"))
    with refused("moved_on"):
        seating.set_options(table, HOST, OtherOptions())
    with refused("no_such_game"):
        seating.pick_game(table, HOST, "chess")
    assert table.roster.options == {}


@pytest.mark.parametrize(
    ("enter", "limit", "code"),
    [(seating.watch, 20, "too_many_watchers"), (seating.enter_as_host, 10, "too_many_hosts")],
)
def test_screens_with_no_seat_are_limited_and_one_that_has_gone_makes_room(hall, enter, limit, code):
    table = hall.open(None)
    with ExitStack() as stack:
        for number in range(limit):
            enter(table, f"screen{number}")
            stack.enter_context(access(hall, table, f"screen{number}").connected(lambda: None))
        with refused(code):
            enter(table, "late")
    enter(table, "late")
    assert len(table.roster.members) == limit and "screen0" not in table.roster.members


def test_host_rights_move_to_a_phone_and_one_host_always_stays(hall):
    table = seated(hall)
    laptop, key = access(hall, table, "laptop"), table.roster.host_key
    with refused("last_host"):
        seating.set_host(table, laptop.actor, "laptop", False)
    with refused("host_needs_phone"):
        seating.set_host(table, laptop.actor, None, True)
    seating.set_host(table, laptop.actor, "phone1", True)
    seating.set_host(table, laptop.actor, "laptop", False)
    assert access(hall, table, "phone1").actor.host and not laptop.sight().acts
    assert table.roster.host_key == key


@pytest.mark.parametrize(
    ("change", "args"),
    [(seating.set_host, ["phone1", False]), (seating.free_seat, ["s1"]), (seating.remove, ["s1"])],
)
def test_a_host_who_is_put_out_keeps_neither_the_right_nor_a_working_link(hall, change, args):
    table = seated(hall)
    seating.set_host(table, HOST, "phone1", True)
    key = table.roster.host_key
    change(table, HOST, *args)
    assert not table.roster.member("phone1").host and table.roster.host_key != key


def test_a_host_who_gives_up_their_own_seat_is_still_host(hall):
    table = seated(hall)
    seating.enter_as_host(table, "phone1")
    seating.remove(table, access(hall, table, "phone1").actor, "s1")
    assert table.roster.member("phone1") == Member(host=True)


def test_the_host_lets_in_the_phone_that_shows_the_number(hall):
    table = playing(hall)
    for device in ("owner", "impostor"):
        seating.ask_for_seat(table, device, "s1")
    owner, impostor = table.roster.requests
    assert access(hall, table, "phone2").sight().requests == ()
    seating.answer_request(table, HOST, "s1", impostor.check, False)
    seating.answer_request(table, HOST, "s1", owner.check, True)
    assert table.roster.holder("s1") == "owner" and not {"phone1", "impostor"} & table.roster.members.keys()
    assert table.announcement.notes[0].code == "seat_moved"
    with refused("moved_on"):
        seating.answer_request(table, HOST, "s1", impostor.check, True)


def test_requests_are_limited_to_one_a_phone_and_nine_a_table(hall):
    table = seated(hall)
    with refused("already_seated"):
        seating.ask_for_seat(table, "phone1", "s2")
    for number in [0, *range(9)]:
        seating.ask_for_seat(table, f"new{number}", "s1")
    assert len({each.check for each in table.roster.requests}) == 9
    with refused("too_many_requests"):
        seating.ask_for_seat(table, "tenth", "s1")


def test_a_substitute_takes_the_seat_its_secret_and_its_host_rights(hall):
    table = playing(hall)
    seating.set_host(table, HOST, "phone1", True)
    with refused("name_taken"):
        seating.move_seat(table, A, "s1", "sub", "P2")
    old_key = table.roster.host_key
    seating.move_seat(table, A, "s1", "sub", "替补")
    assert table.roster.host_key != old_key
    sight = access(hall, table, "sub").sight()
    assert (sight.names["s1"], sight.actor.host) == ("替补", True)
    assert sight.view.secret.identity == identities(table)["s1"]
    assert table.announcement.notes[0].code == "substituted_host"


def test_a_latecomer_only_watches_the_game_that_they_came_during(hall):
    table = playing(hall)
    seating.join(table, "late", "Late")
    late = access(hall, table, "late")
    assert not late.sight().acts and late.sight().view.secret is None and late.sight().chair("s5").late
    table.play(HOST, EndByHand(winners=()))
    table.start(HOST, table.roster.round)
    assert late.sight().view.secret.identity == identities(table)["s5"]


def test_latecomers_at_a_full_table_get_free_chairs_in_the_order_that_they_came(hall):
    table = playing(hall, 9)
    for name in ("first", "second", "gone"):
        seating.join(table, name, name)
    assert table.announcement.notes[0].code == "queued"
    seating.remove(table, HOST, "s12")
    seating.swap(table, HOST, "s10", "s11")
    table.play(HOST, EndByHand(winners=()))
    seating.sit_out(table, A, "s1", True)
    table.start(HOST, table.roster.round)
    assert set(identities(table)) == {f"s{number}" for number in range(2, 11)}
    assert table.roster.seat("s11").queued


def test_two_who_change_places_each_keep_their_score(hall):
    table = playing(hall)
    table.play(HOST, EndByHand(winners=("s4",)))
    seating.sit_out(table, HOST, "s4", True)
    table.start(HOST, table.roster.round)
    with refused("already_seated"):
        seating.move_seat(table, A, "s1", "phone2", "P2")
    seating.move_seat(table, A, "s1", "phone4", "P4")
    table.play(HOST, EndByHand(winners=("s1",)))
    scores = {score.who: (score.wins, score.games) for score in scoreboard(table).players}
    assert (scores["P4"], scores["P1"]) == ((2, 2), (0, 1))


def test_look_alike_names_that_are_already_stored_stay_valid(hall):
    table = seated(hall, 2)
    table.change(table.roster.with_seat("s1", name="Bo").with_seat("s2", name="B0"), HOST)
    seating.rename(table, B, "s2", "B0")
    seating.move_seat(table, Actor(seat="s2"), "s2", "spare")
    assert table.roster.names == {"s1": "Bo", "s2": "B0"} and table.roster.holder("s2") == "spare"


def test_a_request_shows_only_while_its_phone_waits_at_the_door(hall, wait):
    table = seated(hall)
    laptop = access(hall, table, "laptop")
    for number in range(9):
        seating.ask_for_seat(table, f"new{number}", "s1")
    wait(31)
    assert laptop.sight().requests == ()
    request = seating.keep_asking(table, "new3")
    assert laptop.sight().requests == (("s1", request.check),)
    seating.ask_for_seat(table, "tenth", "s2")
    assert [each.device for each in table.roster.requests] == ["new3", "tenth"]


def test_a_roster_stored_with_options_and_nothing_more_is_not_asked_again():
    roster = Roster(code="ABCDE", host_key="k", club="c", game="fengsheng")
    assert roster.asks_before_start and not roster.but(options={"fengsheng": {}}).asks_before_start


def test_a_host_can_take_the_rights_of_screens_that_have_gone(hall):
    table = seated(hall)
    seating.enter_as_host(table, "tablet")
    key, tablet = table.roster.host_key, access(hall, table, "tablet")
    with tablet.connected(lambda: None):
        seating.drop_host_screens(table, tablet.actor)
    assert tablet.actor.host and not table.roster.member("laptop").host and table.roster.host_key != key
