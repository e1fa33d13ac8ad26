"""Whoever was looked at on a borrowed screen finds out."""

import pytest

from companion import seating
from rules.intel.commands import EndByHand, EndTurn, Reveal, TurnCharacter
from tests.support import rounds
from tests.support.one_device import start_pass
from tests.support.parlour import HOST, access, seated, start
from tests.support.visitors import ZH, ask_for, dealt


@pytest.fixture
def table(hall):
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "Ann")
    return start(table)


def look(hall, table, device):
    screen = access(hall, table, device)
    screen.lend("s4")
    exposures = screen.sight().exposures
    screen.take_back()
    return exposures


def test_at_their_next_look_however_long_after_and_through_a_restart(hall, table, restart):
    assert look(hall, table, "phone2") == ()
    for _ in range(30):
        table.play(HOST, EndTurn(), insist=True)
    hall = restart()
    table = hall.find(table.roster.code)
    assert access(hall, table, "phone1").sight().exposures == ()
    assert [ZH.note(each.how, {}) for each in look(hall, table, "laptop")] == ["借 P2 的手机看"]


def test_looking_again_doesnt_use_the_notice_up(hall, table):
    for _ in range(7):
        look(hall, table, "phone2")
    assert look(hall, table, "laptop")[-1].number == 7


def test_it_waits_for_the_next_game_if_they_never_look_again_in_this_one(hall, table):
    look(hall, table, "phone2")
    table.play(HOST, EndByHand(winners=()))
    table.start(HOST, table.roster.round)
    assert [each.round for each in look(hall, table, "laptop")] == [table.roster.round - 1]
    assert [each.round for each in look(hall, table, "laptop")] == [table.roster.round]


def test_a_reveal_that_the_host_took_back_is_told_too(hall, table):
    table.play(HOST, Reveal(seat="s4"))
    table.undo_or_redo(HOST, table.history.undo)
    assert [each.how.code for each in look(hall, table, "laptop")] == ["exposed.shown", "exposed.undone"]


def test_so_is_a_character_that_the_host_turned_up_and_down_again(hall):
    table = seated(hall, 3)
    seating.add_phoneless(table, HOST, "Ann")
    rounds.dealt(table, [each.id for each in table.house.box("fengsheng").characters if each.face_down][:4])
    for up in (True, False):
        table.play(HOST, TurnCharacter(seat="s4", face_up=up))
    assert [each.how.code for each in look(hall, table, "laptop")] == ["exposed.shown"]


def test_the_borrowers_page_says_so_and_so_does_their_own_phone_later(local):
    local.run(seating.add_phoneless, local.table, HOST, "Ann")
    host, [nosy, *_] = dealt(local)
    heading, peek = ZH("exposed.this_game", count=1), ZH("note.exposed.borrowed", text=nosy.name)
    assert "打开过" not in nosy.tap_seat("Ann").tap("lend-s1").text
    nosy.tap("loan.give_back")
    host.tap_seat("Ann").tap("lend-s1").see(heading, peek).tap("loan.give_back")
    phone, _ = ask_for(local, "s1")
    host.tap("request.grant")
    assert peek in phone.http.get(f"/t/{local.code}/simple").text
    phone.open(f"/j/{local.code}").see(ZH("exposed.this_game", count=2), peek).tap("noted")
    assert peek not in phone.enter(phone.route).text


def test_so_does_the_pass_if_someone_went_first_in_their_name(local, monkeypatch):
    phone = start_pass(local, monkeypatch, characters="none")
    assert "打开过" not in phone.tap("i-am").text
    phone.enter(phone.route).tap("i-am").see(ZH("exposed.this_game", count=1))
