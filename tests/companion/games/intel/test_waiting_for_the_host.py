"""A phoneless player's third black, entered while no host is there to confirm it."""

import pytest

from companion import seating
from rules.intel import commands as fs
from tests.support.scenes import HOST, Stage

pytestmark = pytest.mark.slow


@pytest.fixture
def stage(local, monkeypatch):
    stage = Stage(local, monkeypatch)
    stage.set("fengsheng", [fs.RecordIntel(seat="s4", intel="black")] * 2, phones=[stage.third])
    local.run(seating.free_seat, stage.table, HOST, "s4")
    assert not stage.third.tap("seat-s4", "black").find("fs.pending.confirm_death")
    return stage


def test_they_confirm_it_on_a_borrowed_screen(stage):
    phone = stage.third.tap("notice", "lend-s4").see("请核对真牌").tap("fs.pending.confirm_death")
    assert not stage.state.player("s4").alive
    assert "请核对真牌" not in phone.text and phone.tap("loan.give_back").find("take-red")


def test_its_author_confirms_it_once_they_are_a_host(stage):
    stage.local.run(seating.set_host, stage.table, HOST, stage.table.roster.holder("s3"), True)
    stage.other.enter(stage.other.route)
    stage.third.tap("fs.pending.confirm_death")
    assert not stage.state.player("s4").alive
