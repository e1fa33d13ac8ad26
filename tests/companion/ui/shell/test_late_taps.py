"""What a doubted tap asks, and that no tap which was meant is lost."""

import re

import pytest

from companion import seating
from rules.intel import commands as fs
from tests.support.labels import Label
from tests.support.scenes import HOST, SCENES, Stage
from tests.support.wire import walk

SPOT, ELSEWHERE = [200, 600], [60, 300]

pytestmark = pytest.mark.slow


@pytest.fixture
def stage(local, monkeypatch):
    return Stage(local, monkeypatch)


def answers(phone):
    place = next(each for each in walk(phone.sync().page) if each.get("key") == "answers")
    return [each for each in walk(place) if each.get("on_click")]


def run_of_taps(stage, phone, key, count, gap=0.2):
    for _ in range(count):
        phone.tap_once(key, SPOT)
        stage.clock.wait(gap)


@pytest.mark.parametrize(("answer", "turn"), [("doubt-same", "s3"), ("doubt-more", "s4")])
def test_a_late_end_turn_says_who_was_first_and_asks(stage, answer, turn):
    stage.set(*SCENES["guide"]).one.tap_once("end")
    stage.clock.wait(0.6)
    stage.other.tap_once("end").see("还要“结束回合”吗？", "喆堃 记的")
    assert {"asked": "late"} in stage.other.signals
    stage.clock.wait(1)
    stage.other.tap_once(answer)
    assert (stage.state.turn, answers(stage.other)) == (turn, [])


def test_a_tap_long_after_the_change_is_taken_at_once(stage):
    stage.set(*SCENES["guide"]).one.tap_once("end")
    stage.other.sync()
    stage.clock.wait(6)
    stage.other.tap_once("end")
    assert stage.state.turn == "s4"


def test_a_tap_on_a_button_that_has_gone_is_told_why(stage):
    button = stage.set(*SCENES["guide"]).other.find("end")
    stage.one.tap_once("end")
    assert "慢了一步" in stage.other.tap_once(button).text
    assert stage.state.turn == "s3"


def test_a_question_is_answered_at_once_and_leaves_a_dead_word_in_its_place(stage):
    stage.set("fengsheng", [fs.RecordIntel(seat="s4", intel="red")] * 2)
    assert answers(stage.one) == []
    stage.local.run(stage.take, fs.RecordIntel(seat="s4", intel="red"))
    assert len(answers(stage.one)) == len(answers(stage.other)) == 2
    stage.one.tap_once("fs.pending.confirm")
    assert stage.state.player("s4").intel == ("red",) * 3
    assert answers(stage.other) == [] and "喆堃 已经回答了" in stage.other.text


def test_a_claim_leaves_end_turn_where_it_was(stage):
    end = stage.set(*SCENES["guide"]).one.find("end")
    stage.local.run(stage.take, fs.Claim(seat="s4"))
    stage.one.sync().tap_once(end)
    assert (stage.state.claims, stage.state.turn) == (("s4",), "s3")


@pytest.mark.parametrize(("key", "count", "turn"), [("end", 3, "s1"), ("end", 5, "s3")])
def test_three_taps_or_more_are_a_run_and_all_land(stage, key, count, turn):
    run_of_taps(stage, stage.set(*SCENES["guide"]).one, key, count)
    assert (stage.state.turn, stage.one.is_doubted) == (turn, False)


def test_a_quick_run_across_the_screen_all_lands(stage):
    one = stage.set(*SCENES["a turn"]).one
    for colour in ("red", "blue"):
        for key, place in (("seat-s3", ELSEWHERE), (colour, [60, 590]), ("resume", SPOT)):
            one.tap_once(key, place)
            stage.clock.wait(0.1)
        stage.clock.wait(3)  # sooner, a second card for one seat is asked about
    assert (stage.state.player("s3").intel, stage.state.turn) == (("red", "blue"), "s2")


def test_a_double_tap_that_was_meant_lands_when_its_sender_says_so(stage):
    run_of_taps(stage, stage.set(*SCENES["guide"]).one, "end", 2, gap=0.4)
    assert stage.state.turn == "s3" and "连点了两下" in stage.one.text
    stage.one.tap_once("doubt-more", ELSEWHERE)
    assert stage.state.turn == "s4"


def test_two_phones_take_three_each_from_one_god(stage):
    stage.set(*SCENES["counting"])
    for _ in range(3):
        for phone in (stage.one, stage.other):
            run_of_taps(stage, phone, "s4-god-down", 1, gap=0.1)
    assert stage.state.player("s4").god == 12
    stage.other.tap_once("再记一笔 × 3", ELSEWHERE)
    assert stage.state.player("s4").god == 9


def test_a_stray_tap_on_a_name_keeps_the_turn_and_its_coins(stage):
    stage.set(*SCENES["counting"]).one.tap_once("turn-s3")
    assert (stage.state.turn, stage.state.cost) == ("s2", 4)


def test_two_people_stop_a_countdown_once(stage):
    stage.set(*SCENES["a countdown"])
    button = stage.other.find("hold-on")
    stage.one.tap_once("hold-on")
    stage.other.tap_once(button)
    assert (stage.table.countdown, len(stage.state.stack), answers(stage.other)) == (None, 1, [])


def test_someone_too_late_for_a_countdown_is_shown_the_way_back(stage):
    stage.set(*SCENES["a countdown"])
    stage.local.run(stage.take, fs.Resolve())
    assert "来晚了就点撤销" in stage.other.text and answers(stage.other) == []
    stage.other.tap("undo")
    assert len(stage.state.stack) == 1


@pytest.mark.parametrize("opened", ["lookup", "play"])
def test_a_countdown_can_be_seen_and_stopped_from_a_page_or_a_sheet(stage, opened):
    stage.set(*SCENES["a stack"]).other.tap_once(opened)
    stage.one.tap_once("nobody")
    stage.other.see("等一下 · 3").tap_once("hold-on")
    assert stage.table.countdown is None


def test_whoever_began_a_countdown_plays_on_unasked(stage):
    stage.set(*SCENES["a stack"]).one.tap_once("nobody")
    stage.local.run(stage.take, fs.Resolve())
    stage.one.sync()
    stage.clock.wait(1)
    stage.one.tap_once("fs.guide.off")
    assert not stage.state.guided


def test_a_request_for_a_seat_shows_over_the_qr_page(stage):
    stage.set(*SCENES["a turn"]).one.tap_once("qr")
    stage.local.run(stage.take, "request")
    stage.one.see(stage.table.roster.requests[0].check).tap("waiting", "request")
    assert stage.table.roster.holder("s4") == "a new phone"


@pytest.mark.parametrize("landing", ["end", "skills", "hold"])
def test_a_double_tap_on_hand_back_only_hands_back(stage, landing):
    one = stage.set(*SCENES["guide"]).one
    stage.local.run(seating.free_seat, stage.table, HOST, "s4")
    one.tap("seat-s4", "lend-s4")
    stage.clock.wait(5)
    before, one.signals = stage.state, []
    one.tap_once("loan.give_back", SPOT)
    stage.clock.wait(0.4)
    one.touch(SPOT)
    one.hold() if landing == "hold" else one.tap_once(landing)
    assert stage.state == before and not any(each.get("secret_shown") for each in one.signals)


@pytest.mark.parametrize("by_hand_first", [False, True])
def test_one_burn_from_ask_and_by_hand_is_asked_about(stage, by_hand_first):
    stage.set("fengsheng", [fs.RecordIntel(seat="s4", intel="black")] * 2)
    stage.one.tap("ask", "s3", "burn", "s4")
    entries = [
        lambda: stage.one.tap(*["carry_over"] * by_hand_first, "fs.ask.apply"),
        lambda: stage.other.tap("seat-s4", re.compile("给 .* 黑情报"), "burn"),
    ]
    asked = [enter() for enter in entries[:: -1 if by_hand_first else 1]][-1]
    assert stage.state.player("s4").intel == ("black",) and "还要再记一笔吗" in asked.text


def test_a_correction_leaves_another_phones_entry_alone(stage):
    stage.set(*SCENES["a turn"]).one.tap("seat-s4", "delivery-1")
    stage.other.tap("seat-s4", "blue")
    stage.one.tap(Label("fs.intel.recolour_to", intel="red"))
    assert sorted(stage.state.player("s4").intel) == ["blue", "red"]


def test_guide_preselects_only_the_phones_own_seat(stage):
    stage.set(*SCENES["a stack"])
    assert [each for each in stage.other.tap("play").text.splitlines() if "已选" in each] == ["陳曉東，已选"]


def test_times_are_the_phones_own(stage, monkeypatch):
    monkeypatch.setattr("companion.tables.table.time.time", lambda: 1_800_000_000)  # 08:00 UTC
    stage.set(*SCENES["a finished game"])
    for phone, zone, shown in ((stage.one, "Asia/Shanghai", "16:00"), (stage.other, "America/Lima", "03:00")):
        phone.signal("zone", zone)
        assert shown in phone.tap("log").text
        assert f"2027-01-15 {shown}" in phone.tap("back", "recap").text


def test_a_double_tap_on_nobody_responds_leaves_no_question_behind_hold_on(stage):
    run_of_taps(stage, stage.set(*SCENES["a stack"]).one, "nobody", 2, gap=0.3)
    stage.other.tap_once("hold-on")
    assert (stage.table.countdown, answers(stage.one)) == (None, [])


def test_a_phone_that_wakes_just_after_a_step_is_asked(stage):
    stage.set(*SCENES["guide"]).other.hang_up()
    stage.one.tap_once("end")
    stage.other.enter(stage.other.route).tap_once("end")
    assert (stage.state.turn, stage.other.is_doubted) == ("s3", True)


def test_an_ignored_echo_names_its_card_and_waits_behind_the_tables_question(stage):
    stage.set("fengsheng", [fs.RecordIntel(seat="s2", intel="red")] * 2)
    for phone in (stage.one, stage.other):
        phone.tap("seat-s4", "blue")
    assert "还要再记一笔吗？Alexandra 得到蓝情报" in stage.other.text
    stage.one.tap("seat-s2", "red")
    assert not stage.other.see("请核对真牌").find("echo-more")
    stage.other.tap("fs.pending.drop").see("还要再记一笔吗？Alexandra 得到蓝情报")


def test_a_late_tap_is_told_of_the_step_that_changed_its_button(stage):
    stage.set(*SCENES["guide"]).one.tap("end")
    stage.other.sync()
    stage.one.tap("phase-play")
    assert "陳曉東 结束回合，轮到 小美😀 · 喆堃 记的" in stage.other.tap_once("end").text


def test_a_run_that_outruns_its_frames_all_lands(stage):
    button = stage.set(*SCENES["guide"]).one.find("end")
    for _ in range(3):
        stage.one.touch(SPOT)
        stage.one.event(button)
    stage.one.sync()
    assert stage.state.turn == "s1"


def test_a_question_about_a_tap_on_a_covered_page_goes_with_the_page(stage):
    one = stage.set(*SCENES["a turn"]).one.tap_once("skills", SPOT)
    assert one.tap_once("notebook.open", SPOT).is_doubted
    one.signal("cover", True)
    assert not one.sync().is_doubted


def test_a_tap_meant_for_a_page_that_has_just_covered_itself_is_asked_about(stage):
    one = stage.set(*SCENES["guide"]).one.tap_once("skills")
    stage.clock.wait(25)
    one.signal("cover", True)
    assert (one.tap_once("end").is_doubted, stage.state.turn) == (True, "s2")


def test_a_borrowers_late_tap_does_not_uncover_the_lenders_screen(stage):
    one = stage.set(*SCENES["a turn"]).one
    stage.local.run(seating.free_seat, stage.table, HOST, "s4")
    one.tap("seat-s4", "lend-s4", "fs.skills")
    stage.clock.wait(25)
    one.signal("cover", True)
    one.tap_once("mine")
    assert one.is_doubted and stage.table.roster.member(stage.table.roster.holder("s1")).is_lent


def test_the_recap_puts_the_next_players_intel_in_their_turn(stage):
    one = stage.set("fengsheng", []).one.tap("seat-s3", "red", "seat-s4", "blue")
    stage.local.run(stage.take, fs.EndByHand(winners=()))
    assert [beat.turn_number for beat in stage.table.history.recap().beats] == [1, 2]
    assert "第 2 回合：Alexandra +蓝" in one.tap("recap").text
