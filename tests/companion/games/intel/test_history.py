"""Who sent what to whom: on a seat's sheet, as a picture, on the table screen and in the recap."""

import itertools
from xml.etree import ElementTree

import pytest

from companion.games.intel.screens.history import layout
from companion.ui.player_colours import PALETTE
from rules.intel import commands as c
from rules.intel.state import Delivery
from rules.intel.tracking.corrections import AddForgotten
from tests.rules.fengsheng.random_play import HOST
from tests.support import busy_game, rounds
from tests.support.local import NAMES
from tests.support.scenes import Clock
from tests.support.wire import walk

A, B, C, D = NAMES[:4]


@pytest.fixture
def play(local, monkeypatch):
    """Another's step, long before the next tap."""
    clock = Clock(monkeypatch)

    def play(*commands):
        for command in commands:
            local.run(local.table.play, HOST, command)
            clock.wait(60)

    return play


def deal(local, count=4, **options):
    phones = local.seat(count)
    local.run(lambda: rounds.dealt(local.table, **options))
    return phones


def sent(sender, seat, intel, **more):
    return c.RecordIntel(seat=seat, intel=intel, sender=sender, **more)


def keyed(phone, key):
    return next(each for each in walk(phone.sync().page) if each.get("key") == key)


def test_a_seats_sheet_says_what_it_holds_and_a_line_corrects_the_sender(local, play):
    phone = deal(local)[0]
    play(
        sent("s1", "s2", "red"),
        sent("s2", "s3", "blue"),
        sent(None, "s2", "black", how="placed"),
    )
    phone.tap("seat-s2").see(
        f"第 1 回合：{A} 给 {B} 红情报",
        f"第 3 回合：{B} 得到黑情报，来源不详、放置",
    )
    phone.tap("delivery-1", "sender", "placed", "s4", "seat-s2").see(f"第 1 回合：{D} 给 {B} 红情报、放置")
    first = local.table.history.state.deliveries[0]
    assert (first.sender, first.how) == ("s4", "placed")
    phone.tap("delivery-1", "sender", "None", "seat-s2").see(f"第 1 回合：{B} 得到红情报，来源不详")


def test_the_picture_is_one_tap_away_singles_out_a_seat_and_follows_undo(local, play):
    phone = deal(local)[2]
    play(sent("s1", "s2", "red"), sent("s2", "s3", "blue"))
    phone.tap("history").see("共 2 份，0 份来源不详", f"{B}、给出 1 份，得到 1 份")
    assert max(("s1", "s2", "s3", "s4"), key=lambda seat: keyed(phone, seat)["top"]) == "s3"
    assert "红情报" not in phone.tap("arrows-s3").see(f"{B} 给 {C} 蓝情报").text
    phone.tap("arrows-s3").see("红情报")
    local.run(local.table.undo_or_redo, HOST, local.table.history.undo)
    assert "蓝情报" not in phone.see("共 1 份").text


def test_the_picture_shows_no_identity_that_is_still_hidden(local, play):
    phone = deal(local)[0]
    play(sent("s1", "s2", "red"))
    before = keyed(phone.tap("history"), "picture")
    drawing = next(each["src"] for each in walk(before) if each["_c"] == "Image")
    mats = {each.get("stroke") for each in ElementTree.fromstring(drawing) if each.get("stroke-opacity")}
    assert mats == {each.bright for each in PALETTE[:4]}
    assert not [word for word in ("潜伏战线", "军情处", "打酱油的") if word in phone.text]


def test_a_receipt_sends_a_phone_no_picture(local, play):
    phone = deal(local)[0]
    phone.sync().frames.clear()
    play(sent("s4", "s1", "black"))
    assert phone.sync().frames and not [frame for frame in phone.frames if b"<svg" in frame]


def test_the_host_switches_off_the_history_until_the_game_is_over(local, play):
    screen, phone = local.host(), local.seat(4)[0]
    screen.tap("lobby.settings", "memory", "history", "notes", "close").see("不显示往来 · 只有笔记")
    assert (local.table.options().history, local.table.options().notebook) == (False, "notes")
    local.run(rounds.dealt, local.table)
    play(sent("s1", "s2", "red"))
    assert not phone.find("history") and not screen.find("history")
    assert not phone.tap("seat-s2").find("delivery-1")
    play(c.EndByHand(winners=()))
    phone.tap("close", "history").see(f"{A} 给 {B} 红情报")
    assert not phone.find("delivery-1")


def test_the_recap_opens_the_picture_and_names_who_fed_and_poisoned_their_side(local, play):
    phones = local.seat(6)
    one, other = local.run(rounds.dealt, local.table)["bureau"]
    names = {f"s{number}": name for number, name in enumerate(NAMES, 1)}
    play(
        sent(one, other, "blue"),
        sent(other, one, "black"),
        sent(None, one, "red", how="placed"),
    )
    play(c.EndByHand(winners=()))
    text = (
        phones[0]
        .tap("evening.recap")
        .see(f"{names[one]}、军情处、给出 1 份，得到 2 份", "有 1 份情报不知道")
        .text
    )
    fed, poisoned = text.split("谁帮了自己人")[1].split("谁是谁")[0].split("谁坑了自己人")
    assert f"{names[one]} 给 {names[other]} 蓝情报" in fed and "黑" not in fed
    assert f"{names[other]} 给 {names[one]} 黑情报" in poisoned
    phones[0].tap(f"arrows-{one}").see(f"{names[one]} 得到 2 份")


def test_a_recap_with_no_senders_says_so(local, play):
    phone = deal(local)[0]
    play(AddForgotten(seat="s2", intel="red"), c.EndByHand(winners=()))
    assert "自己人" not in phone.tap("evening.recap").see("这一局没有记下情报是谁给的").text


def test_like_deliveries_are_one_arrow_with_a_count():
    alike = [Delivery(id=turn, to="b", intel="red", sender="a", turn=turn) for turn in (1, 2)]
    _, placed = layout.arrange(layout.UPRIGHT, "abc", [*alike, alike[0].but(gone=True)])
    assert [(each.copies, each.bundle.gone) for each in placed] == [(2, False), (1, True)]


@pytest.mark.parametrize("seed", range(6))
def test_with_nine_players_and_thirty_intel_none_hides_another(hall, seed):
    table = rounds.seat_people(hall.open(None), NAMES)
    rounds.dealt(table)
    busy_game.play_thirty(table, seed)
    _, placed = layout.arrange(layout.UPRIGHT, table.roster.players, table.history.state.deliveries)
    assert sum(each.copies for each in placed) == 30
    nearest = min(abs(one.token.at - other.token.at) for one, other in itertools.combinations(placed, 2))
    assert nearest >= 0.75 * layout.TOKEN
