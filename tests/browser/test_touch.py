"""What a finger meets, which the accessibility tree doesn't show."""

import time

from companion.ui.doubts import SECOND_TAP_SECONDS
from tests.support.labels import Label
from tests.support.scenes import Stage


def touch(guest, box):
    time.sleep(SECOND_TAP_SECONDS)
    guest.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_each_back_gesture_closes_one_page_and_only_then_leaves(server, phone):
    guest = phone().sit(server.join_link, "甲")
    for name, heading in (("菜单", "大字"), ("记录", "甲 入座"), ("查规则", "目录")):
        touch(guest, guest.button(name, exact=True).bounding_box())
        guest.see(heading)
    for heading in ("甲 入座", "大字", "情报怎么传"):
        guest.page.evaluate("history.back()")
        guest.see(heading)
    assert f"/t/{server.code}" in guest.page.url


def test_a_seat_under_a_passing_message_still_takes_a_tap(server, phone, wire):
    guest, other = phone().sit(server.join_link, "甲"), wire().sit(server.code, "乙")
    seat = guest.button("乙", exact=True).bounding_box()
    other.open(server.host_path)
    guest.see("房主")
    touch(guest, seat | {"height": 30})
    guest.button("close", exact=True).wait_for()


def test_a_double_tap_whose_second_half_is_held_up_is_one_entry(local, phone, monkeypatch):
    stage = Stage(local, monkeypatch).set("fengsheng", [])
    host = phone().open(local.addresses.link(f"/h/{local.code}/{local.table.roster.host_key}"))
    stage.clock.wait(60)
    box = host.tap_seat("Alexandra").button(Label("fs.sender.says.sent", intel="blue")).bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] - 12}
    screen, touched = host.context.new_cdp_session(host.page), time.time()

    def tap(at):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})

    tap(touched)
    host.see("得到蓝情报").button("fs.turn_still").wait_for()
    time.sleep(SECOND_TAP_SECONDS)
    stage.clock.wait(2)
    tap(touched + 0.3)
    host.see("连点了两下", "第二下落在“问裁判")
    assert (stage.state.player("s4").intel, stage.state.turn) == (("blue",), "s2")
