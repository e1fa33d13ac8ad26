import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.games import COLOUR, deal, record
from tests.support.labels import Label

NAMES = ["喆堃", "陳曉東", "小美😀", "老王", "<b>Bo</b>"]
CHARACTERS = ["老鬼", "福尔摩斯", "戴笠", "闪灵", "情报处长"]


def besides_the_split(screen):
    return screen.text.replace("潜伏战线 2、军情处 2、打酱油的 1", "")


def test_five_phones_from_the_qr_code_through_a_death_and_a_kill_to_a_rematch(server, phone):
    table, phones = phone(LAPTOP), [phone() for _ in NAMES]
    hosts = set()
    for each in (table, *phones):
        each.page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    link = table.open(server.host_link).scan()
    assert link == server.join_link
    assert not table.page.evaluate("isSecureContext")
    for each, name in zip(phones, NAMES, strict=True):
        each.knock(link, name)
    for each in phones:
        each.ready()
    table.see("已有 5 人")

    deal(table, phones, CHARACTERS)
    identities = {each: each.identity() for each in phones}
    assert sorted(identities.values()) == ["bureau", "bureau", "drifter", "underground", "underground"]
    assert not re.search("老鬼|闪灵|潜伏战线|军情处|打酱油", besides_the_split(table))
    victim = next(each for each in phones if identities[each] == "bureau")
    winner, ally = (each for each in phones if identities[each] == "underground")

    phones[0].tap("fs.your_turn", Label("fs.end_turn_of", name="喆堃"))
    table.see("轮到 陳曉東")
    record(ally, victim.name, "black", "black", "black")
    victim.see("请核对真牌")
    assert "军情处" not in besides_the_split(table)
    victim.tap("fs.pending.confirm_death")
    expect(table.seat(victim.name)).to_have_accessible_name(re.compile("死亡、军情处"))
    record(ally, winner.name, COLOUR["underground"])
    expect(table.seat(winner.name)).to_have_accessible_name(re.compile("1 红"))

    server.kill()
    for each in (table, *phones):
        expect(each.page.get_by_text("正在重连")).to_be_visible()
    server.start()
    for each in (table, *phones):
        expect(each.page.get_by_text("正在重连")).to_be_hidden()
        expect(each.seat(winner.name)).to_have_accessible_name(re.compile("1 红"))
    winner.page.reload()
    assert winner.ready().identity() == "underground"

    record(ally, winner.name, "red", "red")
    winner.tap("fs.pending.confirm", exact=True)
    table.see(f"{winner.name} 集齐了三张红色情报")
    assert "潜伏战线" not in table.seat(ally.name).aria_snapshot()
    table.tap("fs.open_all")
    for each in (table, victim):
        each.see("潜伏战线胜利")
        expect(each.seat(ally.name)).to_have_accessible_name(re.compile("潜伏战线、胜"))

    table.tap("evening.again")
    for each in phones:
        each.see("0 / 5 人选好")
    assert hosts - {""} == {urlsplit(server.origin).netloc}
