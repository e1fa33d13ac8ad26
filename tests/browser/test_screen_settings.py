"""What the page itself does for Traditional Chinese, the timer and the nudge."""

import re

from playwright.sync_api import expect

FELT = "window.felt = []; navigator.vibrate = (pattern) => felt.push(pattern)"


def watching_fonts(phone):
    asked = set()
    phone.page.on("request", lambda request: asked.update(re.findall(r"/fonts/(.*)\.woff2", request.url)))
    return asked


def test_a_phone_fetches_the_fonts_of_its_own_script_and_no_others(server, phone):
    taiwan = phone(locale="zh-TW")
    fonts = watching_fonts(taiwan)
    taiwan.sit(server.join_link, "Bo").tap("menu.title").see("提醒和計時")
    assert fonts == {"hant/sans", "hant/serif", "icons"}
    fonts.clear()
    with taiwan.page.expect_event("load"):
        taiwan.button("简体中文").dispatch_event("click")
    taiwan.ready().tap("菜单").see("提醒和计时")
    assert fonts == {"sans", "serif", "icons"}


def test_the_timer_ticks_and_the_phone_buzzes_for_its_turn(server, phone, wire):
    host, first, second = wire().open(server.host_path), wire().sit(server.code, "Al"), phone()
    second.page.add_init_script(FELT)
    second.sit(server.join_link, "Bo").tap("menu.title", "reminders.title", "reminders.buzz")
    second.page.wait_for_function("() => felt.length === 1")
    host.tap("lobby.settings", "shenling", "Al", "done", "lobby.start", "play", "menu", "reminders", "180")
    expect(second.page.locator("#timer")).to_have_text(re.compile(r"^2:\d\d$"))
    second.page.reload()
    second.ready()
    expect(second.page.locator("#timer")).to_have_text(re.compile(r"^2:\d\d$"))
    assert second.page.evaluate("felt") == []
    first.tap("play", "end")
    second.page.wait_for_function("() => felt.length === 1")
