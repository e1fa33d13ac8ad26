"""Six phones play each of the later boxes to a win."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.games import record
from tests.support.labels import Label

NAMES = ["喆堃", "陳曉東", "小美😀", "老王", "Alexandra", "阿杰"]


@pytest.fixture
def dealt(local, phone, monkeypatch):
    """Each faction's two seats, and then the third identity's. The first phone is the host and begins."""
    monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: tuple(range(128)))

    def deal(game, characters):
        phones = [phone() for _ in NAMES]
        for each, name in zip(phones, NAMES, strict=True):
            each.sit(f"{local.direct}/j/{local.code}", name)
        host = phones[0].open(f"{local.direct}/h/{local.code}/{local.table.roster.host_key}")
        host.tap("lobby.settings", "boxes.which", f"boxes.telltale.{game}", NAMES[0], "done", "lobby.start")
        for each, character in zip(phones, characters, strict=True):
            (each if each is host else each.tap("fs.choose.title")).tap(character, exact=True)
        host.see("6 / 6").tap("fs.choose.deal").see("身份已发")
        assert [each.identity() for each in phones[::2]] == ["underground", "bureau", "drifter"]
        return phones

    return deal


def seat_says(phone, name, words):
    expect(phone.seat(name)).to_have_accessible_name(re.compile(words))


def test_zailin_through_an_opening_skill_a_shared_kill_and_a_win_before_a_death(dealt):
    host, ally, victim, ghost, hitman, agent = phones = dealt(
        "zailin", ["老枪", "峨眉峰", "六姐", "老鬼", "职业杀手", "大美女"]
    )
    hitman.see("雇佣关系").tap("fs.use", victim.name).tap("fs.seen.look").see("军情").tap("fs.cover")
    seat_says(host, victim.name, "雇主")

    record(ally, victim.name, "black", "black", "black")
    victim.see("第三张黑").tap("fs.pending.sender").see("谁亲手造成的")
    victim.tap(hitman.name, "fs.pending.confirm", exact=True)
    seat_says(agent, victim.name, "死亡、军情")
    agent.see("有人因此完成任务吗")

    record(ally, agent.name, "black", "black", "red", "red", "black")
    agent.tap("fs.first.open", Label("fs.first.gain", intel="blue")).see("+蓝").tap("fs.first.add")
    host.see("先算技能：").tap(ghost.name, "fs.pending.confirm").see("阿杰 完成了任务")
    assert "潜伏" not in host.seat(ally.name).aria_snapshot()
    host.tap("fs.open_all")
    for each in phones:
        each.see("特工胜利")
    seat_says(ghost, agent.name, "3 黑、特工、胜")
    ghost.tap("evening.recap").see("谁是谁")


def test_diezhan_through_a_rescue_a_hidden_death_and_a_strangers_win(dealt):
    host, ally, victim, other, usurper, _ = phones = dealt(
        "diezhan", ["老鳖", "小九", "韩梅", "鬼脚", "端木静", "王魁"]
    )
    record(ally, victim.name, "black", "black", "black")
    victim.see("第三张黑", "小美😀 的回合").tap("fs.pending.confirm").see("小美😀 濒死")
    other.tap("dz.rescue.save", Label("dz.rescue.discard", intel="black")).see("得救了")
    seat_says(host, victim.name, "2 黑")

    ally.tap_seat(victim.name).tap("fs.record.two_colour", Label("fs.record.gain", intel="blue_black"))
    victim.tap("fs.pending.confirm").tap(Label("dz.rescue.pass", name=victim.name))
    host.see("老王 救不救").tap("dz.rescue.nobody").see("身份不公开")
    for each in phones:
        seat_says(each, victim.name, "角色未明、死亡$")
        assert not re.search("特工机关(?! 2、)|韩梅", each.text)

    record(ally, host.name, "red", "red", "red")
    host.tap("fs.pending.turn").tap(usurper.name, "fs.pending.confirm", exact=True)
    host.see("喆堃 集齐了三张红色情报")
    assert not re.search("神秘人(?! 2)", host.text)
    host.tap("fs.open_all")
    for each in phones:
        each.see("神秘人胜利")
    seat_says(victim, usurper.name, "神秘人、胜")
    seat_says(victim, host.name, "潜伏战线$")
    victim.tap("evening.recap").see("篡夺者")
