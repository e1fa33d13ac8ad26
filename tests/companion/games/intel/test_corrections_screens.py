"""Putting an intel right through the screens, in every box, on a server and on one phone."""

import pytest

from companion import seating
from rules.core.model import Actor
from rules.intel import commands as c
from tests.support import later_boxes
from tests.support.later_boxes import HOST
from tests.support.local import NAMES
from tests.support.one_device import BOXES, one_device, set_up
from tests.support.scenes import Clock

A, B, C, D, E = NAMES[:5]


class Game:
    """Five players, just after the deal."""

    def __init__(self, local, monkeypatch, box="fengsheng", *, is_alone=False, **options):
        self.local, self.clock = local, Clock(monkeypatch)
        if is_alone:
            self.phones = [one_device(local, monkeypatch)]
            set_up(local, " ".join(NAMES[:5]), box)
        else:
            self.phones = local.seat(5)
            local.run(seating.set_seat_host, local.table, HOST, "s1", True)
        later_boxes.start(local, box, characters="none", **options)
        for seat in self.state.order if is_alone else ():
            later_boxes.play(local, c.PassOn(seat=seat), by=Actor(seat=seat))

    @property
    def state(self):
        return self.local.table.history.state

    @property
    def history(self):
        return [f"{d.turn} {d.sender} {d.to} {d.intel}{' gone' * d.gone}" for d in self.state.deliveries]

    def sends(self, *entries):
        for sender, seat, intel in map(str.split, entries):
            later_boxes.play(self.local, c.RecordIntel(seat=seat, intel=intel, sender=sender))
        for phone in self.phones:
            phone.sync()
        self.clock.wait(60)
        return self.phones[0]


@pytest.fixture
def game(local, monkeypatch):
    return Game(local, monkeypatch)


@pytest.mark.parametrize("is_alone", [False, True], ids=["server", "one phone"])
@pytest.mark.parametrize("box", BOXES)
def test_a_messy_record_is_put_right_from_the_seats_and_the_board(local, monkeypatch, box, is_alone):
    game = Game(local, monkeypatch, box, is_alone=is_alone)
    phone = game.sends("s1 s3 red", "s3 s4 blue", "s4 s5 black")
    phone.see(f"{B} 那张漏记了？").tap("fill-gap", "s1", "补记黑情报")
    assert not phone.find("fill-gap")
    phone.tap("seat-s3").see(f"第 1 回合：{A} 给 {C} 红情报").tap("delivery-1", "改成蓝情报")
    phone.tap("seat-s4", "delivery-2", "holder", "s2").tap("seat-s5", "delivery-3", "burn")
    phone.tap("seat-s1", "delivery-4", "move", "s4").tap("seat-s4", "delivery-4")
    phone.see(f"第 2 回合：{B} 给 {A} 黑情报", f"第 5 回合：{A} 给 {D} 黑情报、移来")
    moved = ["2 s2 s1 black gone", "5 s1 s4 black"]
    assert game.history == ["1 s1 s3 blue", moved[0], "3 s3 s2 blue", "4 s4 s5 black gone", moved[1]]
    phone.tap("delete").see(f"更正：{D} 的黑情报是多记的")
    assert game.history == ["1 s1 s3 blue", "3 s3 s2 blue", "4 s4 s5 black gone"] and game.state.turn == "s5"


def test_a_seats_sheet_adds_intel_to_any_earlier_turn_and_undo_takes_it_back(game):
    phone = game.sends("s1 s3 red", "s2 s4 blue", "s3 s5 black", "s4 s1 red", "s5 s2 blue")
    before = game.history
    phone.tap("seat-s2", "forgotten", "earlier", "turn-1", "补记黑情报").see(
        f"补记第 1 回合：{A} 给 {B} 黑情报"
    )
    assert game.history == [before[0], "1 s1 s2 black", *before[1:]]
    game.local.run(game.local.table.undo_or_redo, HOST, game.local.table.history.undo)
    assert game.history == before and game.state.turn == "s1"


def test_the_history_stays_open_and_brings_back_what_was_burnt_by_mistake(game):
    phone = game.sends("s1 s3 red")
    phone.tap("seat-s3", "delivery-1", "burn", "history", "delivery-1", "restore")
    assert "已不在" not in phone.see("共 1 份").text and game.state.player("s3").intel == ("red",)


def test_the_offer_goes_when_nothing_was_sent(game):
    phone = game.sends("s1 s3 red", "s3 s4 blue")
    assert not phone.tap("fill-gap", "none-sent").find("fill-gap")


def test_two_people_who_fill_one_gap_enter_one_intel(game):
    game.sends("s1 s3 red", "s3 s4 blue")
    one, other = (phone.tap("fill-gap", "s5") for phone in game.phones[:2])
    one.tap("补记红情报")
    other.tap_once("补记红情报").see("还要再记一笔吗")
    assert game.state.player("s5").intel == ("red",)


def test_a_tap_on_an_intel_that_another_phone_has_just_changed_is_asked_about(game):
    game.sends("s1 s3 red")
    one, other = (phone.tap("seat-s3", "delivery-1") for phone in game.phones[:2])
    game.clock.wait(5)
    one.tap("改成蓝情报")
    assert other.see(f"{C} 的蓝情报").tap_once("改成黑情报").is_doubted
    assert game.history == ["1 s1 s3 blue"]


def test_a_fatal_correction_is_confirmed_and_the_host_is_offered_the_way_back(game):
    host = game.sends("s1 s5 black", "s2 s5 red", "s3 s5 black")
    host.tap("seat-s5", "delivery-2", "改成黑情报")
    assert game.state.player("s5").alive
    game.phones[4].tap("fs.pending.confirm_death")
    assert game.state.exits[0].killer == "s3"
    host.tap("seat-s5", "delivery-2", "改成红情报")
    game.phones[4].tap("fs.pending.confirm")
    host.tap("seat-s5").see("已不足三张黑色情报").tap("revive")
    game.phones[4].tap("fs.pending.confirm")
    assert game.state.player("s5").alive


def test_with_the_history_off_a_sheet_corrects_intel_and_names_no_sender(local, monkeypatch):
    game = Game(local, monkeypatch, history=False)
    phone = game.sends("s1 s3 red", "s2 s3 black").tap("seat-s3", "held-red-0")
    assert not phone.find("sender") and f"{A} 给" not in phone.text
    phone.tap("改成蓝情报", "seat-s3", "held-black-1", "burn")
    assert game.history == ["1 s1 s3 blue", "2 s2 s3 black gone"]
