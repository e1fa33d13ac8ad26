"""A short real game in each of the two engines that aren't Chromium."""

import re
import time

import pytest
from PIL import ImageStat

from companion.games.intel.screens.first_look import LOOK_SECONDS
from tests.support.engines import Firefox, WebKit, eventually
from tests.support.labels import Label


def shows_paper(phone):
    """Whether the identity card is painted, which the semantics tree can't say."""
    picture = phone.picture().convert("L")
    x, y = picture.width // 2, picture.height * 2 // 5
    return ImageStat.Stat(picture.crop((x - 100, y - 50, x + 100, y + 50))).mean[0] > 150


def look_at_identity(phone):
    phone.press("fs.hold").see("你的身份")
    eventually(lambda: shows_paper(phone), "the card to be painted")
    card = re.search("三张.色情报，你们|不属于任何一方", phone.text)[0]
    time.sleep(LOOK_SECONDS)  # or it is only a tap, and the page that follows the deal stays
    phone.release().not_see("你的身份")
    eventually(lambda: not shows_paper(phone), "the card to be covered")
    return card


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_scan_sit_deal_hold_record_and_restart(engine, server, wire, tmp_path_factory):
    with engine(server, tmp_path_factory.mktemp("profile")) as phone:
        phone.goto(f"{server.host_link}?lang=zh")
        link = phone.ready().scan()
        assert link == server.join_link and not phone.evaluate("isSecureContext")
        assert 5e6 < phone.wifi.received < 6.5e6, "the runtime is downloaded once"

        phone.sit(link, "喆堃")
        others = [wire().sit(server.code, name) for name in "甲乙"]
        phone.see("乙 入座").tap("lobby.start", "fs.options.sends_any", "^老鬼$")
        for each, character in zip(others, ["六姐", "柒佰"], strict=True):
            each.tap("fs.choose.title", character)
        phone.see("3 / 3").tap("fs.choose.deal")
        card = look_at_identity(phone.see("先看牌桌"))
        phone.not_see("先看牌桌")

        phone.tap("^甲[、,]", Label("fs.record.gain", intel="red"))
        others[1].see("甲 得到红情报")

        server.kill()
        eventually(lambda: not phone.evaluate("offline.hidden"), "the reconnecting banner")
        server.start()
        eventually(lambda: phone.evaluate("offline.hidden"), "the table to come back")
        assert look_at_identity(phone.see("甲 得到红情报")) == card
        phone.tap("^乙[、,]", Label("fs.record.gain", intel="blue"))
        others[0].enter(others[0].route).see("乙 得到蓝情报")
