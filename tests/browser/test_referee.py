"""The rule text's three examples, on a phone, in Ask and in Guide."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.browser import Phone
from tests.support.games import deal
from tests.support.labels import Label
from tests.support.server import Server
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def seated(browser, tmp_path_factory):
    """It is 丁's turn, as 六姐. To her right sit 甲 (福尔摩斯), 乙 (老鬼, face down) and 丙 (柒佰)."""
    with Server(tmp_path_factory.mktemp("referee")) as server:
        host = Wire(server.direct).open(server.host_path)
        phones = [Phone(browser).sit(server.join_link, "丁"), Wire(server.direct).sit(server.code, "甲")]
        phones += [Phone(browser).sit(server.join_link, "乙"), Wire(server.direct).sit(server.code, "丙")]
        deal(host, phones, ["六姐", "福尔摩斯", "老鬼", "柒佰"])
        yield host, phones[0], phones[2]
        for each in (host, *phones):
            each.close()


@pytest.fixture
def table(seated):
    yield seated
    host, *phones = seated
    while host.find("undo"):
        host.tap("undo")
        if host.find("仍然撤销"):
            host.tap("log.undo_anyway")
    for each in phones:
        while each.button("back", exact=True).count():
            each.tap("back")


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


def play(phone, who, card, *target):
    phone.tap("fs.guide.play", who, card, *target, exact=True)


def test_ask_settles_the_counter_chain_in_seven_taps_and_applies_it(table):
    host, asker, other = table
    asker.tap("fs.ask.open", "甲", "截获", "乙", "识破", "丙", "识破", exact=True).see("情报归甲")
    assert in_order(asker.text, "甲 · 截获", "生效", "乙 · 识破", "被识破", "丙 · 识破", "生效")
    assert "截获" not in other.text

    asker.tap("fs.ask.share")
    other.see("情报归甲").tap("fs.ask.apply")
    expect(asker.seat("甲")).to_have_accessible_name(re.compile("情报在面前"))
    assert "裁定" in host.text


def test_ask_is_as_it_was_left_after_a_reload(table):
    _, asker, _ = table
    asker.tap("fs.ask.open", "甲", "截获", exact=True).see("情报归甲")
    asker.page.reload()
    asker.ready().see("情报归甲").tap("乙", "识破", exact=True).see("被识破")


def test_ask_orders_the_skills_that_a_probe_sets_off(table):
    _, asker, _ = table
    asker.tap("fs.ask.open", "丁", "试探", "乙", exact=True).see("拷问")
    assert "就计" not in asker.text
    asker.tap("乙", exact=True).tap("fs.pad.more", "fs.pad.character", "老鬼").see("就计")
    assert in_order(asker.text, "丁 的【拷问】", "甲 的【真相】", "乙 的【就计】")


def test_ask_lets_only_qibai_lock_in_another_turn(table):
    _, asker, _ = table
    asker.tap("fs.ask.open", "乙", "锁定", "甲", exact=True).see("乙 不能锁定")
    asker.tap("丙", "锁定", "乙", exact=True).see("敏锐").not_see("不能锁定")


def test_ask_works_with_no_table(table, phone):
    guest = phone(locale="en-US")
    guest.page.goto(table[1].page.url.partition("/t/")[0])
    guest.page.get_by_role("link", name="Ask the referee").click()
    guest.ready().tap("A", "Intercept", "B", "Counter", "C", "Counter", exact=True).see("A gets the intel")


def test_guide_plays_the_counter_chain_with_a_countdown_that_anyone_can_stop(table):
    host, driver, other = table
    driver.tap("menu.title", "fs.guide.on", "fs.guide.send", "term.direct", "丙")
    play(driver, "甲", "截获")
    other.see("乙 优先行动")
    with ThreadPoolExecutor() as pool:  # a busy browser may take the whole countdown to finish its tap
        stopping = pool.submit(lambda: host.see("等一下").tap("countdown.hold_on"))
        driver.tap("fs.guide.nobody")
        stopping.result()
    play(other, "乙", "识破")
    play(driver, "丙", "识破")
    other.see("丙 · 识破").tap("log.undo").not_see("丙 · 识破").tap("log.redo")
    driver.tap("fs.guide.nobody")
    other.see("在 甲 面前").tap(Label("fs.guide.decline", name="甲")).see("按规则不能这样").tap(
        "fs.accept_ruling", Label("fs.guide.accept", name="甲"), Label("fs.record.gain", intel="blue")
    )
    expect(driver.seat("甲")).to_have_accessible_name(re.compile("1 蓝"))


def test_guide_keeps_a_face_down_trigger_behind_its_cover(table):
    _, driver, ghost = table
    driver.tap("menu.title", "fs.guide.on")
    play(driver, "丁", "试探", "乙")
    driver.tap(
        *(Label("fs.guide.pass", name=name) for name in "甲乙丙丁"), re.compile("触发：.+ 的拷问、.+ 的真相")
    )
    assert in_order(driver.see("1. 丁【拷问】").text, "1. 丁【拷问】", "2. 甲【真相】", "请各自看一眼")
    assert "就计" not in driver.text + ghost.text
    driver.tap("close")

    ghost.tap("fs.skills").see("现在可用").tap(Label("fs.use_named", name="就计")).tap("fs.use", exact=True)
    expect(driver.seat("乙")).to_have_accessible_name(re.compile("老鬼"))


def test_guide_lets_qibai_lock_and_holds_the_locked_seat_to_it(table):
    _, driver, other = table
    driver.tap("menu.title", "fs.guide.on", "fs.guide.send", "term.cipher")
    play(driver, "乙", "锁定", "甲")
    driver.see("按规则不能这样").tap("fs.accept_ruling").tap("丙", "锁定", "甲", exact=True)
    other.see("敏锐").tap("fs.guide.nobody")
    expect(other.seat("甲")).to_have_accessible_name(re.compile("锁定"))
    other.tap(Label("fs.guide.decline", name="甲")).see("按规则不能这样").tap("fs.accept_ruling")
