"""Other phones than a Chinese Android: their glyphs, their browsers, and a proxy in between."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import AS_IPHONE, when_loaded
from tests.support.engines import eventually
from tests.support.games import COLOUR, deal, record
from tests.support.relay import Relay
from tests.support.server import Server, free_port

WECHAT = "Mozilla/5.0 (Linux; Android 13) AppleWebKit/537.36 Chrome/116.0 Mobile MicroMessenger/8.0.47"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile Safari/604.1"
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"
HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


@pytest.mark.parametrize("locale", ["zh-CN", "zh-TW", "en-US"])
def test_every_character_of_a_name_is_drawn_with_a_glyph_of_its_own(server, phone, wire, locale):
    """A missing glyph is drawn as nothing, or as a narrow box."""
    names = list("喆堃陳曉東😀🐱")
    for name in names:
        wire().sit(server.code, name)
    guest = phone(locale=locale).sit(server.join_link, "me")
    # Their fonts are asked for only once the names are drawn, which may be after the network has been idle.
    eventually(lambda: len(glyphs(guest, names)) == len(names), "a glyph for each name")


def glyphs(guest, names):
    """The different shapes that these seats show, leaving out any that is blank or a box."""
    screen, inks = guest.picture().convert("L"), set()
    for name in names:
        box = guest.button(name, exact=True).bounding_box()
        seat = screen.crop(
            (box["x"] + 10, box["y"] + 10, box["x"] + box["width"] - 10, box["y"] + box["height"] - 10)
        )
        ink = seat.point(lambda light: 255 * (light > 110))
        left, top, right, bottom = ink.getbbox() or (0, 0, 0, 0)
        is_large = right - left > 11 and bottom - top > 6
        if is_large and ink.crop((left + 3, top + 3, right - 3, bottom - 3)).getbbox():
            inks.add(ink.crop(ink.getbbox()).tobytes())
    return inks


def test_a_phone_that_wakes_with_a_dead_socket_shows_the_present_with_no_tap(server, phone, wire):
    with Relay(server.port) as wifi:
        guest = phone().sit(f"http://table.test:{wifi.port}/j/{server.code}", "甲")
        wifi.silence()
        wire().sit(server.code, "乙")
        assert "乙" not in guest.text
        guest.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        guest.see("乙 入座").tap("menu.title").see("大字")


def hold(page):
    page.get_by_role("button", name="按住").hover()
    page.mouse.down()
    expect(page.locator("#secret")).to_be_visible()
    text = page.locator("#secret").inner_text()
    page.mouse.up()
    expect(page.locator("#secret")).to_be_empty()
    return text


def test_the_simple_pages_card_fits_a_small_screen_whole(server, phone, wire):
    host, wechat = wire().open(server.host_path), phone(size=(320, 240), locale="en-US")
    wechat.context.add_init_script(NO_WEBGL)
    wechat.knock(server.join_link, "微信").page.wait_for_url("**/simple")
    others = [wire().sit(server.code, name) for name in "甲乙"]
    host.tap("lobby.start", "fs.options.sends_any")
    when_loaded(wechat.page.locator("#choose")).click()
    wechat.page.get_by_role("combobox").select_option(index=1)
    with wechat.page.expect_navigation():
        wechat.page.locator("#choices button").click()
    for each in others:
        each.tap("fs.choose.title", "老鬼")
    host.tap("fs.choose.deal")
    expect(wechat.page.locator("#choose")).to_have_count(0)
    when_loaded(wechat.page.locator("#hold")).hover()
    wechat.page.mouse.down()
    expect(wechat.page.locator("#secret dd").last).to_be_in_viewport(ratio=1)


def win_for(host, recorder, name, identity):
    record(recorder, name, *[COLOUR[identity]] * 3)
    host.see("请核对真牌").tap("fs.pending.confirm", "fs.open_all")


def test_a_whole_game_with_wechat_and_an_iphone(server, phone, wire):
    host, other = wire().open(server.host_path), wire()
    iphone, wechat = phone(user_agent=IPHONE), phone(user_agent=WECHAT)
    iphone.context.add_init_script(AS_IPHONE)
    wechat.context.add_init_script(NO_WEBGL)
    fetched = {iphone: [], wechat: []}
    for each, urls in fetched.items():
        each.page.on("request", lambda request, urls=urls: urls.append(request.url))
    iphone.sit(server.join_link, "苹果")
    wechat.knock(server.join_link, "微信").page.get_by_text("这是简易页面").wait_for()
    other.sit(server.code, "安卓")
    assert any("canvaskit.wasm" in url for url in fetched[iphone])
    assert not any("skwasm" in url for url in fetched[iphone])
    assert not any(".wasm" in url for url in fetched[wechat])

    host.tap("lobby.start", "fs.options.sends_any")
    iphone.tap("fs.choose.title", "福尔摩斯")
    other.tap("fs.choose.title", "戴笠")
    when_loaded(wechat.page.get_by_role("button", name="选角色")).click()
    wechat.page.get_by_role("combobox").select_option(label="老鬼")
    wechat.page.get_by_role("button", name="确定").click()
    host.see("3 / 3").tap("fs.choose.deal")
    expect(wechat.page.locator("#choose")).to_have_count(0)
    assert "老鬼" not in when_loaded(wechat.page.locator("#hold")).page.content()
    secret = hold(wechat.page)
    identities = {"苹果": iphone.identity(), "安卓": other.identity()}
    (own,) = {"underground", "bureau", "drifter"} - set(identities.values())
    assert (
        "老鬼" in secret
        and {"underground": "潜伏战线", "bureau": "军情处", "drifter": "打酱油的"}[own] in secret
    )

    winner = next(name for name, identity in {**identities, "微信": own}.items() if identity == "bureau")
    win_for(host, iphone, winner, "bureau")
    iphone.see("军情处胜利")

    wechat.page.get_by_role("button", name="换到别的浏览器").click()
    wechat.page.get_by_text("在浏览器打开").wait_for()
    safari = phone()
    safari.knock(wechat.page.url, "微信").ready().see("军情处胜利")
    iphone.see("微信 的座位换到了另一部手机")
    assert wechat.page.reload().status == 404


@pytest.fixture
def behind_nginx(tmp_path):
    """The set-up from the docs, word for word but for its ports and certificate."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if nginx is None and not os.environ.get("CI"):
        pytest.skip("needs nginx")
    port = free_port()
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=cards.test"]
    subprocess.run(
        ["openssl", *request, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    with Server(tmp_path, f"https://cards.test:{port}") as server:
        block = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.DOTALL)[1]
        for pattern, ours in {
            r"listen \[::\].*;": "",
            r"listen 443": f"listen 127.0.0.1:{port}",
            r"127.0.0.1:8650": f"127.0.0.1:{server.port}",
            r"cards.example.org;": "cards.test;",
            r"ssl_certificate .*;": f"ssl_certificate {certificate};",
            r"ssl_certificate_key .*;": f"ssl_certificate_key {key};",
        }.items():
            block = re.sub(pattern, ours, block)
        folders = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        settings = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        settings += f"http {{ access_log off; {folders} {block} }}"
        (tmp_path / "nginx.conf").write_text(settings, encoding="utf-8")
        proxy = subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"])
        eventually(lambda: socket.create_connection(("127.0.0.1", port)).close() is None, "nginx")
        yield server
        proxy.terminate()
        proxy.wait()


def test_a_whole_game_behind_nginx_with_tls(behind_nginx, phone):
    server = behind_nginx
    host, guest = phone(ignore_https_errors=True), phone(ignore_https_errors=True)
    guest.context.add_init_script("navigator.wakeLock.request = async (kind) => (window.keptAwake = kind)")
    assert host.open(server.host_link).scan() == server.join_link
    guest.sit(server.join_link, "甲")
    (cookie,) = guest.context.cookies()
    assert cookie["secure"] and cookie["httpOnly"]
    guest.page.wait_for_function("() => window.keptAwake === 'screen'")

    players = [guest, *(phone(ignore_https_errors=True).sit(server.join_link, name) for name in "乙丙")]
    deal(host, players, ["福尔摩斯", "戴笠", "情报处长"])
    winner = next(each for each in players if each.identity() == "underground")
    win_for(host, guest, winner.name, "underground")
    guest.see("潜伏战线胜利")
