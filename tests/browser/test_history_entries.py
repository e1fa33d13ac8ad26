"""Safari keeps a picture of the screen with each history entry, so none may have a secret on it."""

import time

from tests.support.browser import NO_WEBGL, when_loaded
from tests.support.games import deal
from tests.support.one_device import start_pass

# In place of Safari's pictures: what a screen reader would find on the screen as each entry is made.
PICTURES = """window.pictures = [];
for (const name of ["pushState", "go"]) {
    const original = history[name].bind(history);
    history[name] = (...values) => {
        const view = document.querySelector("flutter-view");
        pictures.push(view ? view.innerHTML : "");
        original(...values);
    };
}"""
LAST_PICTURE = """addEventListener("beforeunload", () => {
    const list = document.getElementById("choice");
    const shown = list && list.checkVisibility({ visibilityProperty: true });
    sessionStorage.showedChoice = (sessionStorage.showedChoice || "") + Number(Boolean(shown));
})"""


def touch(phone, name):
    time.sleep(0.8)  # or it would be half of a double tap
    box = phone.button(name, exact=True).bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_no_entry_is_made_or_left_with_a_secret_and_the_back_gesture_still_closes_pages(server, phone, wire):
    host, guest = wire().open(server.host_path), phone()
    page = guest.page
    page.add_init_script(PICTURES)
    players = [guest.sit(server.join_link, "我"), *(wire().sit(server.code, name) for name in "甲乙")]
    deal(host, players, ["老鬼", "六姐", "柒佰"])

    guest.identity()
    page.wait_for_function("() => pictures.length")
    page.evaluate("history.back()")  # with nothing open, the spare entries go
    page.wait_for_function("() => navigation.entries().length - navigation.currentEntry.index > 8")

    touch(guest, "fs.skills")
    touch(guest.see("就计"), "fs.about")
    guest.button("fs.cover").wait_for(state="detached")
    page.evaluate("history.back()")
    guest.button("fs.cover").wait_for()
    page.evaluate("history.back()")
    guest.not_see("就计").button("fs.hold").wait_for()
    page.wait_for_function("() => !navigation.canGoForward")
    assert not [each for each in page.evaluate("pictures") if "你的身份" in each or "就计" in each]


def test_the_back_gesture_covers_a_passed_phones_list_and_closes_its_code(local, monkeypatch, phone):
    start_pass(local, monkeypatch)
    shared = phone()
    page = shared.page
    page.add_init_script(PICTURES)
    shared.open(f"{local.direct}/h/{local.code}/{local.table.roster.host_key}")
    touch(shared, "pass.i_am")
    shared.see("福尔摩斯")
    page.evaluate("history.back()")
    shared.see("请交给").tap("pass.i_am", "福尔摩斯", "pass.take_away").see("谁扫到")
    page.evaluate("history.back()")
    shared.not_see("谁扫到").tap("pass.take_away").see("谁扫到")
    touch(shared, "pass.on")
    shared.see("我是 乙")
    page.wait_for_function("() => !navigation.canGoForward")
    pictures = page.evaluate("pictures")
    assert pictures and not [each for each in pictures if "福尔摩斯" in each or "谁扫到" in each]


def test_the_simple_page_hides_the_chosen_character_before_it_is_left(server, phone, wire):
    wechat = phone()
    wechat.context.add_init_script(f"{NO_WEBGL}; {LAST_PICTURE}")
    page = wechat.knock(server.join_link, "微信").page
    page.wait_for_url("**/simple")
    for name in "甲乙":
        wire().sit(server.code, name)
    wire().open(server.host_path).tap("lobby.start", "fs.options.sends_any")
    for way_out in ("#choices button", "nav a[lang=en]"):
        when_loaded(page.locator("#choose")).click()
        page.locator("#choice").select_option(index=2)
        with page.expect_navigation():
            page.locator(way_out).click()
    assert set(page.evaluate("sessionStorage.showedChoice")) == {"0"}
