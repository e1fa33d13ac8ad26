"""The one page: an argument that is typed or tapped in, and a question about a rule."""

import pytest

from rules.intel import commands as c
from tests.support import later_boxes
from tests.support.games import deal, record
from tests.support.wire import walk


@pytest.fixture
def players(local):
    """It is the first one's turn."""
    players = local.seat(5)
    deal(local.host(), players, ["六姐", "老枪", "老枪", "老枪", "老枪"])
    return players


def pick(phone, group, key):
    row = next(node for node in walk(phone.sync().page) if str(node.get("key")).startswith(group))
    phone.event(next(node for node in walk(row) if node.get("key") == key))
    return phone.sync()


def has(phone, key):
    return any(node.get("key") == key for node in walk(phone.sync().page))


@pytest.mark.parametrize("way_in", ["ask", "lookup"])
def test_either_way_in_rules_on_an_argument_and_finds_a_rule(players, way_in):
    first, me, third, fourth, _ = players
    seen = first.text
    me.tap(way_in).type(f"我截获，{third.name}识破，{fourth.name}又识破，情报归谁").see(f"情报归{me.name}")
    assert me.text.index(f"情报归{me.name}") < me.text.index(f"{me.name} · 截获") < me.text.index("· 识破")
    assert not has(me, "best") and first.text == seen
    assert has(me.type("锁定了还能被截获吗"), "best") and not has(me, "verdict")


def test_a_play_is_changed_with_a_tap_and_the_keypad_adds_to_the_same_plays(local, players):
    _, me, third, fourth, _ = players
    me.tap("lookup").type(f"我截获，{third.name}识破").see(f"{me.name} 的截获被识破")
    pick(me.tap("play1"), "who", "s5").see(f"{players[4].name} 的截获被识破")
    me.tap("keypad", fourth.name, "counter").see(f"情报归{players[4].name}")
    me.tap("play3", "remove", "play2", "remove", "fs.ask.apply")
    assert local.table.history.state.flight.at == "s5"


def test_a_face_up_character_stands_for_its_player(players):
    first, me, *_ = players
    me.tap("ask").type("六姐试探我").see(f"{first.name} · 试探 → {me.name}", f"{first.name} 的拷问")


def test_it_asks_the_one_thing_that_is_missing(players):
    _, me, third, *_ = players
    me.tap("lookup").type(f"{third.name}截获，被识破了").see("识破是谁出的？")
    assert not has(me, "verdict") and not has(me, "best")
    pick(me, "unsaid", "s4").see(f"{players[3].name} · 识破", "的截获被识破")


@pytest.mark.parametrize(("said", "verdict"), [("was_played", "的截获被识破"), ("not_played", "情报归")])
def test_it_asks_whether_a_card_that_may_only_be_held_was_played(players, said, verdict):
    _, me, third, *_ = players
    me.tap("lookup").type(f"我截获，{third.name}手上是一张识破").see("识破真的打出来了吗？")
    assert not has(me, "verdict") and not has(me, "best")
    pick(me, "unsaid", said).see(verdict)


def test_it_asks_whose_turn_it_is_when_told_that_it_is_not_the_gold_seats(players):
    first, me, *_ = players
    me.tap("lookup").type(f"{first.name}在别人回合试探我").see("这是谁的回合？")
    pick(me, "unsaid", "s3").see(f"{first.name} 不能试探")


def test_it_says_what_it_could_not_read_and_stamps_no_entry(players):
    _, me, third, *_ = players
    me.tap("lookup").type(f"我截获，{third.name}咕噜咕噜").see("没读懂“咕噜咕噜”")
    assert not has(me, "verdict") and not has(me, "best")


def test_with_no_table_the_names_and_the_box_come_from_the_sentence(local):
    guest = local.wire().open("/rules").type("张三截获李四识破王五识破").see("情报归张三")
    guest.type("张三要收，李四调包，王五截获").see("王五 · 截获")


def test_after_a_receipt_it_is_the_next_turn_unless_a_play_shows_otherwise(local, players):
    first, second, third, me, _ = players
    record(me, me.name, "red")
    me.tap("ask").type(f"{first.name}截获").see(f"情报归{first.name}")
    me.type(f"{second.name}截获").see(f"{second.name} 不能截获")
    assert "算作" not in me.type(f"{second.name}试探我").see("的试探生效").text
    me.type(f"{third.name}试探我").see("的试探生效", f"算作 {third.name} 的回合")
    me.type(f"我试探{third.name}").see(f"{me.name} 不能试探")
    me.type(f"{first.name}试探我").see(f"算作 {first.name} 的回合").tap("fs.ask.apply")
    assert local.table.history.state.turn == "s1"


def test_a_misleading_with_no_place_asks_for_it_and_plays_can_be_at_once(local):
    guest = local.wire().open("/ask").tap("diezhan", "A", "mislead", "C").see("情报原来在谁面前？")
    assert "生效" not in guest.text
    pick(guest, "where", "A").see("A 不能误导")
    guest.tap("clear", "C", "intercept", "B", "intercept", "fs.ask.together").see("同时")
    pick(guest, "where", "A").see("情报归C")


def test_a_discord_shows_both_targets(local):
    guest = local.wire().open("/ask").tap("zailin", "E", "probe", "A", "B", "discord", "C")
    guest.see("E · 试探 → A", "B · 离间 → C")


def test_more_asks_who_and_no_intel_sets_the_tables_aside(players):
    _, me, third, *_ = players
    me.tap("ask", "more").see("谁出的").tap("close", third.name, "intercept", "fs.ask.apply")
    me.tap("ask", "situation", "fs.ask.no_intel", "done").see("没有情报 · 修改")
    me.tap("s1", "probe", "s2", "fs.ask.apply").see("这个假设不能应用")


def test_a_lure_that_a_lock_undoes_is_not_said_to_work(players):
    first, me, third, *_ = players
    me.tap("ask").type(f"{first.name}锁定我，{third.name}又对我调虎离山，我还用接吗")
    me.see(f"{third.name} 的调虎离山被压过", "必须接收")


def test_a_play_that_is_said_to_be_out_of_turn_does_not_move_the_turn(players):
    _, second, me, *_ = players
    me.tap("ask").type(f"不是{second.name}的回合，他想对我试探").see(f"{second.name} 不能试探")


def test_a_skill_whose_flip_has_been_recorded_is_still_ruled_on(local, monkeypatch):
    characters = "sixth_sister holmes steel_agent dai_li old_gun"
    _, me, agent, *_ = later_boxes.dealt(local, monkeypatch, "fengsheng", characters)
    later_boxes.play(local, c.TurnCharacter(seat="s3", face_up=True))
    me.tap("ask").type(f"我截获，{agent.name}用警觉").see("是为了这次才翻开角色的吗")
    pick(me, "unsaid", "not_meant").see(f"{agent.name} 不能警觉")
    me.type(f"我截获，{agent.name}翻开用警觉").see(f"{me.name} 的截获被识破")


def test_a_question_that_no_key_can_answer_shows_how_to_say_it(players):
    _, me, third, *_ = players
    me.tap("ask").type(f"{third.name}截获以后他赢了吗").see("谁收下了什么情报？", "请像这样说")
    assert not any(str(node.get("key")).startswith("unsaid") for node in walk(me.page))


@pytest.mark.parametrize(
    ("game", "characters", "question", "entry"),
    [
        ("fengsheng", "sixth_sister holmes dai_li", "我两红，{}一红，都是潜伏，加起来三红算赢吗", "加在一起"),
        ("zailin", "old_gun holmes dai_li", "{}那张黑是带锁的 我烧毁能烧掉吗", "加密"),
    ],
)
def test_a_rule_that_the_referee_is_not_told_of_is_looked_up(
    local, monkeypatch, game, characters, question, entry
):
    first, me, _ = later_boxes.dealt(local, monkeypatch, game, characters)
    assert not has(me.tap("ask").type(question.format(first.name)).see(entry), "verdict")


def test_a_foul_is_explained_before_it_is_confirmed(players):
    first, me, *_ = players
    me.tap("ask").type(f"{first.name}传密电，{first.name}截获，情报归谁").see("是说", "那样是不合规则的")
