"""What a finger meets, which the accessibility tree doesn't show."""

import time

from companion.ui.doubts import SECOND_TAP_SECONDS


def touch(guest, box):
    time.sleep(SECOND_TAP_SECONDS)
    guest.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_each_back_gesture_closes_one_page_and_only_then_leaves(server, phone):
    guest = phone().sit(server.join_link, "甲")
    for name, heading in (("菜单", "大字"), ("记录", "甲 入座"), ("查规则", "目录")):
        touch(guest, guest.button(name, exact=True).bounding_box())
        guest.see(heading)
    for heading in ("甲 入座", "大字", "扫码入座 · 已有 1 人"):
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
