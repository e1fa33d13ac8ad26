"""One screen goes round the table."""

import pytest

from companion.text import Text
from tests.support.one_device import BOXES, HOST, one_device, set_up, start_pass
from tests.support.wire import walk

pytestmark = pytest.mark.slow

ZH = Text("zh")
HELD = ZH("fs.identity.title")


@pytest.fixture
def unhurried(monkeypatch):
    """People take longer between touches than a double tap does, and have seen what they tap."""
    monkeypatch.setattr("companion.ui.doubts.LATE_SECONDS", 0)
    monkeypatch.setattr("companion.ui.doubts.SECOND_TAP_SECONDS", 0)


def player(local, seat):
    return local.table.history.state.player(seat)


def take_turn(local, phone, seat):
    """Returns what the held card said."""
    state = local.table.history.state
    phone.tap_once("i-am")
    if state.options.characters != "none":
        phone.tap_once((*player(local, seat).offered, state.box.characters[-1].id)[0])
    assert HELD not in phone.text
    held = phone.hold().text
    phone.hold(False).tap_once("pass-on")
    return held


def is_gate(phone, name):
    text = phone.text
    return f"我是 {name}" in text and HELD not in text and not phone.find("pass-on")


@pytest.mark.parametrize("game", BOXES)
@pytest.mark.parametrize("characters", ["own", "offer", "beginners", "none"])
def test_five_players_are_dealt_in_four_touches_each(local, monkeypatch, unhurried, game, characters):
    phone = start_pass(local, monkeypatch, "甲 乙 丙 丁 戊", game, characters=characters)
    touches, send = [], phone.event
    phone.event = lambda control, name="click", data=None: (touches.append(name), send(control, name, data))
    for seat, name in local.table.roster.names.items():
        touches.clear()
        assert is_gate(phone, name)
        held = take_turn(local, phone, seat)
        assert ZH.at(game).term(player(local, seat).identity) in held.splitlines()
        assert len(touches) - touches.count("pan_cancel") == (3 if characters == "none" else 4)
    assert local.table.history.state.stage == "playing"
    assert phone.find("seat-s1") and not any(each.is_lent for each in local.table.roster.members.values())


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_largest_base_box_is_chosen_from_in_nine_rows(local, monkeypatch, language):
    phone = one_device(local, monkeypatch, language=language)
    set_up(local, "甲 乙 丙", "diezhan")
    local.run(local.table.start, HOST, None)
    cards = {each.id for each in local.table.history.state.box.characters}
    rows = [each for each in walk(phone.sync().tap("i-am").page) if each["_c"] == "Row"]
    across = [count for row in rows if (count := sum(each.get("key") in cards for each in row["controls"]))]
    assert sum(across) == len(cards) and len(across) <= 9 and max(across) <= 6


def test_a_slip_is_mended_until_the_look_and_not_after(local, monkeypatch):
    phone = start_pass(local, monkeypatch).tap("i-am", "flash", "pass-on")
    assert ZH("note.fs.look_first") in phone.text
    phone.tap("choose", "holmes").hold().hold(False)
    assert player(local, "s1").character == "holmes" and not phone.find("choose")


@pytest.mark.parametrize("mishap", ["reload", "sleep", "timeout"])
@pytest.mark.parametrize("page", ["hold", "read", "take-away"])
def test_a_break_comes_back_covered_to_the_same_player(local, monkeypatch, wait, mishap, page):
    phone = start_pass(local, monkeypatch).tap("i-am", "holmes")
    phone.hold() if page == "hold" else phone.tap(page)
    identity = player(local, "s1").identity
    if mishap == "reload":
        phone.enter(phone.route)
    elif mishap == "sleep":
        phone.signal("cover", True)
    else:
        wait(181)
        local.run(local.table.notify)
    assert is_gate(phone, "甲") and "福尔摩斯" not in phone.text
    assert not [each for each in walk(phone.page, hidden=True) if each["_c"] == "Image"]
    assert phone.tap("i-am").identity() == identity


def test_neither_going_back_nor_a_double_tap_uncovers_anyone(local, monkeypatch):
    phone = start_pass(local, monkeypatch).tap("i-am", "holmes", "take-away")
    button = phone.find("pass-on")
    phone.tap_once(button, place=(180, 600)).tap_once(button, place=(180, 600))
    assert is_gate(phone, "乙")
    phone.signal("back")
    assert is_gate(phone, "乙") and not player(local, "s2").looked


def test_a_bounce_onto_the_next_gate_is_asked_about(local, monkeypatch, unhurried):
    monkeypatch.setattr("companion.ui.doubts.SECOND_TAP_SECONDS", 60)
    phone = start_pass(local, monkeypatch, characters="none").tap_once("i-am", place=(0, 0))
    phone.tap_once("pass-on", place=(180, 600)).tap_once("i-am", place=(180, 600))
    assert phone.is_doubted and not any(each.get("key") == "hold" for each in walk(phone.page, hidden=True))


def test_a_pin_is_typed_at_the_gate_and_adds_no_tap(local, monkeypatch, unhurried):
    phone = start_pass(local, monkeypatch).tap("leave-pass", "menu", "people.title", "s1", "pin")
    phone.type("2468").tap("ok").enter(phone.route)
    assert ZH("note.wrong_pin") in phone.type("1111").tap("i-am").text and is_gate(phone, "甲")
    assert HELD in take_turn(local, phone.type("2468"), "s1") and is_gate(phone, "乙")


def test_someone_who_is_away_goes_last(local, monkeypatch, unhurried):
    phone = start_pass(local, monkeypatch).tap("other", "s3")
    take_turn(local, phone, "s3")
    assert player(local, "s3").looked and is_gate(phone, "甲")


def test_a_players_phone_goes_round_the_phoneless_and_shows_nothing_of_its_owner(local, unhurried):
    host, (owner, other) = local.host(), local.seat(2)
    set_up(local, "甲 乙")
    local.run(local.table.start, HOST, None)
    owner.tap("choose", "flash", "pass")
    take_turn(local, owner, "s3")
    assert is_gate(owner.enter(owner.route), "乙") and not owner.find("skills")
    assert owner.http.post(f"/t/{local.code}/simple/secret").json()["lines"] == []
    assert "甲" in other.text and "3 / 4" not in other.text
    held = take_turn(local, owner, "s4")
    assert ZH("loan.over", name=owner.name) in owner.text
    other.tap("choose", "holmes")
    host.tap("deal")
    assert owner.tap("mine").identity() == player(local, "s1").identity
    assert ZH.term(player(local, "s4").identity) in held.splitlines()


def test_a_deal_in_mid_pass_still_has_the_rest_choose_before_they_look(local, unhurried):
    host, (owner,) = local.host(), local.seat(1)
    set_up(local, "甲 乙", characters="offer")
    local.run(local.table.start, HOST, None)
    owner.tap("pass", "i-am")
    host.tap("deal", "fs.choose.deal_anyway")
    assert is_gate(owner, "甲") and HELD in take_turn(local, owner, "s2")
    assert player(local, "s2").character and is_gate(owner, "乙")
