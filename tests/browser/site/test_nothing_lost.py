"""One installed phone, in Chromium: killed, full, opened twice, backed up and updated."""

import gzip
import hashlib
import json
import random
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.house import file as house_file
from companion.text import Text
from tests.support.browser import Phone
from tests.support.engines import eventually
from tests.support.house_example import EXAMPLE
from tests.support.labels import Label
from tests.support.solo import Storage, Tab
from tests.support.static_site import FIRST_START_SECONDS, HAS_FONTS, FileHost, put_database

ZH = Text("zh")
FORMAT_1 = Path(__file__).parents[2] / "data" / "format-1.sqlite3"
PLUS = Label("sl.up", name="玩家1", counter="神灵")
GOD = re.compile(r"玩家1、神灵 (\d+)")
VERSION = "() => JSON.parse(settings.textContent).version"
AS_SAFARI_TAB = """navigator.standalone = false;
navigator.storage.persist = async () => true;"""
IS_FULL = """new BrowserStorage(Install.scope)
    .transact("readwrite", (blocks, facts) => facts.put("x", "probe")).then(() => false, () => true)"""
# Taps without waiting, and reports each count as soon as it reaches the page.
TAP_AND_REPORT = """(button) => {
    const { receive } = Link;
    Link.receive = (frame) => {
        if (typeof frame !== "string") console.log(new TextDecoder().decode(frame));
        receive(frame);
    };
    let taps = 0;
    setInterval(() => taps++ < 3 && button.click(), 40);
}"""


@pytest.fixture(scope="module")
def installed(browser, site, tmp_path_factory):
    """The first download is cut short, and goes on by itself."""
    folder = shutil.copytree(site, tmp_path_factory.mktemp("host") / "site")
    release = json.loads((folder / "release.json").read_text(encoding="utf-8"))
    paths = {file["name"]: f"files/{file['digest']}.bin" for file in release["files"]}
    with FileHost(folder) as host:
        phone, asked = Phone(browser, timezone_id="Asia/Shanghai"), []
        phone.context.on("request", lambda request: asked.append(request.url))
        phone.context.add_init_script(AS_SAFARI_TAB)
        host.withheld = {paths["app.tar"]}
        phone.page.goto(host.link)
        expect(phone.page.get_by_role("status")).to_have_text(ZH("site.no_network"))
        host.withheld = set()
        phone.ready(FIRST_START_SECONDS)
        assert host.asked.count(paths["libraries.tar"]) == 1
        eventually(lambda: phone.page.evaluate(HAS_FONTS), "the optional fonts")
        host.stop()
        yield phone, host
        phone.close()
    assert all(url.removeprefix("blob:").startswith(host.origin) for url in asked)


@pytest.fixture
def link(installed):
    return installed[1].link


@pytest.fixture
def phone(installed, link, tmp_path):
    """With no network, counting 神灵战歌. A start is slow, so a game that is on the screen goes on."""
    phone = installed[0]
    if phone.button(PLUS).count():
        return phone
    tab = Tab(tmp_path / "made", Storage())
    tab.count().kill()
    put_database(phone.page, tab.storage.image)
    return reopened(phone, link)


def reopened(phone, link):
    for page in phone.context.pages:
        page.close()
    phone.page = phone.context.new_page()
    return phone.open(link)


def god(phone):
    return int(GOD.search(phone.see(GOD).text)[1])


def test_a_tab_killed_while_tapping_has_stored_all_that_it_showed(phone, link):
    chance = random.Random(12)
    for _ in range(2):
        before = god(phone)
        shown = [before]
        phone.page.on("console", lambda said, shown=shown: shown.extend(map(int, GOD.findall(said.text))))
        with phone.page.expect_console_message(lambda said: GOD.search(said.text)):
            phone.button(PLUS).evaluate(TAP_AND_REPORT)
        phone.page.wait_for_timeout(chance.uniform(0, 80))
        stored = god(reopened(phone, link))
        assert before < max(shown) <= stored <= before + 3


def test_a_second_tab_takes_over_and_the_first_can_write_nothing(phone, link):
    first, before = phone.page, god(phone)
    phone.page = phone.context.new_page()
    phone.open(link)
    expect(first.get_by_role("status")).to_have_text(ZH("site.elsewhere"))
    # As a tab that was frozen, and never heard of the newer one.
    phone.page.evaluate("new BrowserStorage(Install.scope, 'newer').claim()")
    phone.button(PLUS).dispatch_event("click")
    expect(phone.page.get_by_role("status")).to_have_text(ZH("site.elsewhere"))
    phone.page.get_by_role("button", name=ZH("site.again")).click()
    assert god(phone.ready()) == before


def test_full_storage_refuses_the_step_and_says_so(phone, link, installed):
    before, tools = god(phone), phone.context.new_cdp_session(phone.page)
    memory = "new URL(`v/${JSON.parse(settings.textContent).version}/memory`, Install.scope)"
    phone.page.evaluate(
        f"caches.match({memory}).then(async (kept) => void (window.kept = await kept.bytes()))"
    )
    tools.send("Storage.overrideQuotaForOrigin", {"origin": installed[1].origin, "quotaSize": 1})
    eventually(lambda: phone.page.evaluate(IS_FULL), "Chromium to look at its quota again")
    assert god(phone.tap(PLUS).see(ZH("solo.full"))) == before
    tools.send("Storage.overrideQuotaForOrigin", {"origin": installed[1].origin})
    assert god(phone.tap(PLUS).see(f"神灵 {before + 1}")) == before + 1
    # The app gave up its quick start to make room, and the other tests want it back.
    cache = "`${Install.scope} v/${JSON.parse(settings.textContent).version}`"
    phone.page.evaluate(f"caches.open({cache}).then((cache) => cache.put({memory}, new Response(kept)))")


def test_a_backup_and_house_rules_go_out_and_in_as_files(phone, tmp_path):
    count = god(phone)
    phone.tap("menu.title", "house.title")
    with phone.page.expect_download() as saving:
        phone.tap("house.export")
    assert house_file.from_toml(saving.value.path().read_bytes()) == house_file.from_toml(EXAMPLE.encode())
    phone.tap("house.import", "house.upload.submit")
    rules = {
        "name": "规定.toml",
        "mimeType": "text/plain",
        "buffer": "# 没有改动\nformat = 1".encode("utf-8-sig"),
    }
    phone.page.locator("#picked").set_input_files(rules)
    phone.see(ZH("house.upload.done")).tap("back", "back", "menu.home").see(ZH("solo.add_to_home"))
    phone.tap("solo.more").see(ZH("backup.lasting"), ZH("solo.fonts_kept"))

    with phone.page.expect_download() as saving:
        phone.tap("backup.save")
    laptop = Tab(tmp_path / "laptop", Storage(saving.value.path().read_bytes()))
    laptop.see(f"玩家1、神灵 {count}").kill()

    phone.tap("backup.restore").page.locator("#picked").set_input_files(FORMAT_1)
    phone.see(ZH("backup.new.games", count=2), ZH("backup.game.which"))
    phone.tap("backup.theirs", "backup.add").see(ZH("backup.restored"))
    phone.tap("backup.go_on").see("小美😀 得到黑情报")


def test_a_browser_that_refuses_storage_is_told_before_anything_is_fetched(browser, host):
    phone = Phone(browser, locale="en-GB")
    phone.context.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    phone.page.goto(host.link)
    expect(phone.page.get_by_role("status")).to_have_text(Text("en")("site.no_storage"))
    phone.close()
    assert not [name for name in host.asked if name.startswith("files/")]


@pytest.mark.parametrize("renderer", ["skwasm", "canvaskit"])
def test_the_first_download_is_within_its_limit(site, renderer):
    files = json.loads((site / "release.json").read_text(encoding="utf-8"))["files"]
    fetched = sum(file["size"] for file in files if file["renderer"] in (None, renderer))
    assert fetched + (site / "index.html").stat().st_size < 15.5e6


def publish_anew(folder):
    """Another version, which differs in its page alone. Gives its name, and its one new file."""
    release = json.loads((folder / "release.json").read_text(encoding="utf-8"))
    page = (folder / "index.html").read_bytes().replace(release["version"].encode(), b"next")
    digest = hashlib.sha256(page).hexdigest()[:20]
    next(file for file in release["files"] if file["name"] == "index.html")["digest"] = digest
    (folder / "files" / f"{digest}.bin").write_bytes(gzip.compress(page))
    (folder / "index.html").write_bytes(page)
    (folder / "release.json").write_text(json.dumps(release | {"version": "next"}), encoding="utf-8")
    return "next", f"files/{digest}.bin"


def test_a_new_version_waits_for_the_game_and_is_taken_whole(phone, link, installed):
    host, old = installed[1], phone.page.evaluate(VERSION)
    new, changed = publish_anew(host.folder)
    phone.tap(PLUS)
    host.asked.clear()
    host.start()
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    eventually(lambda: phone.page.evaluate("Install.pointer('latest')") == new, "the new version")
    host.stop()
    assert [name for name in host.asked if name.startswith("files/")] == [changed]
    assert reopened(phone, link).page.evaluate(VERSION) == old

    phone.tap("menu.title", "menu.abandon", "ok", "menu.title", "menu.home")
    with phone.page.expect_worker() as starting:
        phone.button("solo.update").dispatch_event("click")
    assert f"/v/{new}/" in starting.value.url and phone.page.evaluate(VERSION) == new
    assert not [name for name in phone.page.evaluate("caches.keys()") if old in name]


def test_a_browser_that_never_installs_the_worker_says_what_to_do(browser, host):
    phone = Phone(browser)
    phone.context.add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")
    phone.page.goto(host.link)
    expect(phone.page.get_by_role("status")).to_have_text(ZH("site.stuck"), timeout=60_000)
    phone.close()
