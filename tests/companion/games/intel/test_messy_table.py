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
    def as_shao_xiu(state):
        return [c.CorrectCharacter(seat=owner, character="shao_xiu")]

    stage.set("diezhan", [as_shao_xiu]).one.tap("fs.pending.confirm")
    for _ in range(3):
        stage.local.run(stage.take, c.RecordIntel(seat="s2", intel="black"))
    assert ("绵里藏针" in stage.one.tap("skill-first").text) == is_offered
