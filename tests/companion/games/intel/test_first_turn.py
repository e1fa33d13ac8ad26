"""What someone who has never played is told when the turn reaches them."""

import pytest

from companion import seating
from rules.intel.commands import RecordIntel
from tests.support import rounds
from tests.support.rounds import HOST

STEPS = "抽牌、出牌、传情报"


def test_each_player_is_told_what_to_do_in_their_own_first_turn(local):
    phones = local.seat(3)
    local.run(rounds.dealt, local.table)
    for turn, colour in enumerate(["red"] * 3 + ["blue"] * 3):
        told = [number for number, phone in enumerate(phones) if STEPS in phone.text]
        assert told == ([turn] if turn < 3 else [])
        local.run(rounds.give, local.table, f"s{(turn + 1) % 3 + 1}", colour)


def test_a_phase_has_its_own_advice(local):
    phone, *_ = local.seat(3)
    local.run(rounds.dealt, local.table)
    assert STEPS not in phone.see(STEPS).tap("phase-draw").see("从牌库抽两张牌").text


def test_the_sender_is_not_named_to_themselves(local):
    sender, other, _ = local.seat(3)
    local.run(rounds.dealt, local.table)
    other.see(f"{sender.name} 传的")
    assert f"{sender.name} 传的" not in sender.see("自己传的").text


@pytest.mark.parametrize(("game", "heading"), [("fengsheng", "轮到 Zoë"), ("shenling", "\nZoë 的回合")])
def test_a_table_screen_with_a_seat_names_its_player_to_the_room(local, game, heading):
    laptop = local.wire(size=(1280, 720)).sit(local.code, "Zoë")
    local.run(seating.add_names, local.table, HOST, "甲 乙")
    if game == "fengsheng":
        local.run(rounds.dealt, local.table)
    else:
        local.run(rounds.begin, local.table, game)
    assert "轮到你了" not in laptop.see(heading).text


def test_on_a_small_phone_the_steps_give_way_to_a_notice(local):
    _, _, third, _ = local.seat(4, size=(320, 568))
    local.run(rounds.dealt, local.table)
    local.run(local.table.play, HOST, RecordIntel(seat="s4", intel="blue", sender="s2"))
    assert STEPS not in third.see("轮到你了", "那张漏记了").text
