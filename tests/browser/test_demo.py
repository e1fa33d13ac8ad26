"""What only a real page shows of the demo: its cover, a finger on the picture, and the Back gesture."""

from playwright.sync_api import expect

from tests.support.stopped_clock import StoppedClock


def test_the_held_card_shows_with_no_finger_down_and_back_leaves(local, phone, monkeypatch):
    clock, me = StoppedClock(local, monkeypatch), phone()
    me.open(local.addresses.link(f"/h/{local.code}/{local.table.roster.host_key}"))
    me.tap("demo.watch").see("五个人")
    for _ in range(2):
        clock.wait(4)
    me.see("小美按住", "你的身份").page.touchscreen.tap(180, 250)
    expect(me.button("demo.resume")).to_be_visible()
    expect(me.page.locator("#cover")).to_be_hidden()
    me.see("你的身份").page.go_back()
    expect(me.button("demo.watch")).to_be_visible()
