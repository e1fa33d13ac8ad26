"""A card is scanned off a real screen, and read on a phone that has nothing else of the app."""

import time
from contextlib import closing

import zxingcpp
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from companion.text import Text
from companion.ui.passing import card_link
from tests.support.browser import Phone, profile_on_disk
from tests.support.held_card import assert_creeps
from tests.support.one_device import HOST, start_pass, wordy_house

ZH = Text("zh")


def as_photographed(picture):
    """Askew, a little out of focus, and with no more pixels than a camera's preview."""
    tilted = picture.convert("L").rotate(9, Image.Resampling.BICUBIC, expand=True, fillcolor=20)
    return tilted.filter(ImageFilter.GaussianBlur(1.5)).resize((540, 540 * tilted.height // tilted.width))


def held(page):
    page.dispatch_event("#hold", "touchstart")
    words = page.inner_text("#secret")
    assert page.evaluate("secret.scrollHeight <= secret.clientHeight")
    page.dispatch_event("#hold", "touchend")
    assert page.evaluate("secret.hidden && !secret.textContent")
    return words


def link(local, *lines, language="zh", name="甲", age=0, room=600):
    fields = [language, "风声再临", name, str(int(time.time() - age)), *lines]
    return f"{local.direct}/card#{card_link.fragment(fields, room)}"


def test_a_player_chooses_looks_and_takes_the_card_away(local, monkeypatch, phone):
    local.run(local.hall.set_house, local.table, HOST, wordy_house(300))  # so the code is at its densest
    start_pass(local, monkeypatch)
    shared = phone(device_scale_factor=2).open(f"{local.direct}/h/{local.code}/{local.table.roster.host_key}")
    identity = shared.tap("pass.i_am", "福尔摩斯").identity()
    assert identity == local.table.history.state.player("s1").identity
    address = shared.tap("pass.take_away").scan()
    assert [code.text for code in zxingcpp.read_barcodes(as_photographed(shared.picture()))] == [address]
    shared.page.evaluate("dispatchEvent(new Event('blur'))")
    assert not zxingcpp.read_barcodes(shared.see("我是 甲").picture())

    own, asked = phone().page, []
    own.on("request", lambda request: asked.append(request.url.removeprefix(local.direct)))
    own.goto(address.replace("127.0.0.1", "table.test"))
    assert [each.rpartition("/card")[2] for each in asked] == ["", "/", ".js"]
    assert own.url.endswith("/card/") and "风声再临" in own.inner_text("main")
    holmes = local.table.history.state.box.character("holmes")
    wanted = [ZH.term(identity), holmes.name.zh, holmes.skills[0].text.zh, holmes.mission.text.zh]
    assert not [words for words in wanted if words in own.content()]
    own.reload()
    assert all(words in held(own) for words in wanted)
    assert own.evaluate("history.length") == 2  # the blank tab's entry, and the card's
    own.go_back()
    assert "#" not in own.url


def test_a_card_that_is_too_long_creeps_to_its_end_and_starts_again_at_the_top(local, phone):
    page = phone().page
    page.clock.install()
    page.goto(link(local, "身份", "短", "角色", "技能\n" * 40))
    assert_creeps(page, "touchstart", "touchend")


def test_the_card_page_keeps_text_as_text_and_says_when_a_link_is_damaged_or_old(local, phone):
    page, name = phone().page, "<b>$&😀𠮷</b>"
    page.goto(link(local, "Your identity", "<img src=x> It's A-1: {time}\né", language="en", name=name))
    assert page.inner_text("#player") == name and page.inner_text("#hold") == "Hold to see"
    assert held(page) == "Your identity\n<img src=x> It's A-1: {time}\né" and page.is_hidden("#trouble")

    good = link(local, "身份", "目标").replace("/card#", "/card/#")
    for damaged in (
        good[:-1],
        good[:-40] + str(9 - int(good[-40])) + good[-39:],
        f"{local.direct}/card/#%zz",
    ):
        page.goto(f"{good}?from=chat")
        expect(page.locator("#hold")).to_be_visible()
        page.goto(damaged)
        expect(page.locator("#trouble")).to_have_text(ZH("card_page.damaged"))
        assert page.is_hidden("#hold") and "#" not in page.url

    long = ["身份", "目标", "角色", "\n".join(["技" * 300] * 5 + ["任务：赢"])]
    page.goto(link(local, *long, age=4 * 3600, room=card_link.room_for([long])))
    assert page.inner_text("#trouble") == ZH("card_page.old") and held(page).endswith("技…\n任务：赢")

    empty = phone(locale="zh-HK").page
    empty.goto(f"{local.direct}/card")
    assert empty.inner_text("#trouble") == Text("zh-Hant")("card_page.empty") != ZH("card_page.empty")


def test_a_card_outlasts_its_tab_and_its_browser_until_it_is_replaced_thrown_away_or_old(
    local, browser, tmp_path
):
    profile, address = profile_on_disk(browser.browser_type, tmp_path / "profile"), f"{local.direct}/card/"
    with closing(Phone(profile)) as own:
        own.page.goto(link(local, "身份", "第一局"))
        assert own.page.inner_text("#keep") == ZH("card_page.kept")
    with closing(Phone(profile)) as own:
        first, second = own.page, own.context.new_page()
        first.goto(address)
        assert "第一局" in held(first)
        second.goto(link(local, "身份", "坏了")[:-1])
        assert second.inner_text("#trouble") == ZH("card_page.damaged") and "第一局" in held(first)
        second.goto(link(local, "身份", "第二局", name="乙"))
        second.close()
        expect(first.locator("#player")).to_have_text("乙")
        assert "第二局" in held(first)

        first.get_by_role("button", name=ZH("card_page.throw_away")).click()
        assert first.inner_text("#trouble") == ZH("card_page.empty") and not first.evaluate(
            "localStorage.length"
        )

        first.clock.install()
        first.goto(link(local, "身份", "第三局"))
        first.clock.fast_forward("11:00:00")
        assert "第三局" in held(first)
        first.clock.fast_forward("01:02:00")
        assert first.is_hidden("#hold") and not first.evaluate("localStorage.length")


def test_a_browser_that_stores_nothing_still_shows_the_card_and_says_to_keep_it_open(local, phone):
    page = phone().page
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError'); }")
    page.goto(link(local, "身份", "目标"))
    assert "目标" in held(page) and page.inner_text("#keep") == ZH("card_page.keep_open")
