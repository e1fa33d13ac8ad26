"""Entries that come late, twice or across each other, as they do at a real table."""

import time
from types import SimpleNamespace

import pytest

from rules.intel import commands as c
from tests.companion.games.intel.test_one_tap import every_box, sent, tap
from tests.support.scenes import Stage


@pytest.fixture
def stage(local, monkeypatch):
    return Stage(local, monkeypatch)


@pytest.mark.parametrize(("opened", "seconds", "key"), [([], 6, "take-red"), (["seat-s1"], 20, "red")])
def test_an_entry_that_may_have_crossed_anothers_asks_who_sent_it(stage, opened, seconds, key):
    one = stage.set("fengsheng", [], opened).one
    tap(stage, stage.other, *["close"] * len(opened), "take-blue")
    one.sync()
    stage.clock.wait(seconds)
    tap(stage, one, key, "sent-again")
    assert (sent(stage), stage.state.turn) == ([("s1", "s2", "blue"), ("s1", "s1", "red")], "s2")


def test_tapping_the_colour_again_to_be_sure_is_one_entry(stage):
    one = tap(stage, stage.set("fengsheng", []).one, "take-black")
    stage.clock.wait(6)
    tap(stage, one, "take-black", "echo-same")
    assert (sent(stage), stage.state.turn) == ([("s1", "s1", "black")], "s2")


@every_box
@pytest.mark.parametrize(
    ("seconds", "answer", "sender", "turn"),
    [(0, [], "s1", "s2"), (90, ["sent-same"], "s1", "s2"), (90, ["sent-later"], "s2", "s3")],
)
def test_intel_that_has_long_had_no_colour_may_not_be_the_one_that_its_seat_now_takes(
    stage, monkeypatch, game, seconds, answer, sender, turn
):
    def left(state):
        return [c.PutIntel(at="s1", method=next(iter(state.edition.methods)))]

    later = SimpleNamespace(time=lambda: time.time() + seconds)
    monkeypatch.setattr("companion.games.intel.screens.sheets.senders.time", later)
    one = tap(stage, stage.set(game, [left]).one, "take-red", *answer)
    assert (sent(stage), stage.state.turn) == ([(sender, "s1", "red")], turn)
    assert bool(one.find("fill-gap")) == (sender == "s2")


@pytest.mark.parametrize(("owner", "is_offered"), [("s3", True), ("s4", False)])
def test_a_senders_skill_is_offered_first_only_for_their_own_intel(stage, owner, is_offered):
    stage.set("diezhan", [c.CorrectCharacter(seat=owner, character="shao_xiu")]).one.tap("fs.pending.confirm")
    for _ in range(3):
        stage.local.run(stage.take, c.RecordIntel(seat="s2", intel="black"))
    assert ("绵里藏针" in stage.one.tap("skill-first").text) == is_offered


def test_a_skills_reminder_waits_behind_the_offer_to_fill_a_gap(stage):
    one = stage.set("fengsheng", [c.CorrectCharacter(seat="s4", character="dai_li")]).one.tap(
        "fs.pending.confirm"
    )
    for seat, sender in (("s2", "s1"), ("s4", "s3")):
        stage.local.run(stage.take, c.RecordIntel(seat=seat, intel="blue", sender=sender))
    assert not one.find("notice")
    assert one.tap("fill-gap", "none-sent").find("notice")


def test_a_seat_is_marked_as_one_from_winning_by_a_mission_that_has_been_shown(stage):
    one = stage.set("fengsheng", [c.CorrectCharacter(seat="s4", character="holmes")]).one.tap(
        "fs.pending.confirm"
    )
    stage.local.run(stage.take, c.Reveal(seat="s4"))
    for intel in ("red", "red", "blue", "blue"):
        stage.local.run(stage.take, c.RecordIntel(seat="s4", intel=intel))
    assert stage.state.player("s4").identity == "drifter" and "差一红" in one.text


@pytest.mark.parametrize("is_own", [True, False])
def test_whose_entry_a_seats_last_intel_was_outlasts_a_change_of_its_colour(stage, is_own):
    stage.set("fengsheng", [])
    wrong_colour = (stage.one, ["take-blue"]) if is_own else (stage.other, ["seat-s1", "blue"])
    for phone, keys in (
        (stage.other, ["seat-s1", "red"]),
        wrong_colour,
        (stage.other, ["seat-s1", "delivery-2", "red"]),
    ):
        phone.sync()
        stage.clock.wait(40)
        tap(stage, phone, *keys)
    stage.one.sync()
    stage.clock.wait(40)
    assert bool(tap(stage, stage.one, "take-red").find("echo-same")) != is_own
