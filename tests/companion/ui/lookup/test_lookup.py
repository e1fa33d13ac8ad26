import ast
import re
from pathlib import Path

import flet as ft
import pytest

import companion
import rules
from companion.games.fengsheng.screens import PHASE_ENTRIES
from companion.games.registry import PACKS
from companion.games.screens import screens_of
from companion.house.file import from_toml
from companion.house.model import House
from companion.lookup.content import sections
from companion.lookup.library import MAX_QUERY, library_for
from companion.text import Text
from companion.ui.lookup import open_entry
from companion.ui.lookup.pages import Trial
from companion.ui.ui import CURRENT, Ui
from rules.core.model import Actor
from tests.support.games import deal, record
from tests.support.labels import Label
from tests.support.wire import walk

pytestmark = pytest.mark.slow

LIBRARY = library_for(House())
QUESTION = "锁了还能被截吗"
ANSWER = LIBRARY.entry("fengsheng", "lock-intercept")


@pytest.fixture
def game(local):
    """The table screen and three players. The first one's 老鬼 is face down."""
    host, players = local.host(), local.seat(3)
    deal(host, players, ["老鬼", "福尔摩斯", "戴笠"])
    return host, *players


def ask(phone, query=QUESTION):
    return phone.tap("lookup").type(query)


def impose(host, local, toml):
    host.http.post(f"/t/{local.code}/house", files={"file": ("a.toml", toml.encode())}).raise_for_status()


def field(phone):
    return next(control for control in walk(phone.sync().page) if control["_c"] == "TextField")


def test_the_best_answer_reads_in_full_with_no_tap(game):
    _, me, *_ = game
    ask(me).see(ANSWER.title.zh, ANSWER.text.zh, "玩家共识", "其他可能的答案")


def test_answers_come_in_the_phones_language(local):
    (me,) = local.seat(1, language="en")
    ask(me).see(ANSWER.text.en, "Community")


def test_a_result_names_another_game_and_a_dispute(game):
    _, me, *_ = game
    ask(me, "牌库抽完了")
    lines = {button["key"]: str(button) for button in me.buttons()}
    assert "神灵战歌" in lines["empty-deck"] and "风声再临" in lines["best"]
    me.type("截获").see("说法不一")
    assert not any("风声再临" in str(button) for button in me.buttons() if button["key"] != "best")


def test_the_field_is_never_written_back_and_clears_on_request(game):
    _, me, other, _ = game
    before = dict(field(me.tap("lookup")))
    for typed in "suo", "锁", QUESTION, "火星上的天气", "", QUESTION:
        me.type(typed)
    record(other, me.name, "red")
    assert field(me) == before
    me.tap("clear").see("现在可能用得上")
    assert field(me)["_i"] != before["_i"] and not field(me).get("value")


def test_a_keystroke_that_keeps_the_answers_sends_nothing(game):
    _, me, *_ = game
    sent = len(b"".join(ask(me).frames))
    me.type(f"{QUESTION}？")
    assert len(b"".join(me.frames)) - sent < 100


def test_coming_back_from_an_entry_keeps_the_question_without_the_keyboard(game):
    _, me, *_ = game
    assert field(ask(me))["autofocus"]
    me.tap("best", "back").see(ANSWER.text.zh)
    assert field(me)["value"] == QUESTION and not field(me).get("autofocus")


def test_a_question_over_the_limit_is_told_so(game):
    _, me, *_ = game
    ask(me, "锁" * (MAX_QUERY + 1)).see(f"问题有 {MAX_QUERY + 1} 个字，最多 {MAX_QUERY} 个")
    assert "最多 200" not in me.type("锁" * MAX_QUERY).text


def test_with_no_answer_it_offers_the_index(game):
    _, me, *_ = game
    ask(me, "火星上的天气").see("没有找到答案")
    me.tap("pairs", "lock-intercept").see(ANSWER.text.zh)
    me.tap("lookup", "shenling", "terms", "temple").see(LIBRARY.entry("shenling", "temple").text.zh)


def test_suggestions_follow_the_public_table_alone(game):
    host, me, other, _ = game
    texts = {each.tap("lookup").text for each in (host, me, other)}
    (text,) = texts
    assert "福尔摩斯" in text and "回合开始阶段" in text and "老鬼" not in text


def test_a_lookup_sends_nothing_to_anyone_else(game, local):
    me, *others = game[1], game[0], *game[2:]
    before = [(len(each.sync().frames), len(each.signals)) for each in others], local.table.recent
    ask(me).tap("best", "lock", "back", "try", "leave")
    assert ([(len(each.sync().frames), len(each.signals)) for each in others], local.table.recent) == before


def test_one_tap_leaves_from_any_depth_and_search_never_piles_up(game):
    _, me, *_ = game
    board = me.text
    assert ask(me).tap("best", "lock", "lock-intercept", "try", "leave").text == board
    assert ask(me).tap("best", "lock", "lookup", "lookup", "back").text == board


def test_plays_that_were_tapped_in_outlast_a_search_on_the_same_page(game):
    _, me, other, _ = game
    me.tap("ask", other.name, "intercept")
    assert "· 截获" not in ask(me).text
    me.tap("best", "back", "clear").see(f"{other.name} · 截获")


def test_try_it_opens_the_case_in_the_referee(game):
    _, me, *_ = game
    ask(me).tap("try").see("问裁判", f"情报归{ANSWER.case['expect']['intel_at']}")


@pytest.mark.slow
def test_every_case_opens_with_every_character_left_out(local):
    host = local.host()
    ids = [each.id for each in House().box("fengsheng").characters]
    impose(host, local, f"[fengsheng]\nleft_out = {ids}")
    cast = [
        entry
        for entry in library_for(local.table.house).entries
        if entry.case and any(seat.get("character") for seat in entry.case["seats"])
    ]
    assert cast
    for entry in cast:
        section = sections(entry.game)[entry.section].heading.zh
        host.tap("lookup", f"{section} ·", entry.id, "try").see("问裁判", "按原版的牌演示")


def test_an_entry_goes_to_the_table_screen_alone_and_comes_down(game):
    host, me, other, _ = game
    board, sent = host.text, len(other.sync().frames)
    ask(me).tap("put_up")
    host.see(ANSWER.text.zh)
    assert max(each.get("size", 0) for each in walk(host.page) if each.get("value") == ANSWER.text.zh) >= 24
    assert ANSWER.title.zh.encode() not in b"".join(other.sync().frames[sent:])
    for taker in me, host, other.tap("lookup"):
        taker.tap("take_down")
        assert host.text == board
        me.tap("put_up")


def test_with_no_table_screen_it_offers_everyones_phones(game):
    host, me, other, _ = game
    host.hang_up()
    other.sync()
    ask(me).tap("put_up").see("没有连着桌面屏幕")
    assert ANSWER.text.zh not in other.text
    me.tap("lookup.screen.everyone")
    other.see(ANSWER.text.zh).tap("take_down")
    assert ANSWER.text.zh not in other.text


def test_an_entry_opened_from_a_secret_page_cannot_be_put_up(game):
    _, me, *_ = game
    me.tap("skills", Label("fs.about", name="老鬼")).see("机密任务")
    assert me.find("put_up") is None
    me.signal("cover", True)
    assert "老鬼" not in me.text


def test_a_watcher_looks_up_and_puts_nothing_up(game, local):
    watcher = local.wire()
    watcher.http.post(f"/j/{local.code}/back")
    ask(watcher.open(f"/t/{local.code}")).see(ANSWER.text.zh)
    assert watcher.find("put_up") is None
    watcher.tap("try").see("问裁判").tap("leave").see("观战中")


def test_a_borrowers_question_goes_with_them(local):
    host, _ = local.host(), local.seat(2)
    host.tap("people.title", "people.add").type("小明").tap("ok", "back")
    host.tap("start", "fs.options.sends_any").tap_seat("小明").tap("lend-s3")
    ask(host).see(ANSWER.text.zh).tap("leave").see("小明").tap("loan.give_back")
    assert ANSWER.title.zh not in host.tap("lookup").text


@pytest.mark.parametrize("path", ["/rules", "/rules/{code}"])
def test_it_has_a_link_that_needs_no_seat(local, path):
    impose(local.host(), local, '[[rulings]]\ngame = "fengsheng"\ntitle = "惩罚"\ntext = "请喝{奶茶}"')
    reader = local.wire().open(path.format(code=local.code))
    start = reader.text
    assert reader.find("leave") is None
    reader.type("惩罚").see("请喝{奶茶}", "本桌规定")
    reader.type(QUESTION).see(ANSWER.text.zh).tap("best", "try").see("问裁判").tap("leave").see(
        ANSWER.text.zh
    )
    assert reader.find("put_up") is None
    assert reader.tap("best", "lookup").text == start


def test_an_open_ruling_stays_itself_and_is_no_dead_end_once_gone(local):
    host, (me,) = local.host(), local.seat(1)
    first, second, third = (
        f'[[rulings]]\ngame = "fengsheng"\ntitle = "{title}"\ntext = "{title}的正文"\n'
        for title in ("迟到", "惩罚", "悔牌")
    )
    impose(host, local, first + second + third)
    ask(me, "惩罚").tap("best")
    impose(host, local, second + third)
    assert "惩罚的正文" in me.text and "悔牌的正文" not in me.text
    impose(host, local, third)
    me.see("这一条不在了").tap("pairs", "lock-intercept").see(ANSWER.text.zh)


def change_at_another_table(local, toml):
    """A change at this one would wait for its game to end."""
    other = local.run(local.hall.open, None)
    local.run(local.hall.set_house, other, Actor(host=True), from_toml(toml.encode()))


def test_a_card_edited_since_the_deal_says_that_the_game_keeps_the_old_one(game, local):
    _, me, *_ = game
    change_at_another_table(local, '[[fengsheng.missions]]\ncharacter = "老枪"\ntext = "新的任务。"')
    me.tap("lookup").type("老枪").see("新的任务。", "本桌规定").tap("best").see("改动前就发了身份的对局")


def test_a_character_left_out_in_mid_game_still_opens_as_printed(game, local):
    _, me, *_ = game
    change_at_another_table(local, '[fengsheng]\nleft_out = ["老鬼"]')
    me.tap("skills", Label("fs.about", name="老鬼")).see(
        LIBRARY.entry("fengsheng", "old_ghost").text.zh, "本桌不用这个角色"
    )


@pytest.mark.parametrize(
    ("id", "game"), [("temple", "shenling"), ("victory", "fengsheng"), ("?", "fengsheng")]
)
def test_an_entry_finds_its_game_with_no_table(id, game):
    ui = Ui(Text("zh"), addresses=None, signal=None, wake=None, find_screens=screens_of)
    open_entry(ui, None, id)
    assert [(layer.game, layer.id) for layer in ui.layers] == [(game, id)]


def entries_named_in(path):
    """Ids written out after a kind of source, as `entry=`, or in a call that opens an entry."""
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(call, ast.Call):
            sources = [getattr(arg, "value", None) in ("rules", "community", "reading") for arg in call.args]
            named = [arg for arg, after_source in zip(call.args[1:], sources, strict=False) if after_source]
            named += [each.value for each in call.keywords if each.arg == "entry"]
            if ast.unparse(call.func).endswith(("explain", "open_entry")):
                named += call.args[-1:]
            if ast.unparse(call.func).startswith("resolution."):
                named += call.args[2:3]
            yield from (each.value for each in named if isinstance(each, ast.Constant) and each.value)


@pytest.mark.parametrize("game", PACKS)
def test_every_entry_that_a_screen_or_a_rule_names_exists(game):
    app, engine = (Path(package.__file__).parent for package in (companion, rules))
    shared = [app / "games" / "intel"] if game != "shenling" else []
    folders = app / "ui", app / "games" / game, engine / game, *shared
    named = {id for folder in folders for path in folder.rglob("*.py") for id in entries_named_in(path)}
    named |= {*screens_of(game).suggestions(None)}
    if game == "fengsheng":
        named |= {id for ids in PHASE_ENTRIES.values() for id in ids}
    assert len(named) > 3
    assert [id for id in named if LIBRARY.entry(game, id) is None] == []


def test_every_entry_that_the_shared_rules_name_is_some_editions():
    named = {
        id for path in Path(rules.__file__).parent.glob("intel/**/*.py") for id in entries_named_in(path)
    }
    assert (
        len(named) > 20 and [id for id in named if not any(LIBRARY.entry(game, id) for game in PACKS)] == []
    )


def test_a_weak_match_shows_titles_and_no_answer(game):
    _, me, *_ = game
    query = "表哥非说截获得先掷骰子比大小"
    best = LIBRARY.search(query, prefer="fengsheng")[0]
    ask(me, query).see("没有把握", best.title.zh)
    assert best.text.zh[:8] not in me.text
    me.tap(best.id).see(best.text.zh)


def points_of(entry):
    """What the referee's page must say, by what the entry's case expects."""
    expect = entry.case["expect"]
    yield from [entry.story.zh] if entry.story else []
    if "refused" in expect:
        yield "不能|必须收下"
    elif expect.get("intel_at"):
        yield f"情报(归|到 ){expect['intel_at']}"
    yield from (f"{by} · {card}" for by, card, _ in expect.get("resolved", []))
    yield from (f"{seat} .{{0,12}}死亡" for seat in expect.get("dead", []))
    yield from (f"{seat} .{{0,12}}获胜" for seat in expect.get("winners", []))
    skills = {skill.name.zh: skill for each in House().box(entry.game).characters for skill in each.skills}
    for seat, skill in expect.get("triggers", []):
        yield f"触发 {seat} 的【{skill}】"
        yield skills[skill].text.zh


@pytest.mark.parametrize("entry", [each for each in LIBRARY.entries if each.case], ids=lambda entry: entry.id)
def test_every_case_shows_its_entrys_point(entry):
    ui = Ui(Text("zh"), addresses=None, signal=None, wake=None, find_screens=screens_of)
    token = CURRENT.set(ui)
    try:
        page = Trial(screens_of(entry.game).referee(ui, entry.case), entry.story)(ui)
    finally:
        CURRENT.reset(token)
    shown = " ".join(words_in(page.body))
    points = list(points_of(entry))
    assert points and ui.t("fs.ask.how") not in shown
    assert [point for point in points if not re.search(point, shown)] == []


def words_in(control):
    if isinstance(control, list | tuple):
        for each in control:
            yield from words_in(each)
    elif isinstance(control, ft.Text):
        yield control.value
    elif control is not None:
        yield from words_in([getattr(control, part, None) for part in ("content", "controls")])
