import time

from companion.ui import theme
from companion.ui.doubts import LATE_SECONDS
from tests.support.labels import Label


def hit(phone, name, times):
    """Real touches on one spot, with no pause between them."""
    box = (
        phone.see(f"{name}的神灵减一").button(Label("sl.down", name=name, counter="神灵")).last.bounding_box()
    )
    assert min(box["width"], box["height"]) >= theme.TOUCH - 0.5
    for _ in range(times):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_an_evening_of_both_games_through_a_server_kill(server, phone, wire):
    ann = phone()
    ann.page.goto(server.host_link)
    phones = [
        ann.knock(server.join_link, "阿安"),
        *(phone().knock(server.join_link, each) for each in ("小北", "陈晨")),
    ]
    _, bei, chen = (each.ready() for each in phones)
    ann.tap("lobby.settings", "term.shenling", "done", "lobby.start")
    bei.see("摆牌清单").tap("sl.setup.play")
    hit(bei, "陈晨", 6)
    chen.see("陈晨、神灵 9，神殿 5", "陈晨的神灵 15 → 9")

    server.kill()
    for each in phones:
        each.page.get_by_text("正在重连").wait_for()
    server.start()
    for each in phones:
        each.page.get_by_text("正在重连").wait_for(state="hidden")

    # The thumb goes on tapping at the bottom of the screen after the question has appeared.
    time.sleep(LATE_SECONDS)  # a phone that has just come back is asked about a step that it may have missed
    hit(chen, "陈晨", 13)
    chen.see("神灵倒下了？", "陈晨、神灵 0").tap("sl.ask.falling_yes")
    bei.see("陈晨、出局")
    hit(bei, "阿安", 15)
    ann.tap("sl.ask.falling_yes")
    for each in phones:
        each.see("小北 获胜")

    dong = wire().sit(server.code, "冬冬")
    ann.tap(
        "evening.lobby",
        "lobby.settings",
        "term.fengsheng",
        "fs.options.characters_none",
        "fs.options.sends_any",
        "done",
        "lobby.start",
    )
    dong.see("按住看身份")
    identities = {each.name: each.identity() for each in (bei, chen, dong)}
    winner = next((name for name, side in identities.items() if side == "underground"), "阿安")
    for _ in range(3):
        dong.tap_seat(winner).tap("red")
    ann.tap("fs.pending.confirm", "fs.open_all")

    chen.tap("evening.recap").see(f"{winner} 集齐了三张红色情报", f"{winner}、潜伏战线、获胜")
    terms = {"underground": "潜伏战线", "bureau": "军情处", "drifter": "打酱油的"}
    chen.see(*(f"{name}、{terms[side]}" for name, side in identities.items()), f"{winner} +红、决胜一步")
    bei.tap("evening.scores").see("潜伏战线、1 胜 / 1 局", "军情处、0 胜 / 1 局", "神灵战歌 · 赢家：小北")
    for name, games in {"阿安": 2, "小北": 2, "陈晨": 2, "冬冬": 1}.items():
        bei.see(f"{name}、{['小北', winner].count(name)} 胜 / {games} 局")
