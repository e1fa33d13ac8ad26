"""The simple page in a browser with no WebGL."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import when_loaded
from tests.support.held_card import assert_creeps

NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"


@pytest.fixture
def wechat(phone):
    made = phone()
    made.context.add_init_script(NO_WEBGL)
    return made


@pytest.fixture
def page(server, wechat, wire):
    """At the moment of choosing a character."""
    wechat.page.clock.install()
    wechat.knock(server.join_link, "微信").page.wait_for_url("**/simple")
    for name in "甲乙":
        wire().sit(server.code, name)
    wire().open(server.host_path).tap("lobby.start", "fs.options.sends_any")
    when_loaded(wechat.page.locator("#choose"))
    return wechat.page


def test_a_choice_is_made_on_purpose_kept_and_not_in_the_page_at_rest(page):
    choices, ok, tick = page.locator("#choice"), page.locator("#choices button"), page.locator("#different")
    page.get_by_role("button", name="选角色").click()
    ok.click()
    assert choices.evaluate("list => list.validity.valueMissing")

    (second,) = choices.select_option(index=2)
    name = choices.locator("option:checked").inner_text()
    tick.check()
    ok.click()
    when_loaded(page.get_by_text("已选好"))
    assert name not in page.content() and second not in page.content() and not tick.is_checked()

    page.get_by_role("button", name="查看或改选").click()
    expect(choices).to_have_value(second)
    assert tick.is_checked()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert name not in page.content() and not tick.is_checked()


def test_a_touch_keeps_the_list_open(page):
    choices = page.locator("#choice")
    page.locator("#choose").click()
    expect(choices).to_be_visible()
    for _ in range(2):
        page.clock.fast_forward(80_000)
        assert choices.is_visible()
        page.locator("h1").click()
    page.clock.fast_forward(121_000)
    assert choices.is_hidden() and not choices.locator("option").count()


def test_a_card_that_is_too_long_creeps_to_its_end_and_starts_again_at_the_top(page):
    lines = [["身份", "短"], ["角色", "技能\n" * 40]]
    page.route("**/secret", lambda route: route.fulfill(json={"lines": lines}))
    assert_creeps(page, "pointerdown", "pointerup")


def test_a_hold_with_the_network_down_says_so(page, server):
    message = page.get_by_text("连不上牌桌")
    with server.frozen():
        page.locator("#hold").hover()
        page.mouse.down()
        page.clock.fast_forward(3000)
        assert message.is_visible()
        page.mouse.up()
    expect(message).to_be_hidden()
    assert not page.locator("#secret").inner_text()

    server.kill()
    page.locator("#choose").click()
    expect(message).to_be_visible()


def test_a_table_opened_with_no_webgl_gets_a_seat_and_a_host_who_can_start(server, wechat, wire):
    page = wechat.page
    page.goto(server.origin)
    page.locator("form[action='/tables'] button").first.click()
    page.get_by_role("button", name="换个浏览器当房主").click()
    link = wechat.scan()
    assert link == page.locator(".link").inner_text()
    host = wire().open(link.removeprefix(server.origin))

    page.get_by_role("link", name="返回").click()
    page.get_by_role("link", name="入座").click()
    page.get_by_role("textbox").fill("微信")
    page.get_by_role("button", name="入座").click()
    for name in "甲乙":
        wire().sit(host.route.removeprefix("/t/"), name)
    host.see("微信").tap("lobby.start", "fs.options.sends_any")
    expect(page.get_by_role("button", name="选角色")).to_be_visible()
