"""A whole evening on one phone, with the file host stopped after the first load."""

import re

import pytest

from companion.text import Text
from tests.support.browser import Phone, chromium
from tests.support.engines import WebKit, eventually
from tests.support.labels import Label
from tests.support.static_site import FIRST_START_SECONDS, HAS_FONTS, worker_memory

ZH = Text("zh")
PLAYERS = {"喆堃": "老鬼", "陳曉東": "六姐", "小美": "柒佰", "Bo": "闪灵", "老王": "福尔摩斯"}
# Leaving a page while it registers one can stop WebKit from ever installing it.
HAS_WORKER = "navigator.serviceWorker.ready.then(() => { window.hasWorker = true; }) && window.hasWorker"
HAS_SNAPSHOT = """caches.match(`${Install.scope}v/${JSON.parse(settings.textContent).version}/memory`)
    .then((kept) => { window.hasSnapshot = Boolean(kept); }) && window.hasSnapshot"""
AS_IPAD = 'Object.defineProperty(navigator, "maxTouchPoints", { value: 5 })'
HOLD_CARD = "(hold.dispatchEvent(new Event('touchstart')), secret.innerText)"


class ChromiumTabs(Phone):
    def goto(self, link):
        self.page.goto(link)

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def close_tab(self):
        self.page.close()
        self.page = self.context.new_page()


@pytest.fixture(params=["Chromium", "WebKit"])
def phone(request, host, tmp_path):
    if request.param == "WebKit":
        with WebKit(host, tmp_path) as webkit:
            assert "iPhone" in webkit.evaluate("navigator.userAgent")
            yield webkit
    else:
        with chromium() as browser:
            tablet = ChromiumTabs(browser)
            tablet.context.add_init_script(AS_IPAD)
            yield tablet


def look(phone):
    phone.press("fs.hold")
    held = phone.see("你的身份").text
    phone.release()
    phone.not_see("你的身份")
    goals = {"underground": "三张红色情报，你们", "bureau": "三张蓝色情报，你们", "drifter": "不属于任何一方"}
    return next(identity for identity, goal in goals.items() if goal in held)


def check_worker_and_storage(page):
    """Only Chromium tells these."""
    assert page.workers[0].evaluate("navigator.maxTouchPoints") == 5
    held, heap = worker_memory(page)
    assert held < 1.5 * heap, "a copy of Python's memory is still held"
    said = int(re.search(r"STORED_MEGABYTES = (\d+)", page.content())[1]) * 1e6
    assert 0.85 * said < page.evaluate("navigator.storage.estimate()")["usage"] <= said


def test_deal_take_away_track_to_a_win_and_look_up(phone, host):
    phone.goto(f"{host.link}card/")
    eventually(lambda: phone.evaluate(HAS_WORKER), "the card's service worker")
    phone.evaluate(f"""localStorage.setItem("companion {host.link}", '{{"lang": "zh"}}')""")
    phone.goto(host.link)
    phone.ready(patience=FIRST_START_SECONDS)
    eventually(lambda: phone.evaluate(HAS_FONTS), "the optional fonts")
    host.stop()
    assert all((host.folder / name).exists() for name in host.asked if name != "/favicon.ico")

    phone.tap(re.compile(f"^{ZH.term('fengsheng')}"), "names.type").type(" ".join(PLAYERS))
    phone.tap("ok", "lobby.start", "fs.options.sends_any")
    identities, cards = {}, {}
    for name, character in PLAYERS.items():
        phone.tap(Label("pass.i_am", name=name), re.compile(f"^{character}"))
        identities[name] = look(phone)
        if len(cards) < 2:
            cards[name] = phone.tap("pass.take_away").scan()
        phone.tap("pass.on" if len(identities) < len(PLAYERS) else "pass.last")
    assert sorted(identities.values()) == ["bureau", "bureau", "drifter", "underground", "underground"]

    winner = next(name for name, identity in identities.items() if identity == "underground")
    # From the start of the label, since the undo button names the last entry in the same words.
    red = Label("fs.record.gain", intel="red").pattern("zh")
    gain_red = re.compile(f"^{winner}[、,]"), re.compile(f"^{red}")
    phone.tap(*gain_red, *gain_red).see("2 红 0 蓝 0 黑")
    eventually(lambda: phone.evaluate(HAS_SNAPSHOT), "the copy of Python's memory")
    if isinstance(phone, ChromiumTabs):
        check_worker_and_storage(phone.page)
    phone.close_tab()
    for name, link in cards.items():
        assert link.startswith(f"{host.link}card/#")
        phone.goto(link)
        card = eventually(lambda: phone.evaluate(HOLD_CARD), "the card")
        assert ZH.term(identities[name]) in card and PLAYERS[name] in card
        phone.close_tab()

    phone.goto(host.link)
    phone.ready().see("2 红 0 蓝 0 黑")
    phone.tap("lookup.title").type("小美的回合，老王节获，Bo识破，小美又识破").see("情报归老王")
    phone.tap(re.compile("^清空$"), re.compile("^返回$"), *gain_red).see("请核对真牌")
    phone.tap(re.compile(f"^{ZH('fs.pending.confirm')}$"), "fs.open_all").see("潜伏战线胜利")
    phone.tap("lookup.title").type("鎖了還能被 jiehuo 嗎").see("锁定了也能被截获")
    if isinstance(phone, ChromiumTabs):
        check_worker_and_storage(phone.page)


def test_the_site_carries_the_licences_of_its_fonts(site):
    notice = (site / "fonts" / "NOTICE.txt").read_text(encoding="utf-8")
    licences = [
        (site / "fonts" / name).read_text(encoding="utf-8") for name in re.findall(r"see (\S+txt)", notice)
    ]
    assert (
        "Material Icons" in notice and "Apache License" in licences[0] and "Open Font License" in licences[1]
    )
