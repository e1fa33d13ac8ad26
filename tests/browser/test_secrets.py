import itertools
import json
import re

import pytest
from PIL import ImageStat
from playwright.sync_api import expect

from tests.support.engines import eventually
from tests.support.games import deal, record
from tests.support.local import Local
from tests.support.stopped_clock import StoppedClock

# Identity cards are ordered by these: 潜伏战线 twice, 军情处 twice, 打酱油的.
WORLDS = [
    {"draws": (0, 1, 2, 3, 4), "hidden": ["老鬼", "译电员"], "marks": False},
    {"draws": (0, 4, 3, 2, 1), "hidden": ["黄雀", "浮萍"], "marks": True},
]


def scribble(writer, seat, identity):
    """Everything that can be done in a notebook."""
    writer.tap("skills", "notebook", f"mark-{seat}-{identity}", f"about-{seat}", "probe", identity, "spoke")
    writer.tap("aside-1", "words").type("可疑").tap("确定").see("可疑")
    writer.tap("back", "notebook-more", "pass-on", "back", "cover")


def overhear(app, guest, world, monkeypatch):
    """Everything that one phone and the table screen are sent, in a game that is the same in public."""
    monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: world["draws"] * 30)
    StoppedClock(app, monkeypatch)  # or a toast might fade, or a tap be doubted, in the slower run alone
    heard, responses = [], []
    guest.page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    guest.page.on("response", responses.append)
    host = app.host()
    guest.sit(f"{app.direct}/j/{app.code}", "我")
    others = []
    for name in "甲乙丙丁":
        others.append(app.wire().sit(app.code, name))
        guest.see(f"{name} 入座")
    # Arrivals may share a frame, so the comparison starts from a fresh session.
    heard.clear()
    host.signals.clear()
    host.enter(host.route).frames.clear()
    guest.page.reload()
    guest.ready()
    del heard[: next(i for i in reversed(range(len(heard))) if heard[i][:3] == b"\x00\x92\x01")]

    def step(actor, *taps):
        for tap in taps:
            actor.tap(tap)
            guest.page.wait_for_timeout(60)

    step(host, "游戏设置", "甲", "完成", "开始游戏", "几份都行")
    if world["marks"]:
        step(others[0], "choose", "我的牌写得不一样", "back")
    for player, character in zip(others, [*world["hidden"], "六姐", "柒佰"], strict=True):
        step(player, "choose", character)
    guest.tap("fs.choose.title", "老枪")
    host.see("5 / 5")
    step(host, "发身份")
    identities = [guest.identity(), *(each.identity() for each in others)]
    for each in others:
        step(each, "档案", "盖上")
    if world["marks"]:
        scribble(others[0], "s1", "bureau")
        scribble(others[2], "s3", "drifter")
    guest.tap("档案", "笔记本", "怀疑 甲 是军情处").see("已选").tap("盖上")
    step(others[1], "seat-s1", "blue")
    for colour in ("red", "red", "red"):
        step(others[1], "seat-s2", colour)
    step(host, "记错了")
    step(others[0], "menu", "逐牌引导", "play", "乙", "锁定", "甲", "本桌允许", *["pass"] * 5)
    guest.see("扣着的角色").tap("fs.ask.open", "back", "fs.skills", "fs.cover")
    step(host, "undo")
    guest.see("撤销：")
    pages = [
        guest.context.request.get(f"{app.direct}/t/{app.code}{path}").body()
        for path in ("", "/simple", "/simple/stage")
    ]
    pages.append(guest.context.request.post(f"{app.direct}/t/{app.code}/simple/secret").body())
    fetched = {each.url.removeprefix(app.direct) for each in responses if each.url.startswith("http")}
    frames = [frame for frame in heard if frame != '{"pong": true}']
    table = host.sync().frames, host.signals
    assert '"glow"' in str(frames) and '"fly"' in json.dumps(host.signals)
    return identities, {"frames": frames, "table": table, "pages": pages, "fetched": fetched}


def test_real_traffic_is_the_same_whatever_the_others_hold(phone, runtime, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "companion.web.network.Addresses.link",
        lambda self, path: f"http://127.0.0.1{'' if path else f':{self.port}'}{path}",
    )
    runs = []
    for number, world in enumerate(WORLDS):
        letters = itertools.cycle("SAME2")
        monkeypatch.setattr("secrets.choice", lambda _, letters=letters: next(letters))
        (folder := tmp_path / str(number)).mkdir()
        app, guest = Local(folder, runtime), phone()
        try:
            runs.append(overhear(app, guest, world, monkeypatch))
        finally:
            guest.page.close()
            app.stop()
    (identities, first), (other_identities, second) = runs
    assert identities[0] == other_identities[0] and identities[1:] != other_identities[1:]
    assert len(first["frames"]) > 20 and "老枪".encode() in b"".join(
        f for f in first["frames"] if isinstance(f, bytes)
    )
    assert first == second


@pytest.fixture
def player(server, phone, wire):
    host, guest = wire().open(server.host_path), phone()
    guest.page.clock.install()
    players = [guest.sit(server.join_link, "我"), *(wire().sit(server.code, name) for name in "甲乙")]
    deal(host, players, ["老鬼", "六姐", "柒佰"])
    record(host, "甲", "red")
    return guest.see("甲 得到红情报")


def shows_paper(phone):
    return ImageStat.Stat(phone.picture().convert("L").crop((60, 170, 300, 330))).mean[0] > 150


def test_a_secret_is_covered_on_release_blur_sleep_and_a_dead_connection(player, server):
    cover = player.page.locator("#cover")
    secret = re.compile("你的身份|老鬼|就计")
    assert not secret.search(player.text) and not shows_paper(player)

    for leave in (player.release, lambda: player.page.evaluate("dispatchEvent(new Event('blur'))")):
        player.press("fs.hold")
        eventually(lambda: shows_paper(player.see("你的身份")), "the card to be painted")
        leave()
        expect(cover).to_be_hidden()
        assert not shows_paper(player.not_see("你的身份"))
        player.release()

    # A scripted click straight after a real release is lost.
    player.page.wait_for_timeout(300)
    player.tap("fs.skills").see("就计")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.not_see("就计").tap("fs.skills").see("就计")
    player.page.clock.fast_forward(26_000)
    player.not_see("就计")

    player.press("fs.hold")
    player.see("你的身份")
    with server.frozen():
        player.release()
        assert cover.is_visible() and not shows_paper(player)
        assert player.page.locator("flutter-view").get_attribute("aria-hidden") == "true"
        expect(player.page.get_by_text("正在重连")).to_be_visible()
    expect(cover).to_be_hidden()
    assert not shows_paper(player) and not secret.search(player.text)
