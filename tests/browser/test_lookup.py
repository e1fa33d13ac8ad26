import re
import time
from pathlib import Path

from playwright.sync_api import expect

from companion.house.file import from_toml
from tests.support.games import deal, record
from tests.support.labels import Label


def buttons(phone):
    return re.findall('button "(.*)"', phone.text)


def test_a_ruling_in_mid_game_and_an_edited_mission_that_decides_the_next(server, phone, wire):
    me = phone().knock(server.join_link, "喆堃").open(server.host_link)
    others = [wire().sit(server.code, name) for name in ("老王", "小美")]
    table = wire().open(server.host_path)
    deal(table, [me, *others], ["老枪"] * 3)
    board = buttons(me.see("轮到你了"))

    me.tap("lookup.title").type("锁了还能被截吗").see("锁定了也能被截获").tap("lookup.to_game")
    assert buttons(me.see("轮到你了")) == board

    # Pinyin stays in composition while results arrive and another phone acts.
    me.tap("lookup.title").type("识破能")
    keyboard, field = me.context.new_cdp_session(me.page), me.page.get_by_role("textbox")
    for pinyin, turn in ("shi", "喆堃"), ("shi po", "老王"):
        caret = {"selectionStart": len(pinyin), "selectionEnd": len(pinyin)}
        keyboard.send("Input.imeSetComposition", {"text": pinyin, **caret})
        table.tap(Label("fs.turn_of", name=turn), Label("fs.end_turn_of", name=turn))
        time.sleep(0.5)
        expect(field).to_have_value(f"识破能{pinyin}")
    keyboard.send("Input.insertText", {"text": "识破识破吗"})
    expect(field).to_have_value("识破能识破识破吗")
    me.see("被识破的识破失效").tap("lookup.to_game").see("轮到 小美")

    me.tap(
        "menu.title",
        "house.title",
        "house.cards",
        "老枪",
        "fs.editor.mission",
        "term.condition.red",
        "term.condition.blue",
    )
    me.tap("fs.editor.fewer", "fs.editor.fewer", "house.save").see("集齐 1 张或更多蓝色情报").tap(
        "back", "back"
    )
    me.tap("back", "menu.abandon", "ok", "menu.title", "house.title")
    with me.page.expect_download() as download:
        me.tap("house.export")
    exported = from_toml(Path(download.value.path()).read_bytes())
    assert exported.box("fengsheng").character("old_gun").mission.count == 1

    me.tap("back", "back", "lobby.start")
    me.tap("老枪")
    for player in others:
        player.see("选角色").tap("fs.choose.title", "老枪")
    table.see("3 / 3").tap("fs.choose.deal")
    drifter = next((each for each in others if each.identity() == "drifter"), me)
    record(table, drifter.name, "blue")
    drifter.see("请核对真牌").tap("fs.pending.confirm")
    me.see("集齐 1 张或更多蓝色情报")
    table.tap("fs.open_all")
    me.see(f"赢家：{drifter.name}")
